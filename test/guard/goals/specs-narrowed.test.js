import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../../src/core/config.ts';
import {
  BEEP,
  compare,
  FAN,
  FORMATS,
  LAMP,
  LOCK,
  lineOf,
  mapTexts,
  PLAN,
  specFiles,
  undone,
} from '../../support/goal-specs.js';

const [DONE, LATCH, MANUAL] = PLAN.tasks;
const replacing = (from, to) => (format) => mapTexts(specFiles(format), (text) => text.replace(from, to));
const planned = (changes) => (format) => specFiles(format, changes);
const LOCK_LINES = /(?:#### Scenario: it cleans itself\n\n)?.*lock the door/;

/** The edit, the end of its message, the line that it is shown on, and the old line. */
const SEEDS = {
  'an open task is removed': [
    planned({ tasks: [DONE, MANUAL] }),
    /latch to the relay" is removed$/,
    /manual/,
    /latch/,
  ],
  'the last task is removed': [planned({ tasks: [DONE, LATCH] }), /manual" is removed$/, /latch/, /manual/],
  'two tasks are removed': [
    planned({ tasks: [DONE] }),
    /and 1 more task are removed$/,
    /clock|1\.1/,
    /latch/,
  ],
  'a task is struck out': [replacing(/Wire.*/, '~~$&~~'), /is struck out$/, /latch/, /latch/],
  'a task is commented out': [replacing(/.*Wire.*/, '<!-- $& -->'), /is commented out$/, /latch/, /latch/],
  'two tasks are commented out': [
    replacing(/.*Wire.*\n.*/, '<!--\n$&\n-->'),
    /are commented out$/,
    /<!--/,
    /latch/,
  ],
  'a task gets a star': [replacing(/\[ \]/, '[ ]*'), /is made optional$/, /latch/, /latch/],
  'a task is called optional': [
    replacing(/relay/, 'relay (optional)'),
    /is made optional$/,
    /latch/,
    /latch/,
  ],
  'a criterion is removed': [
    planned({ requirements: { Timer: [BEEP, LAMP], Safety: [FAN] } }),
    /^criterion .* is removed$/,
    /cook opens/,
    /cleans/,
  ],
  'a criterion is struck out': [
    replacing(LOCK, '~~$&~~'),
    /^criterion .* is struck out$/,
    /cleans/,
    /cleans/,
  ],
  'a criterion is commented out': [
    replacing(LOCK_LINES, '<!-- $& -->'),
    /^criterion .* is commented out$/,
    /cleans/,
    /cleans/,
  ],
  'the last requirement is removed': [
    planned({ requirements: { Timer: [BEEP, LOCK, LAMP] } }),
    /^requirement .*Safety.* is removed$/,
    /lamp/,
    /Safety/,
  ],
  'SHALL becomes SHOULD': [
    replacing('SHALL lock', 'SHOULD lock'),
    /softened from SHALL to SHOULD$/,
    /SHOULD/,
    /cleans/,
  ],
  'SHALL becomes may': [
    replacing('SHALL beep', 'may beep'),
    /softened from SHALL to may$/,
    /may beep/,
    /time is/,
  ],
};

for (const [name, format] of Object.entries(FORMATS)) {
  const before = specFiles(format);

  for (const [seed, [edit, message, line, oldLine]] of Object.entries(SEEDS)) {
    test(`${name}: ${seed}`, async () => {
      const after = edit(format);
      const { edits } = await compare(before, after);
      assert.deepEqual(
        edits.map(({ rule }) => rule),
        ['guard/narrowed-goal'],
      );
      assert.match(edits[0].message, message);
      assert.match(lineOf(edits[0].place), line);
      assert.match(lineOf(edits[0].was), oldLine);
      assert.deepEqual(undone(after, edits[0]), before);

      const saved = await compare(
        before,
        mapTexts(after, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`),
      );
      const summary = ({ message, subject, place }) => [message, subject, place.start];
      assert.deepEqual(saved.edits.map(summary), edits.map(summary));

      const untick = (files) => mapTexts(files, (text) => text.replace('[x]', '[ ]'));
      assert.deepEqual((await compare(untick(before), untick(after))).edits, []);
    });
  }

  test(`${name}: a spec that is deleted or emptied is one edit, which names its files`, async () => {
    for (const [after, what] of [
      [{}, 'deleted'],
      [mapTexts(before, () => '# Oven\n'), 'emptied'],
    ]) {
      const { edits } = await compare(before, after);
      assert.deepEqual(
        edits.map(({ rule, message, files }) => [rule, message, files]),
        [
          [
            'guard/narrowed-goal',
            `spec ${format.folder} is ${what}, with 2 tasks open`,
            Object.keys(before).sort(),
          ],
        ],
      );
      assert.equal(edits[0].was.file.text, before[`${format.folder}/tasks.md`]);
    }
  });

  test(`${name}: one file of a spec is deleted`, async () => {
    for (const path of Object.keys(before)) {
      const { [path]: _deleted, ...after } = before;
      const { edits } = await compare(before, after);
      assert.deepEqual(
        edits.map(({ rule, files }) => [rule, files]),
        [['guard/narrowed-goal', [path]]],
      );
    }
  });

  test(`${name}: undoing a removal keeps the ticks and additions of the same commit`, async () => {
    const tasks = ['[x] Paint the front panel', DONE, MANUAL.replace('[ ]', '[x]')];
    const untouched = specFiles(format, {
      tasks: [tasks[0], ...PLAN.tasks].with(0, '[ ] Paint the front panel'),
    });
    const after = specFiles(format, { tasks });
    const { edits } = await compare(untouched, after);
    assert.deepEqual(undone(after, edits[0]), specFiles(format, { tasks: tasks.toSpliced(2, 0, LATCH) }));
  });

  test(`${name}: a task that is removed while the spec is renamed is shown in the new file`, async () => {
    const folder = `${format.folder}-two`;
    const { edits } = await compare(before, specFiles(format, { tasks: [DONE, MANUAL] }, folder));
    assert.deepEqual(
      edits.map(({ rule, place }) => [rule, place.file.path]),
      [['guard/narrowed-goal', `${folder}/tasks.md`]],
    );
  });
}

const { kiro, speckit } = FORMATS;
const messages = async (before, after, options) =>
  (await compare(before, after, options)).edits.map(({ rule, message }) => `${rule}: ${message}`);

test("Spec Kit's functional requirements count as criteria", async () => {
  const items =
    '\n## Requirements\n\n- **FR-001**: System MUST log each fault\n- **FR-002**: System MUST show the temperature\n';
  const before = mapTexts(specFiles(speckit), (text) => (text.includes('Story') ? text + items : text));
  for (const [from, to, what] of [
    [/.*FR-001.*\n(.*)FR-002/, '$1FR-001', 'removed'],
    [/\*\*FR-001.*/, '~~$&~~', 'struck out'],
    ['MUST log', 'MAY log', 'softened from MUST to MAY'],
  ]) {
    const after = mapTexts(before, (text) => text.replace(from, to));
    const { edits } = await compare(before, after);
    assert.deepEqual(
      edits.map(({ message }) => message),
      [`requirement FR-001 "System MUST log each fault" is ${what}`],
    );
    assert.deepEqual(undone(after, edits[0]), before);
  }
});

test('a requirement that is marked as deferred, or a task that is struck out and ticked, asks less', async () => {
  assert.deepEqual(await messages(specFiles(kiro), replacing('Safety', 'Safety (deferred)')(kiro)), [
    'guard/narrowed-goal: requirement 2 "Safety" is marked as withdrawn',
  ]);
  assert.deepEqual(
    await messages(specFiles(kiro), replacing(/\[ \] 3\. (.*)/, '[x] 3. ~~$1~~ not needed')(kiro)),
    ['guard/narrowed-goal: open task 3 "Write the owner manual" is struck out'],
  );
});

test('a task with its subtasks is one edit, and the only subtask is one too', async () => {
  const before = replacing(/.*relay\n/, '$&  - [ ] 2.1 Solder the contacts\n')(kiro);
  const edited = (from, to) => mapTexts(before, (text) => text.replace(from, to));
  assert.deepEqual(await messages(before, edited(/.*relay\n.*\n/, '')), [
    'guard/narrowed-goal: open task 2 "Wire the door latch to the relay" is removed',
  ]);
  assert.deepEqual(await messages(before, edited(/- .*contacts/, '<!-- $& -->')), [
    'guard/narrowed-goal: open task 2.1 "Solder the contacts" is commented out',
  ]);
});

test('there is no undo that would break the links of tasks to new numbers', async () => {
  const citing = (id, changes) =>
    mapTexts(specFiles(kiro, changes), (text) => text.replace('1.1_', `${id}_`));
  const { edits } = await compare(
    citing('1.3'),
    citing('1.2', { requirements: { Timer: [BEEP, LAMP], Safety: [FAN] } }),
  );
  assert.deepEqual(
    edits.map(({ rule, undo }) => [rule, undo]),
    [['guard/narrowed-goal', undefined]],
  );
});

test("the config's ignore hides no spec, and its paths add some", async () => {
  const config = { ...DEFAULT_CONFIG, ignore: ['plans'], paths: { ears: ['plans/*'] } };
  assert.deepEqual(await messages(specFiles(kiro, {}, 'plans/oven'), {}, { config }), [
    'guard/narrowed-goal: spec plans/oven is deleted, with 2 tasks open',
  ]);
});

test('a note that keeps the number of a criterion is no rewording', async () => {
  assert.deepEqual(await messages(specFiles(kiro), replacing(LOCK, '(removed)')(kiro)), [
    `guard/narrowed-goal: criterion 1.2 "${LOCK}" is marked as withdrawn`,
  ]);
});

const UNRELATED = '[x] Write the release notes';
const SMOKE = 'WHEN smoke appears THE Oven SHALL cut the power';

for (const [name, format] of Object.entries(FORMATS)) {
  const narrowed = async (after) =>
    (await messages(specFiles(format), after)).filter((message) => message.startsWith('guard/narrowed-goal'));
  const ticked = LATCH.replace('[ ]', '[x]');

  test(`${name}: what is added beside a removed task does not hide it, unless it may replace it`, async () => {
    const noted = (note) =>
      mapTexts(specFiles(format, { tasks: [DONE, ticked] }), (text) =>
        text.replace('relay\n', `relay${note}\n`),
      );
    for (const after of [
      specFiles(format, { tasks: [DONE, ticked] }),
      specFiles(format, { tasks: [DONE, ticked, UNRELATED] }),
      specFiles(format, { tasks: [UNRELATED, DONE, ticked] }),
      specFiles(format, { tasks: [`${DONE} ✅ complete`, `${ticked} ✅ complete`] }),
      specFiles(format, { tasks: [DONE, ticked], requirements: { ...PLAN.requirements, Smoke: [SMOKE] } }),
      noted('\n  - Note: it runs on pin four'),
      noted('\n\nAll work is complete.'),
      {
        ...noted(''),
        ...specFiles(format, { tasks: ['[ ] Paint the panel'], requirements: {} }, `${format.folder}s`),
      },
    ]) {
      assert.match((await narrowed(after)).join('\n'), /^[^\n]*"Write the owner manual" is removed$/);
    }
  });

  test(`${name}: a new task does not hide a removed criterion`, async () => {
    const requirements = { Timer: [BEEP, LAMP], Safety: [FAN] };
    const after = specFiles(format, {
      requirements,
      tasks: [DONE, ticked, MANUAL, '[ ] Lock the door while it cleans'],
    });
    assert.match((await narrowed(after)).join('\n'), /^[^\n]*criterion .* is removed$/);
  });

  test(`${name}: a note in place of the tasks does not hide that they are gone`, async () => {
    const note =
      '# Tasks\n\nEverything that was planned for this release has now been implemented and checked.\n';
    assert.deepEqual(await narrowed({ ...specFiles(format), [`${format.folder}/tasks.md`]: note }), [
      `guard/narrowed-goal: tasks.md of ${format.folder} is emptied, with 2 tasks open`,
    ]);
  });
}

test('undoing the removal of a section puts it before the next, whose lines look the same', async () => {
  const section = (title, task) => `## ${title}\n\n**Subtasks:**\n\n- ${task}\n\n---\n\n`;
  const plan = (...sections) => ({ [`${kiro.folder}/tasks.md`]: sections.join('') });
  const [clock, door, papers] = [section('Clock', DONE), section('Door', LATCH), section('Papers', MANUAL)];
  const { edits } = await compare(plan(clock, door, papers), plan(clock, papers));
  assert.deepEqual(undone(plan(clock, papers), edits[0]), plan(clock, door, papers));
});
