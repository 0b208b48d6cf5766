import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  FOLDER,
  STORY_HEADING,
  specOf,
  TASKS,
  VALID_SPEC,
} from '../../../src/formats/speckit/rules/examples.ts';
import { faultsIn } from '../../support/in-memory.js';

const SPEC = VALID_SPEC[`${FOLDER}/spec.md`];
const inKit = (spec, more) => ({
  [`${FOLDER}/spec.md`]: spec,
  '.specify/memory/constitution.md': 'Rules',
  ...more,
});
const requiring = (requirements) => ({ ...specOf({ requirements }), ...TASKS });
const planning = (plan, more) => ({ ...VALID_SPEC, ...TASKS, [`${FOLDER}/plan.md`]: plan, ...more });
const withTasksUnder = (...titles) => ({
  ...VALID_SPEC,
  [`${FOLDER}/tasks.md`]: titles.map((title) => `## ${title}\n- [ ] T001 Wire the bell\n`).join(''),
});
const tasking = (tasks) => ({ ...VALID_SPEC, [`${FOLDER}/tasks.md`]: tasks });
const TWO_IDS = '- **FR-001**: It MUST ring\n- **FR-002**: It MUST stop';
const QUESTION = '**Storage**: [NEEDS CLARIFICATION: flash or none?]\n';

