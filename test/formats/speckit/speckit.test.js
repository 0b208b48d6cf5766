import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { speckitLocator } from '../../../src/formats/speckit/discover.ts';
import {
  FOLDER,
  SCENARIO,
  STORY_HEADING,
  specOf,
  TASKS,
  tasksOf,
  VALID_SPEC,
} from '../../../src/formats/speckit/rules/examples.ts';
import { checkerOf, checkFiles } from '../../support/in-memory.js';
import { findingsOf, rulesOf } from '../../support/repo.js';

const [[SPEC_PATH, SPEC]] = Object.entries(VALID_SPEC);
const spec = (text) => ({ [SPEC_PATH]: text });
const story = (body) => specOf({ stories: `${STORY_HEADING}\n${body}` });
const planned = (requirements) => ({
  ...specOf({ requirements: `- **FR-001**: ${requirements}` }),
  ...TASKS,
});
const CHINESE =
  '# 功能规格\n## 用户场景\n### 用户故事 1 — 定时（优先级：P1）\n1. 假设定时结束，那么烤箱响铃\n## 功能需求\n**FR-001**：烤箱响铃\n';
const NOT_CHECKED = ['info mandatory-section:1'];
const ONE_STORY =
  '# Feature Specification: Timers\n## Quick Guidelines\nMark gaps with [NEEDS CLARIFICATION: a question]\n## User Scenarios & Testing\n### Primary User Story\nA cook sets a timer.\n## Requirements\n- **FR-001**: The oven MUST beep\n';

/** Name, files, and each finding as `severity rule:line`. */
const CASES = [
  [
    'suffixes, numbers and case in headings',
    spec(SPEC.replace('## Requirements', '## 2. REQUIREMENTS *(mandatory)*').replace('&', 'and')),
    [],
  ],
  ['a setext heading', spec(SPEC.replace('## Success Criteria', 'Success Criteria\n---')), []],
  ['a misspelled heading', spec(SPEC.replace('Success', 'Sucess')), []],
  [
    'a section with only a comment',
    specOf({ criteria: '## Success Criteria\n<!-- later -->' }),
    ['error mandatory-section:8'],
  ],
  ['translated headings', { ...spec(CHINESE), ...TASKS }, NOT_CHECKED],
  [
    'ids under translated headings',
    spec(`${CHINESE}**FR-001**：烤箱关闭\n`),
    [...NOT_CHECKED, 'error duplicate-id:7'],
  ],
  [
    'English headings over Chinese text',
    specOf({ requirements: `- **FR-001**: ${'烤箱响铃'.repeat(30)}`, criteria: '## Assumptions' }),
    ['error mandatory-section:1'],
  ],
  ['the template with one primary story', { ...spec(ONE_STORY), ...tasksOf('T001 Wire it') }, []],
  [
    'a priority on its own line',
    specOf({ stories: `### User Story 1: Timer\n**Priority**: P2\n${SCENARIO}` }),
    [],
  ],
  [
    'a reason is no priority',
    specOf({ stories: `### User Story 1: Timer\n**Why this priority**: P2 can wait\n${SCENARIO}` }),
    ['info story-priority:2'],
  ],
  [
    'stories in another shape',
    specOf({ stories: '**US-1**: As the cook, I want a timer' }),
    ['info no-stories:1'],
  ],
  [
    'a bare marker inside a sentence',
    planned('It MUST beep for [NEEDS CLARIFICATION] seconds'),
    ['warning needs-clarification:6'],
  ],
  ['steps as bullets', story('- **Given** a timer\n- **When** it ends\n- **Then** it beeps'), []],
  ['steps in a fence', story('```gherkin\nGiven a timer\nThen it beeps\n```'), []],
  [
    'steps in a table',
    story('**Acceptance Scenarios**:\n\n| Given | Then |\n|--|--|\n| a timer | it beeps |'),
    [],
  ],
  [
    'a label with no scenario',
    story('**Acceptance Scenarios**:\n\n**Notes**:\n- loud'),
    ['info story-scenarios:2'],
  ],
  ['a scenario in a comment', story(`<!--\n${SCENARIO}\n-->`), ['warning story-scenarios:2']],
  ['a repeated story', story(`${SCENARIO}\n${STORY_HEADING}\n${SCENARIO} twice`), ['error duplicate-id:4']],
  [
    'ids that are only cited',
    spec(
      `## Clarifications\n- **FR-001**: now louder\n${SPEC}- FR-001 and SC-001 go together\n\n| SC-001 | timed |\n`,
    ),
    [],
  ],
  [
    'ids with a letter',
    planned('It MUST beep\n- **FR-001a**: It MUST blink\n- **FR-001a**: It MUST stop'),
    ['error duplicate-id:8'],
  ],
  [
    'a repeated task',
    { ...VALID_SPEC, ...tasksOf('T001 a', 'T001a b', 'T001-T002 done', '**T001** [P] c') },
    ['error duplicate-id:4'],
  ],
  [
    'several tags in one bracket',
    { ...VALID_SPEC, ...tasksOf('T001 [P] [US1, US3] Serve [US9] maps') },
    ['error unknown-story:1'],
  ],
  [
    'a question in the plan',
    { ...planned('It MUST beep'), [`${FOLDER}/plan.md`]: '\n**Storage**: NEEDS CLARIFICATION' },
    ['error needs-clarification:2'],
  ],
  [
    'a marker that is talked about',
    planned('It MUST leave no [NEEDS CLARIFICATION] markers, nor `[NEEDS CLARIFICATION: x]`'),
    [],
  ],
  [
    'four questions before tasks',
    specOf({ requirements: `- **FR-001**: ${'[NEEDS CLARIFICATION: why?] '.repeat(4)}` }),
    ['warning needs-clarification:6'],
  ],
  ['template text before tasks', spec(`# Feature Specification: [FEATURE NAME]\n${SPEC}`), []],
  [
    'template text in tasks',
    { ...VALID_SPEC, ...tasksOf('T001 a', 'TXXX Tidy up') },
    ['error template-text:2'],
  ],
  [
    'the checklist',
    { ...VALID_SPEC, ...TASKS, [`${FOLDER}/checklists/requirements.md`]: '- [ ] [NEEDS CLARIFICATION: x]' },
    [],
  ],
];

