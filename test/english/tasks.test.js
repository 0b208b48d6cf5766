import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FOLDER, VALID_SPEC } from '../../src/formats/speckit/rules/examples.ts';
import { faultsIn } from '../support/in-memory.js';

const plan = (tasks, ...paths) => ({
  ...VALID_SPEC,
  [`${FOLDER}/tasks.md`]: `${tasks}\n`,
  ...Object.fromEntries(paths.map((path) => [path, 'code'])),
});
const OPEN = ['warning open-subtask 1'];
const MISSING = ['warning missing-file 1'];
const CREATE = '- [x] T001 [P] Create the driver in src/bell/ring.ts';
const creatingBeside = (missing, count) => {
  const there = Array.from({ length: count }, (_, index) => `src/part${index}.ts`);
  return plan([missing, ...there].map((path) => `- [x] Create ${path}`).join('\n'), ...there);
};

for (const [name, files, expected] of [
  ['open subtasks', plan('- [x] 1. Bell\n  - [ ] Wire it\n  - [-] Test it'), OPEN],
  ['open subtasks in a CRLF file', plan('- [x] 1. Bell\r\n\r\n\t- [ ] Wire it\r'), OPEN],
  ['an open subtask known by its number', plan('- [x] 2. Bell\n- [ ] 2.1 Wire it'), OPEN],
  [
    'subtasks that need not be done',
    plan('- [x] 1. Bell\n  - [ ]* Test\n  - [ ] ~~Paint~~\n  - [ ] Tune (optional)'),
    [],
  ],
  [
    'a subtask whose status puts it off',
    plan('- [x] 1. Bell\n  - [ ] Test\n    - _Status: Deferred - no rig_'),
    [],
  ],
  ['an open task after a ticked one', plan('- [x] 1. Bell\n- [ ] 2. Lamp'), []],
  ['one file missing beside three that are there', creatingBeside('src/ring.ts', 3), MISSING],
  ['one file missing beside four that are there', creatingBeside('src/ring.ts', 4), []],
  ['a test missing beside four files that are there', creatingBeside('test/ring.test.ts', 4), MISSING],
  ['a file that is missing', plan(CREATE, 'test/ring.test.ts'), MISSING],
  ['a missing file in a sub-bullet', plan('- [x] 1. Bell\n  - Create `ring.py`'), ['warning missing-file 2']],
  ['a missing file of a common name', plan('- [x] T001 Create src/bell/index.ts', 'src/index.ts'), MISSING],
  [
    'so many missing files that the code may have been reorganised',
    plan(['a', 'b', 'c'].map((name) => `- [x] Create src/${name}.ts`).join('\n')),
    [],
  ],
  ['a file that is there', plan(CREATE, 'src/bell/ring.ts'), []],
  ['a file that was moved', plan(CREATE, 'app/sound/ring.tsx'), []],
  ['a file that a later task deletes', plan(`${CREATE}\n- [x] T002 Delete ring.ts`), []],
  ['a file of an open task', plan(CREATE.replace('x', ' ')), []],
  ['files that git may ignore', plan('- [x] T001 Create dist/ring.js\n- [x] T002 Create config/.env'), []],
  ['a name that is no file', plan('- [x] T001 Create Next.js app'), []],
  [
    'a dependency on no task',
    plan('- [ ] T001 Wire\n- [ ] T002 Test (depends on T001, T009)'),
    ['warning unknown-dependency 2'],
  ],
  [
    'a labelled dependency on no task',
    plan('- [ ] 1.1 Wire\n  - _Depends: 1.4_'),
    ['warning unknown-dependency 2'],
  ],
  [
    'numbers that are no tasks',
    plan('- [ ] 1. Wire (depends on 3 relays)\n  - Dependencies: 2 packages'),
    [],
  ],
  ["another spec's task", plan('- [ ] T001 Wire (depends on T040 of spec 002)'), []],
  [
    'a subtask that only speaks of something optional',
    plan('- [x] 1. Bell\n  - [ ] Add the optional tune'),
    OPEN,
  ],
  ['a task after a stray space', plan('- [x] 1. Bell\n - [ ] 2. Lamp'), []],
  [
    'a file named after its kind',
    plan('- [x] T001 Create a new driver `src/ring.c` for bell or lamp'),
    MISSING,
  ],
  ['a file spelled another way', plan('- [x] T001 Create src/door-bell.js', 'src/DoorBell.mjs'), []],
  [
    'a file of which only the test exists',
    plan('- [x] T001 Create src/bell.go', 'src/bell_test.go'),
    MISSING,
  ],
  ['a task that extends something', plan('- [x] T001 Add a tune to Bell in src/bell.go'), []],
  ['a task to do after no task', plan('- [ ] T001 Wire (after T009)'), ['warning unknown-dependency 1']],
  ['a dependency on a struck-out task', plan('- [x] ~~T001 Wire~~\n- [ ] T002 Test (depends on T001)'), []],
  [
    'an address that ends like a file',
    plan('- [x] T001 Add the remote at http://localhost:3000/js/bell.js'),
    [],
  ],
  [
    'a missing file of a feature that another has followed',
    { ...plan(CREATE), 'specs/002-lamp/tasks.md': '- [ ] Plan\n' },
    [],
  ],
  [
    'a missing file of the latest feature',
    { ...plan(CREATE), 'specs/000-base/tasks.md': '- [ ] Plan\n' },
    MISSING,
  ],
  ['a dependency on another spec', plan('- [ ] 1. Wire\n\n**Dependencies**: 029-lamp'), []],

  ['an optional subtask whose star touches its number', plan('- [x] 1. Bell\n  - [ ]*1.1 Test it'), []],
  [
    'a dependency on the id that ends a task',
    plan('- [x] 1.1 Wire (T013)\n- [ ] 1.2 Test (depends on T013) (T014)'),
    [],
  ],
  [
    'a dependency on an id that a task only mentions',
    plan('- [x] 1.1 Wire (T013) in\n- [ ] 1.2 Test (depends on T013)'),
    ['warning unknown-dependency 2'],
  ],
  [
    'a misnumbered subtask of a later task',
    plan('- [x] 1. Bell\n- [x] 1.1 Wire it\n- [ ] 2. Lamp\n- [ ] 1.1 Light it'),
    [],
  ],
  [
    'a new subtask after a later task',
    plan('- [x] 1. Bell\n- [x] 1.1 Wire it\n- [ ] 2. Lamp\n- [ ] 1.2 Ring it'),
    OPEN,
  ],
  [
    'a subtask with the number of its sibling',
    plan('- [x] 1. Bell\n- [x] 1.1 Wire it\n- [ ] 1.1 Ring it'),
    OPEN,
  ],
  ['a subtask in italics', plan('- [x] 1. Bell\n  - [ ] *1.1 Test it*'), OPEN],
  ['a main task put between two others', plan('- [x] 1. Bell\n- [ ] 1.5. Lamp\n- [x] 2. Fan'), []],
  ['a fifth subtask, level with its task', plan('- [x] 1. Bell\n- [x] 1.1 Wire it\n- [ ] 1.5 Test it'), OPEN],
  ['a nested subtask with any number', plan('- [x] 1. Bell\n  - [ ] 1.5 Test it'), OPEN],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}