for (const [name, files, expected] of [
  ['a note', inKit('# Names\n\n## Summary\n\nThe bell is now the buzzer.\n'), []],
  [
    'a layout of its own',
    inKit(
      '# Feature Specification: Bell\n## Problem\nSilence.\n## Requirements\n- **FR-001**: It MUST ring\n',
    ),
    [],
  ],
  [
    'stories written by hand',
    inKit('## User Stories\n### Story 1: Ring\n- Given a timer, then it rings\n## Requirements\nRing.\n'),
    [],
  ],
  ['a template spec without one section', specOf({ criteria: '' }), ['error mandatory-section 1']],
  [
    'a translated spec that states nothing',
    inKit('# 烤箱\n\n## 背景\n\n让烤箱更好。\n'),
    ['warning no-stories 1'],
  ],
  [
    'a struck-out question',
    requiring('- **FR-001**: It MUST ring\n- ~~It MUST sing [NEEDS CLARIFICATION: what?]~~'),
    [],
  ],
  ['a deferred question', inKit(`${SPEC}## Deferred\n- [NEEDS CLARIFICATION: which tune?]\n`, TASKS), []],
  ["a plan's question", planning(QUESTION), ['error needs-clarification 1']],
  [
    "a plan's question that research may answer",
    planning(QUESTION, { [`${FOLDER}/research.md`]: 'Flash.' }),
    [],
  ],
  [
    'a marker that is talked about',
    requiring('- **FR-001**: It MUST list the [NEEDS CLARIFICATION: ...] markers'),
    [],
  ],
  [
    'a checklist that recalls a task',
    inKit(SPEC, {
      [`${FOLDER}/tasks.md`]: '## Phase 1\n- [ ] T001 Wire\n## Checklist\n### Setup\n- [ ] T001: wired\n',
    }),
    [],
  ],
  ['TBD in an aside', inKit(`${SPEC}## Notes\n- The bell maker (contract TBD) is asked first\n`, TASKS), []],
  [
    'TBD as what is demanded',
    requiring('- **FR-001**: It MUST ring for TBD seconds'),
    ['warning template-text 6'],
  ],
  [
    "the plan's own instructions",
    planning(
      '## Phase 0: Research\n- Rationale: [why chosen]\n## Complexity Tracking\n| [e.g., 4th project] |\n',
    ),
    [],
  ],
  [
    'a plan that was never filled in',
    planning('# Implementation Plan: [FEATURE]\n[DATE] [###-feature-name]\n**Storage**: [e.g., files]\n'),
    ['error template-text 1'],
  ],
  [
    'a repeated id of two parts',
    requiring('- **FR-002-010**: It MUST ring\n- **FR-002-010**: It MUST stop'),
    ['error duplicate-id 7'],
  ],
  [
    'different ids of two parts',
    requiring('- **FR-002-010**: It MUST ring\n- **FR-002-011**: It MUST stop'),
    [],
  ],
  [
    'a repeated translated id',
    requiring('- **RF-001**: DEBE sonar\n- **RF-001**: DEBE parar'),
    ['error duplicate-id 7'],
  ],
  ['one number in two projects', { ...VALID_SPEC, 'app/specs/001-bell/spec.md': SPEC }, []],
  [
    'one number on an ignored feature',
    { ...VALID_SPEC, 'specs/001-bell/spec.md': SPEC, 'specgate.config.json': { ignore: ['specs/001-bell'] } },
    [],
  ],
  ['"TBD" after a dash', requiring('- **FR-001**: It MUST ring — the tune is TBD'), []],
  ['"TBD" as what is shown', requiring('- **FR-001**: It MUST show TBD for no time'), []],
  ['a file name made of brackets', requiring('- **FR-001**: It MUST save [date]-[title].md'), []],
  ['a word that the application fills in', requiring('- **FR-001**: It MUST say Hello, [name]!'), []],
  [
    'a question with its answer',
    requiring('- **FR-001**: It MUST ring [NEEDS CLARIFICATION: how?] Answer: twice'),
    [],
  ],
  [
    'a question between single tildes',
    requiring('- **FR-001**: It MUST ring ~[NEEDS CLARIFICATION: how?]~ twice'),
    [],
  ],
  [
    'a labelled remark in brackets',
    requiring('- **FR-001**: It MUST ring\n- [ASSUMPTION: The bell is wired already.]'),
    [],
  ],
  [
    'a labelled instruction in brackets',
    requiring('- **FR-001**: [Requirement: describe what it does.]'),
    ['warning template-text 6'],
  ],
  ['an object in braces', requiring('- **FR-001**: It MUST take a PATCH. Payload: { status }.'), []],
  [
    'ids that acceptance criteria go through again',
    requiring(`${TWO_IDS}\n### Acceptance Criteria\n${TWO_IDS}`),
    [],
  ],
  [
    'ids that another heading goes through again',
    requiring(`${TWO_IDS}\n### How to test\n${TWO_IDS}`),
    ['warning duplicate-id 9', 'warning duplicate-id 10'],
  ],
  [
    'an id that a later group of requirements takes again',
    requiring(`${TWO_IDS}\n### Lamp\n- **FR-003**: It MUST glow\n- **FR-002**: It MUST dim`),
    ['error duplicate-id 10'],
  ],
  ['two parts of one id', requiring('- **FR-001 (a)**: It MUST ring\n- **FR-001 (b)**: It MUST stop'), []],
  ['instructions under a translated heading', planning('## 調査\n- Decision: [what was chosen]\n'), []],
  [
    'a note with a gap',
    inKit('## Rollout\nOwner: [name]\n', { [`${FOLDER}/tasks.md`]: '- [ ] Ring\n' }),
    ['warning no-stories 1'],
  ],
  [
    'stories by hand without scenarios',
    inKit('## User Stories\n### Story 1: Ring\nIt rings.\n## Requirements\n'),
    [],
  ],
  ['a note in brackets', requiring('- **FR-001**: It MUST ring [NOTE: was a buzz before]'), []],
  [
    'a heading that only speaks of a story',
    inKit(`## Scope\n### User Story 1 (P1) in the first release\nAll of it.\n${SPEC}`),
    [],
  ],
  [
    'tasks recalled as remaining work',
    {
      ...VALID_SPEC,
      [`${FOLDER}/tasks.md`]: '## Remaining work\n- [ ] T001 Wire\n## Phase 1\n- [ ] T001 [US1] Wire it\n',
    },
    [],
  ],
  [
    'one demand under two headings',
    requiring('### Bell\n- **FR-001**: It MUST be red\n### Lamp\n- **FR-002**: It MUST be red'),
    [],
  ],
  [
    'a wrapped line that starts with an id',
    requiring('- **FR-001**: It MUST ring\n- **FR-002**: It MUST stop, as\n  **FR-001** (the bell) has it'),
    [],
  ],
  [
    'a bare marker in mid-line',
    planning('We had one ([NEEDS CLARIFICATION]) then.\n'),
    ['warning needs-clarification 1'],
  ],
  [
    'a bare marker as a value',
    planning('**Storage**: [NEEDS CLARIFICATION]\n'),
    ['error needs-clarification 1'],
  ],
  ['a task that another phase lists again', withTasksUnder('Phase 1', 'Phase 2'), ['warning duplicate-id 4']],
  [
    'a task id that another phase takes again',
    tasking('## Phase 1\n- [ ] T001 Wire\n## Phase 2\n- [ ] T001 Test\n- [ ] T002 Ship\n'),
    ['error duplicate-id 4'],
  ],
  [
    'a step under its own task',
    tasking('- [ ] T001 Wire\n  - [ ] T001 is checked\n'),
    ['warning duplicate-id 2'],
  ],
  [
    'a revision of an id',
    requiring('- **FR-001**: It MUST ring\n- **FR-001** (revised): It MUST buzz'),
    ['warning duplicate-id 7'],
  ],
  [
    "the template's words in a sentence of the author's",
    requiring('- **FR-001**: It MUST print the line Baked, [DATE]'),
    [],
  ],
  [
    "the template's scenario",
    {
      ...specOf({
        stories: `${STORY_HEADING}\n1. **Given** [initial state], **When** it ends, **Then** it rings`,
      }),
      ...TASKS,
    },
    ['error template-text 3'],
  ],
  [
    "the template's long gap, wrapped",
    inKit(`${SPEC}\n[Add more user stories as needed,\neach with an assigned priority]\n`, TASKS),
    ['error template-text 11'],
  ],
  [
    "one of the plan's gaps",
    planning('**Testing**: [e.g., pytest, XCTest, cargo test]\n'),
    ['warning template-text 1'],
  ],
  ['other brackets in the plan', planning('- **Decision**: [Chosen approach]\n'), []],
  ['a remark in place of a requirement', requiring('- **FR-001**: [REMOVED - now a part of the lamp]'), []],
  [
    'a gap in mid-sentence',
    requiring('- **FR-001**: It MUST ring within [time]'),
    ['warning template-text 6'],
  ],
  [
    'a question outside the requirements',
    inKit(`${SPEC}## Open questions\n- [NEEDS CLARIFICATION: which tune?]\n`, TASKS),
    ['warning needs-clarification 11'],
  ],
  [
    'a tag for a story in another shape',
    {
      ...tasking('- [ ] T001 [US2] Wire\n'),
      [`${FOLDER}/spec.md`]: `${SPEC}\n**Story 2**: A cook stops it.\n`,
    },
    [],
  ],
  ['a wrong tag in a finished plan', tasking('- [x] T001 [US2] Wire\n'), ['error unknown-story 1']],
  [
    'a plan that never names its spec',
    { [`${FOLDER}/plan.md`]: '# Constitution Check\n' },
    ['warning no-spec 1'],
  ],
  [
    'a plan that names its missing spec',
    { [`${FOLDER}/plan.md`]: '# Constitution Check\nSee spec.md.\n' },
    ['error no-spec 1'],
  ],
  [
    'a chapter that may stand for a missing one',
    specOf({ criteria: '## Targets\n- Fast' }),
    ['warning mandatory-section 1'],
  ],
  [
    'a story in prose',
    specOf({ stories: `${STORY_HEADING}\nA cook sets a timer.` }),
    ['warning story-scenarios 2'],
  ],
  [
    'a story that ends at its label',
    specOf({ stories: `${STORY_HEADING}\n**Acceptance Scenarios**:\n` }),
    ['error story-scenarios 2'],
  ],
  [
    'three features with one number',
    { ...VALID_SPEC, 'specs/001-a/spec.md': SPEC, 'specs/001-b/spec.md': SPEC },
    ['warning duplicate-number 1'],
  ],
  [
    'a task id again in a chapter that is no phase',
    withTasksUnder('Phase 1', 'Left for Monday'),
    ['warning duplicate-id 4'],
  ],
  [
    'numbered risks with priorities',
    inKit(
      `${SPEC}\n## Riesgos\n\n### Riesgo 1: Humo (P1)\n\n- El horno se quema y la cocina se llena de humo\n`,
    ),
    [],
  ],
  [
    'a doubtful gap on the line of a sure one',
    requiring('- **FR-001**: It MUST [specific capability, e.g., "ring"] within [time]'),
    ['error template-text 6'],
  ],
  [
    'a result that two scenarios share',
    specOf({
      stories: `${STORY_HEADING}\n**Acceptance Scenarios**:\n\n1. **Given** a timer, **When** it ends, **Then**:\n   - No event is sent\n2. **Given** a door, **When** it opens, **Then**:\n   - No event is sent\n`,
    }),
    [],
  ],
  ['a marker that is called resolved', planning('See the list (Resolved [NEEDS CLARIFICATION]).\n'), []],
  ['a quoted title that starts like a gap', planning('From the issue "[FEATURE] Add a bell".\n'), []],
  [
    'a paragraph with the details of an id',
    requiring('- **FR-001**: It MUST ring\n\n**FR-001 tunes** (bell.yaml):'),
    [],
  ],

  [
    'a marker that a translated checklist speaks of',
    planning('- [x] [NEEDS CLARIFICATION] マーカーが残らない\n'),
    [],
  ],
  [
    'a question in a checklist',
    planning('- [ ] Pick a tune [NEEDS CLARIFICATION: which?]\n'),
    ['warning needs-clarification 1'],
  ],
  ['a requirement that points to another', requiring(`${TWO_IDS}\n- **FR-003**: [MERGED INTO FR-001]`), []],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}

test('a line that stands twice is a repeated id, and no repeated wording beside that', async () => {
  const faults = await faultsIn(requiring('- **FR-001**: It MUST ring\n- **FR-001**: It MUST ring'));
  assert.deepEqual(
    faults.map((fault) => fault.replace(/ \d+$/, '')),
    ['error duplicate-id'],
  );
});

const rulesIn = async (files) => (await faultsIn(files)).map((fault) => fault.replace(/ \d+$/, ''));

test('a folder whose name Spec Kit dropped is a feature, and has its number', async () => {
  const spec = SPEC.replace(/^.*FR-001.*$/m, '$&\n$&');
  assert.deepEqual(await rulesIn({ 'specs/001-/spec.md': spec }), ['error duplicate-id']);
  assert.deepEqual(await rulesIn({ 'specs/001-/spec.md': SPEC, ...VALID_SPEC }), [
    'warning duplicate-number',
  ]);
});

test('a story without scenarios gets no warning if its Independent Test is filled in', async () => {
  const telling = (text) => specOf({ stories: `${STORY_HEADING}\nA cook sets a timer.\n\n${text}\n` });
  assert.deepEqual(await rulesIn(telling('**Independent Test**: Set 0:01 and hear it ring.')), []);
  for (const unfilled of ['', ' [Describe the test]', '\n\n---', '\n\n**Why this priority**: It is first.'])
    assert.deepEqual(await rulesIn(telling(`**Independent Test**:${unfilled}`)), ['warning story-scenarios']);
});