for (const [name, files, expected] of CASES) {
  test(name, async () => {
    const report = await checkFiles(files);
    assert.deepEqual(
      report.specs.map((each) => each.format),
      ['speckit'],
    );
    assert.deepEqual(
      findingsOf(report).map(
        ({ severity, rule, line }) => `${severity} ${rule.replace('speckit/', '')}:${line}`,
      ),
      expected,
    );
  });
}

test('numbered and timestamped features are found, and other specs folders are left alone', async () => {
  const report = await checkFiles({
    'app/specs/20250131-120000-a/spec.md': SPEC,
    'kit/specs/002-b/spec.md': 'Notes',
    'kit/.specify/memory/constitution.md': 'Rules',
    'specs/003-wire-protocol/spec.md': '# Wire protocol\n## Requirements\nFrames are 4 bytes.',
    'specs/2025-01-31-d/spec.md': SPEC,
    'specs/e/spec.md': SPEC,
    'archive/specs/004-f/spec.md': SPEC,
  });
  assert.deepEqual(
    report.specs.map(({ path, ok }) => [path, ok]),
    [
      ['app/specs/20250131-120000-a', true],
      ['kit/specs/002-b', true],
    ],
  );
});

test('requirements are stories and ids, and tasks link to both', async () => {
  const tasks =
    '- [x] T001 [P] [US1] Wire it (FR-001, FR-009)\n- [ ] T002 Test\n## Notes\n- [P] means parallel\n';
  const checker = await checkerOf({
    ...specOf({ requirements: '- **FR-001**: It MUST\n  beep' }),
    [`${FOLDER}/tasks.md`]: tasks,
  });
  const { format, model } = await checker.load(checker.discover()[0]);
  const requirements = format.requirements(model);
  assert.deepEqual(
    requirements.map(({ id, criteria }) => [id, ...criteria.map((each) => each.id)]),
    [['US1', 'US1.1'], ['FR-001'], ['SC-001']],
  );
  assert.equal(requirements[1].text, 'It MUST\n  beep');
  assert.deepEqual(
    format.tasks(model).map(({ id, links }) => [id, ...links.map((link) => link.requirement.id)]),
    [['T001', 'US1', 'FR-001'], ['T002']],
  );
  assert.deepEqual(format.progress(model), { tasks: { done: 1, total: 2 } });
});

test('a short number needs a .specify folder, and may be shared', async () => {
  const report = await checkFiles({
    'kit/.specify/memory/constitution.md': 'Rules',
    'kit/specs/1-bell/spec.md': SPEC,
    'kit/specs/1-lamp/spec.md': SPEC,
    'kit/specs/25-01-31-notes/spec.md': SPEC,
    'specs/01-overview/spec.md': SPEC,
    'specs/2-empty/spec.md': '',
  });
  assert.deepEqual(
    report.specs.map(({ path }) => path),
    ['kit/specs/1-bell', 'kit/specs/1-lamp'],
  );
  assert.deepEqual(rulesOf(report), []);
  const { starter } = await speckitLocator.open();
  assert.match(Object.keys(starter('speckit', '2-factor'))[0], /^specs\/\d{8}-\d{6}-2-factor\//);
});

test('a template left below the spec is only template text, and a question elsewhere is still open', async () => {
  const question = '[NEEDS CLARIFICATION: retention period not specified]';
  const template = `### User Story 1 - [Brief Title] (Priority: P1)\n1. **Given** [initial state], **When** [action], **Then** [expected outcome]\n\n## Notes\nIt MUST [behavior, e.g., "log"]\n\nKeep data for ${question}\n`;
  const rulesWith = async (end) => [
    ...new Set(rulesOf(await checkFiles({ ...spec(`${SPEC}\n${template}${end}`), ...TASKS }))),
  ];
  assert.deepEqual(await rulesWith(''), ['speckit/template-text']);
  assert.deepEqual(await rulesWith(`\n## Open questions\n- ${question}\n`), [
    'speckit/template-text',
    'speckit/needs-clarification',
  ]);
});

test('the starter passes until tasks are written over its gaps', async () => {
  const { starter } = await speckitLocator.open();
  assert.match(Object.keys(starter('speckit', 'timers'))[0], /^specs\/\d{8}-\d{6}-timers\/spec\.md$/);
  const files = starter('speckit', '001-timers');
  assert.deepEqual(rulesOf(await checkFiles(files)), []);
  assert.deepEqual(
    [...new Set(rulesOf(await checkFiles({ ...files, ...TASKS }), 'error'))],
    ['speckit/template-text'],
  );
});

test('any mix of lines gives findings on lines that exist', async () => {
  const line = fc.oneof(
    fc.constantFrom(
      ...`${SPEC}${CHINESE}${ONE_STORY}`.split('\n'),
      '```',
      '<!--',
      '---',
      '|--|',
      '- [ ] T001 [US2]',
    ),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 25 }), async (lines) => {
      const text = lines.join('\n');
      const report = await checkFiles({ [SPEC_PATH]: text, [`${FOLDER}/tasks.md`]: text, '.specify/x': 'x' });
      for (const finding of findingsOf(report)) assert.ok(finding.line <= Math.max(1, lines.length));
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) },
  );
});
