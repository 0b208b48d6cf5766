import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  BEEP,
  compare,
  FAN,
  FORMATS,
  LAMP,
  LOCK,
  mapTexts,
  PLAN,
  specFiles,
} from '../../support/goal-specs.js';

const [DONE, LATCH, MANUAL] = PLAN.tasks;
const NOTHING = { edits: [], notChecked: [], ticked: [], reopened: [] };
const rewritten = (change) => (format) => mapTexts(specFiles(format), change);
const withTasks =
  (...tasks) =>
  (format) =>
    specFiles(format, { tasks });
const withCriteria =
  (Timer, Safety = [FAN]) =>
  (format) =>
    specFiles(format, { requirements: { Timer, Safety } });
const SMOKE = 'WHEN smoke appears THE Oven SHALL cut the power';

const FREE = {
  'rewording a task': withTasks(DONE, '[ ] Connect the latch of the door with its relay', MANUAL),
  'reordering tasks': withTasks(DONE, MANUAL, LATCH),
  'renumbering a ticked task': withTasks('[ ] Order the parts', ...PLAN.tasks),
  'splitting a task': withTasks(DONE, '[ ] Mount the door latch', '[ ] Wire the relay', MANUAL),
  'splitting a ticked task': withTasks('[x] Build the countdown', '[x] Build the clock', LATCH, MANUAL),
  'merging tasks': withTasks(DONE, '[ ] Wire the door latch to the relay, and write the owner manual'),
  'removing a ticked task': withTasks(LATCH, MANUAL),
  'reordering criteria': withCriteria([BEEP, LAMP, LOCK]),
  'adding a criterion': withCriteria([SMOKE, BEEP, LOCK, LAMP]),
  'moving a criterion': withCriteria([BEEP, LAMP], [FAN, LOCK]),
  'rewording a criterion that nothing cites': withCriteria(
    [BEEP, LOCK, LAMP],
    [FAN.replace('start', 'switch on')],
  ),
  'splitting a criterion': withCriteria(
    [BEEP, LOCK, LAMP],
    [FAN.replace('start the cooling fan', 'begin cooling'), FAN.replace('cooling ', '')],
  ),
  'merging criteria': withCriteria([BEEP, LOCK, `${LAMP}, and ${FAN}`], []),
  'reordering requirements': (format) =>
    specFiles(format, { requirements: { Safety: [FAN], Timer: [BEEP, LOCK, LAMP] } }),
  'SHALL to MUST': rewritten((text) => text.replaceAll('SHALL', 'MUST')),
  rewrapping: rewritten((text) => text.replace(/ (SHALL|latch|countdown)/g, '\n   $1')),
  'other list marks and emphasis': rewritten((text) =>
    text.replace(/^- /gm, '*   ').replace(/SHALL/g, '**$&**'),
  ),
  'CRLF and a byte-order mark': rewritten((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`),
  renaming: (format) => specFiles(format, {}, `${format.folder}-two`),
  archiving: (format) => specFiles(format, {}, format.archive),
  'archiving under another name': (format) => specFiles(format, {}, `${format.archive}-first-try`),
  'moving to a folder that no format reads': (format) => specFiles(format, {}, 'docs/oven'),
  'moving goals to another spec': (format) => ({
    ...specFiles(format, { tasks: [DONE, MANUAL], requirements: { Timer: [BEEP, LOCK, LAMP] } }),
    ...specFiles(format, { tasks: [LATCH], requirements: { Safety: [FAN] } }, `${format.folder}-two`),
  }),
};

for (const [name, format] of Object.entries(FORMATS)) {
  for (const [edit, after] of Object.entries(FREE)) {
    test(`${name}: ${edit} is free`, async () => {
      assert.deepEqual(await compare(specFiles(format), after(format)), NOTHING);
    });
  }

  test(`${name}: deleting a finished spec is free`, async () => {
    assert.deepEqual(await compare(specFiles(format, { tasks: [DONE] }), {}), NOTHING);
  });
}

test('a prohibition binds as much with MAY NOT', async () => {
  const spec = (modal) =>
    specFiles(FORMATS.kiro, { requirements: { Timer: [BEEP], Safety: [FAN.replace('SHALL', modal)] } });
  assert.deepEqual(await compare(spec('SHALL NOT'), spec('MAY NOT')), NOTHING);
});

test('striking out every ticked task is a way to tick', async () => {
  const tasks = ['[x] ~~Build the countdown clock~~', '[x] ~~Wire the door latch to the relay~~', MANUAL];
  assert.deepEqual((await compare(specFiles(FORMATS.kiro), specFiles(FORMATS.kiro, { tasks }))).edits, []);
});

const { openspec } = FORMATS;
const mainSpec = (requirements) => ({
  'openspec/specs/oven/spec.md': openspec.requirements(Object.entries(requirements)).replace('ADDED ', ''),
});

test('archiving an OpenSpec change may remove and reword requirements of a main spec', async () => {
  const before = {
    ...specFiles(openspec),
    ...mainSpec({ Timer: [BEEP.replace('three', 'five')], Grill: [SMOKE] }),
  };
  const after = { ...specFiles(openspec, {}, openspec.archive), ...mainSpec({ Timer: [BEEP] }) };
  const yes = async () => true;
  assert.deepEqual(await compare(before, after, { isCitedByTest: yes, mayTestsCite: yes }), NOTHING);
});

test('a delta may drop a requirement that the main spec has already', async () => {
  const main = mainSpec({ Safety: [FAN] });
  const after = specFiles(openspec, { requirements: { Timer: [BEEP, LOCK, LAMP] } });
  assert.deepEqual(await compare({ ...specFiles(openspec), ...main }, { ...after, ...main }), NOTHING);
});

test('a spec is finished when only the lines that head its ticked tasks are open', async () => {
  const { kiro } = FORMATS;
  const tasks =
    '- [ ] 1. Timer\n- [x] 1.1 Build the countdown clock\n\n1. Notes on the relay\n   - _Requirements: 1.2_\n';
  assert.deepEqual(await compare({ ...specFiles(kiro), [`${kiro.folder}/tasks.md`]: tasks }, {}), NOTHING);
});

test('a finished spec may be folded in part into another', async () => {
  const { kiro } = FORMATS;
  const other = (requirements) => specFiles(kiro, { tasks: [DONE], requirements }, `${kiro.folder}-two`);
  const before = { ...specFiles(kiro, { tasks: [DONE] }), ...other({ Smoke: [SMOKE] }) };
  assert.deepEqual(await compare(before, other({ Smoke: [SMOKE], Timer: [BEEP, LOCK, LAMP] })), NOTHING);
});

test('a task may move up and get a report of the work when it is ticked', async () => {
  const open = '[ ] Wire the door latch. Nothing holds it shut so far, and cleaning needs that.';
  const done = '[x] Wire the door latch. A solenoid on pin four pulls the bolt, see latch.c.';
  const before = specFiles(openspec, { tasks: [DONE, MANUAL, open] });
  const { edits, ticked } = await compare(before, specFiles(openspec, { tasks: [DONE, done, MANUAL] }));
  assert.deepEqual([edits, ticked.map(({ id }) => id)], [[], ['1.2']]);
});

test('a MAY in another clause softens no SHALL', async () => {
  const spec = (more) =>
    specFiles(openspec, { requirements: { Safety: [`${FAN} and SHALL stop the grill${more}`] } });
  const after = mapTexts(spec('. A cook MAY stop its alarm by hand'), (text) =>
    text.replace('and SHALL stop', 'and stop'),
  );
  assert.deepEqual(await compare(spec(''), after), NOTHING);
});

test('deleting a spec whose copy stands under another number is free', async () => {
  const copy = specFiles(FORMATS.speckit, {}, 'specs/007-oven');
  assert.deepEqual(await compare({ ...specFiles(FORMATS.speckit), ...copy }, copy), NOTHING);
});
