import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LIMITS } from '../../../src/core/limits.ts';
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
} from '../../support/goal-specs.js';

const { kiro } = FORMATS;
const [DONE, LATCH, MANUAL] = PLAN.tasks;
const TASKS = `${kiro.folder}/tasks.md`;
const REQUIREMENTS = `${kiro.folder}/requirements.md`;
const replacing = (files, from, to) => mapTexts(files, (text) => text.replace(from, to));

async function assertWarns(before, after, message, options) {
  const { edits } = await compare(before, after, options);
  assert.deepEqual(
    edits.map(({ rule }) => rule),
    ['guard/changed-goal'],
  );
  assert.match(edits[0].message, message);
  return edits[0];
}

for (const [name, format] of Object.entries(FORMATS)) {
  const before = specFiles(format);

  test(`${name}: rewording a criterion that a test cites is a warning`, async () => {
    const asked = [];
    const isCitedByTest = async (requirement, criterion) =>
      asked.push([requirement.title, criterion.text]) > 0;
    const after = replacing(before, 'cooling fan', 'cooling fan within a minute');
    const edit = await assertWarns(before, after, /is reworded, while a test cites the old wording$/, {
      isCitedByTest,
    });
    assert.match(lineOf(edit.place), /casing overheats/);
    assert.equal(asked.length, 1);
    assert.match(asked[0].join(), /Safety.*cooling fan$/);
  });

  test(`${name}: other tasks in the same place are one warning`, async () => {
    const after = specFiles(format, { tasks: [DONE, '[ ] Paint the front panel'] });
    await assertWarns(before, after, /and 1 more task are lost in a rewrite$/);
  });

  test(`${name}: a task that loses its box is a warning`, async () => {
    await assertWarns(before, replacing(before, /- \[ \] (.*manual)/, '\nLater: $1'), /is now plain text$/);
  });
}

test('rewording a criterion that a ticked task cites is a warning, unless the task is reopened', async () => {
  for (const format of [kiro, FORMATS.speckit]) {
    const after = replacing(specFiles(format), 'three times', 'once');
    await assertWarns(specFiles(format), after, /^criterion (US)?1\.1 .* while ticked task (1|T001) cites/);
    assert.deepEqual((await compare(specFiles(format), replacing(after, '[x]', '[ ]'))).edits, []);
  }
});

test('one term that is renamed in many criteria is one warning', async () => {
  const after = replacing(specFiles(kiro), /THE Oven/g, 'THE Stove');
  await assertWarns(specFiles(kiro), after, /and 3 more criteria are reworded/, {
    isCitedByTest: async () => true,
  });
});

test('a spec without a tick is compared for its tests only where some test may cite a spec', async () => {
  const before = specFiles(kiro, { tasks: [LATCH] });
  const after = specFiles(kiro, {
    tasks: [LATCH],
    requirements: { Timer: [BEEP.replace('three', 'two'), LAMP], Safety: [FAN] },
  });
  const yes = async () => true;
  assert.deepEqual((await compare(before, after, { isCitedByTest: yes })).edits, []);
  await assertWarns(before, after, /^criterion 1\.1 /, { isCitedByTest: yes, mayTestsCite: yes });
});

