import assert from 'node:assert/strict';
import { test } from 'node:test';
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