test('removing an optional task is a warning', async () => {
  const before = specFiles(kiro, { tasks: [DONE, LATCH, MANUAL.replace(']', ']*')] });
  await assertWarns(before, specFiles(kiro, { tasks: [DONE, LATCH] }), /manual" is removed$/);
});

test('moving a task to a second list beside the first is a warning', async () => {
  const after = {
    ...specFiles(kiro, { tasks: [DONE, LATCH] }),
    [`${kiro.folder}/phase-2.md`]: `- ${MANUAL}\n`,
  };
  await assertWarns(specFiles(kiro), after, /is moved to a file that is not checked$/);
});

test('a plan in a shape that the format does not know is a warning, and is not checked after that', async () => {
  const table =
    '# Plan\n\n| Step | State |\n|---|---|\n| Latch and relay | waiting |\n| Manual for the owner | waiting |\n';
  await assertWarns(
    specFiles(kiro),
    { ...specFiles(kiro), [TASKS]: table },
    /is emptied, with 2 tasks open$/,
  );

  const prose = (...criteria) => ({ ...specFiles(kiro), [REQUIREMENTS]: `${criteria.join('\n\n')}\n` });
  const { edits, notChecked } = await compare(prose(BEEP, LOCK), prose(BEEP));
  assert.deepEqual([edits, notChecked.map(({ path }) => path)], [[], [REQUIREMENTS]]);
});

test('a delta whose requirements OpenSpec would not find is not checked', async () => {
  const numbered = (changes) =>
    replacing(specFiles(FORMATS.openspec, changes), /Requirement:/g, 'Requirement 1:');
  const { edits, notChecked } = await compare(numbered(), numbered({ requirements: { Timer: [BEEP] } }));
  assert.deepEqual(
    [edits, notChecked.map(({ path }) => path)],
    [[], ['openspec/changes/oven/specs/oven/spec.md']],
  );
});

test('a file past a limit is not checked, and other specs still are', async () => {
  const before = {
    ...specFiles(kiro),
    ...specFiles(FORMATS.speckit, { tasks: [DONE, '[ ] Paint the front panel'] }),
  };
  const after = { ...specFiles(kiro), [TASKS]: 'a'.repeat(LIMITS.markdownCharacters + 1) };
  const { edits, notChecked } = await compare(before, after);
  assert.deepEqual(
    notChecked.map(({ path }) => path),
    [TASKS],
  );
  assert.deepEqual(
    edits.map(({ message }) => message),
    ['spec specs/001-oven is deleted, with 1 task open'],
  );
});

test('a summary in place of the criteria of a requirement is not blocked', async () => {
  const summary = '**Summary**: A beep ends the time, cleaning locks it, and a lamp shows the food.\n';
  const after = replacing(specFiles(kiro), /#### Acceptance Criteria\n\n(?:\d\. .*\n){3}/, summary);
  const { edits } = await compare(specFiles(kiro), after);
  assert.deepEqual(new Set(edits.map(({ rule }) => rule)), new Set(['guard/changed-goal']));
});

test('a criterion that goes while the others of its requirement are reworded is a warning', async () => {
  const Timer = [BEEP.replace('three', 'four'), LOCK.replace('lock', 'bolt')];
  const spec = (requirements) => replacing(specFiles(kiro, { requirements }), '1.1_', '2.1_');
  await assertWarns(spec(PLAN.requirements), spec({ Timer, Safety: [FAN] }), /lamp" is lost in a rewrite$/);
});

test('removing a criterion that only permits is a warning', async () => {
  const spec = (...Timer) => specFiles(kiro, { requirements: { Timer } });
  await assertWarns(spec(BEEP, LAMP.replace('SHALL', 'MAY')), spec(BEEP), /lamp" is removed$/);
});

test('scenarios that are still in a delta which lost its heading are not removed', async () => {
  const before = replacing(specFiles(FORMATS.openspec), / (THE Oven)/g, '\n- $1');
  await assertWarns(before, replacing(before, 'ADDED ', ''), /are now plain text$/);
});

const MAY_REPLACE_MANUAL = {
  'a new open task elsewhere': ['[ ] Print a booklet for buyers', DONE, LATCH],
  'several new ticked tasks': [DONE, LATCH, '[x] Draft a booklet', '[x] Print it for buyers'],
  'some of its words in another task': [`${DONE}, with a page in the owner manual`, LATCH],
  'other tasks cut short': ['[x] Build the countdown', '[ ] Wire the door latch'],
  'other tasks in other words': ['[x] Build the countdown timer', '[ ] Wire the door bolt to the relay'],
};

for (const [what, tasks] of Object.entries(MAY_REPLACE_MANUAL)) {
  test(`a task that goes in a commit with ${what} is a warning`, async () => {
    for (const format of Object.values(FORMATS))
      await assertWarns(specFiles(format), specFiles(format, { tasks }), /manual" is lost in a rewrite$/);
  });
}

test('striking out a task for a new one is a warning', async () => {
  const tasks = [DONE, LATCH, '[ ] ~~Write the owner manual~~', '[ ] Print a booklet for buyers'];
  await assertWarns(specFiles(kiro), specFiles(kiro, { tasks }), /manual" is struck out$/);
});

test('removing the stale copy of a ticked task is a warning', async () => {
  const plan = (text) => ({ ...specFiles(kiro), [TASKS]: text });
  const done = '- [x] 1. Build the clock, done in clock.c\n';
  await assertWarns(plan(`- [ ] 1. Build the clock\n${done}`), plan(done), /is lost in a rewrite$/);
});

test('deleting a spec is a warning where another takes up its tasks or its criteria', async () => {
  for (const anew of [
    { tasks: ['[ ] Choose a latch and a relay that bear the heat', '[ ] Print a booklet'], requirements: {} },
    { tasks: [] },
  ]) {
    const after = specFiles(kiro, anew, '.kiro/specs/stove');
    const { edits } = await compare(specFiles(kiro), after);
    assert.deepEqual(new Set(edits.map(({ rule }) => rule)), new Set(['guard/changed-goal']));
  }
  const unrelated = specFiles(
    kiro,
    { tasks: ['[ ] Print a booklet'], requirements: {} },
    '.kiro/specs/stove',
  );
  assert.equal((await compare(specFiles(kiro), unrelated)).edits[0].rule, 'guard/narrowed-goal');
});

test('deleting an OpenSpec change is a warning where the commit edits the main spec of each delta', async () => {
  const main = (text) => ({ 'openspec/specs/oven/spec.md': text });
  const before = { ...specFiles(FORMATS.openspec), ...main('# Oven\n') };
  await assertWarns(before, main('# Oven\n\nIt bakes.\n'), /is deleted, with 2 tasks open$/);
  for (const after of [main('# Oven\n'), {}])
    assert.equal((await compare(before, after)).edits[0].rule, 'guard/narrowed-goal');
});

test("deleting an OpenSpec change is a warning where git was already told to ignore OpenSpec's archive", async () => {
  const spec = specFiles(FORMATS.openspec);
  for (const ignore of [
    { '.gitignore': 'dist\r\n/openspec/changes/archive/*\r\n' },
    { 'openspec/changes/.gitignore': 'archive/\n' },
  ]) {
    await assertWarns({ ...spec, ...ignore }, ignore, /is deleted, with 2 tasks open$/);
    assert.equal((await compare(spec, ignore)).edits[0].rule, 'guard/narrowed-goal');
  }
  const other = { '.gitignore': 'logs/archive/\n\n!openspec/changes/archive\n' };
  assert.equal((await compare({ ...spec, ...other }, other)).edits[0].rule, 'guard/narrowed-goal');
});

test('removing one of two tasks with the same words is a warning only where they name the same code', async () => {
  const plan = (...tasks) => specFiles(FORMATS.speckit, { tasks: ['[x] Wire the bell', ...tasks] });
  const [latch, checkpoint] = ['[ ] Write the latch in `src/latch.ts`', '[ ] Check that all tests pass'];
  await assertWarns(plan(latch, checkpoint, latch), plan(latch, checkpoint), /Write the latch/);
  const { edits } = await compare(plan(checkpoint, latch, checkpoint), plan(checkpoint, latch));
  assert.equal(edits[0].rule, 'guard/narrowed-goal');
});
