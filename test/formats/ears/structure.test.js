import assert from 'node:assert/strict';
import { test } from 'node:test';
import { earsFormat } from '../../../src/formats/ears/format.ts';
import { earsSpec, KIRO, OBJECTIVE, requirement, STRICT } from '../../support/ears.js';
import { checkerOf, checkFiles } from '../../support/in-memory.js';
import { findingsOf } from '../../support/repo.js';

const ONE = requirement(1, 'THE Oven SHALL beep', 'THE Oven SHALL stop');
const TWO = ONE + requirement(2, 'THE Lamp SHALL glow');
const citing = (...links) =>
  links.map((link, index) => `- [ ] ${index + 1}. Build it\n  - ${link}\n`).join('');
const DESIGN = `# Design
## 1. Overview
- **Purpose**: a
### Users
b

Impact: c
## System Architecture
### Parts
~~~mermaid
graph LR
~~~
## Components & Interfaces
d
## DATA MODELS
e
`;

async function judge(folder, files) {
  const findings = findingsOf(await checkFiles(earsSpec(folder, files)));
  return findings.map(({ severity, rule, line }) => `${severity} ${rule.slice(5)} ${line}`);
}

async function modelOf(files) {
  const checker = await checkerOf(files);
  return (await checker.load(checker.discover()[0])).model;
}

const both = (expected) => [expected, expected];
const swapped = (from, to) => ({ requirements: ONE.replace(from, to) });

for (const [name, files, strict, kiro] of [
  [
    'a whole spec',
    { requirements: TWO, design: DESIGN, tasks: citing('_Requirements: Req 1, Req 2_') },
    [],
    [],
  ],
  ['an empty file', { requirements: '' }, ['error empty-file 1'], ['error empty-file 1']],
  [
    'a stub',
    { requirements: '# Spec\n## Project Description\n- It must bake\n## Requirements\n<!-- later -->\n' },
    [],
    [],
  ],
  [
    'another shape',
    { requirements: '## Timer\n- THE Oven SHALL beep\n', tasks: citing('_Requirements: 1_') },
    ['error no-requirements 1', 'info dangling-link 2'],
    ['warning no-requirements 1', 'info dangling-link 2'],
  ],
  [
    'fences and comments',
    {
      requirements: `${ONE}\`\`\`\n${requirement(1, 'bad')}<<<<<<< a\n\`\`\`\n<!--\n${requirement(1, 'bad')}-->\n`,
    },
    [],
    [],
  ],
  ['an untitled heading', swapped(': Part 1', ''), ['error title 1'], []],
  ['a translated heading', swapped('Requirement 1:', '要件1：'), ['error title 1'], []],
  ['a heading without a number', swapped('Requirement 1: Part 1', 'Timer'), ['error title 1'], []],
  [
    'names that hold a number',
    {
      requirements: TWO.replace('Requirement 1: Part', 'S3 upload').replace(
        'Requirement 2: Part',
        'S3 download',
      ),
    },
    ['error title 1', 'error title 10'],
    [],
  ],
  ['a heading over a range', { requirements: `## Requirements 1-2: Core\n${TWO}` }, [], []],
  [
    'hyphenated numbers',
    { requirements: TWO.replace(/t (\d):/g, 't 4-$1:'), tasks: citing('_Requirements: 4-1, 4-2.1_') },
    [],
    [],
  ],
  [
    'other series of numbers',
    {
      requirements:
        ONE +
        ['Property', 'NFR', 'Non-Functional Requirement']
          .map((word) => requirement(1, `THE ${word} SHALL hold`).replace('Requirement', word))
          .join(''),
    },
    ['error title 10', 'error title 26'],
    [],
  ],
  [
    'a title that names criteria',
    {
      requirements: ONE.replace('Requirement 1: Part 1', '要件 1: 受入基準の管理'),
      tasks: citing('_Requirements: 1.2_'),
    },
    ['error title 1'],
    [],
  ],
  ['a note among bullets', swapped(/1\. (.*)\n2\. .*/, '- $1\n- **Note:** it is loud'), [], []],
  ['a plain number', swapped('Requirement 1:', '1.'), [], []],
  ['a prefixed id', swapped('Requirement 1:', 'FR-001:'), [], []],
  ['a user story', swapped('Objective', 'User Story'), ['error objective 3'], []],
  [
    'an objective in other words',
    swapped(OBJECTIVE, '**Objective**: As an editor I want to\ntime it so that it is done'),
    [],
    [],
  ],
  ['no objective', swapped(OBJECTIVE, ''), ['error objective 1'], []],
  ['no benefit', swapped(' nothing burns', ''), ['error objective 3'], []],
  ['an unfilled role', swapped('cook', '[role]'), ['error placeholder 3'], ['warning placeholder 3']],
  [
    'a bold criteria label',
    swapped('#### Acceptance Criteria', '**Acceptance Criteria:**'),
    ['error criteria-heading 5'],
    [],
  ],
  [
    'an unknown criteria label',
    swapped('Acceptance Criteria', 'Hyväksymiskriteerit'),
    ['error criteria-heading 7'],
    [],
  ],
  ['a criteria heading one level up', swapped('####', '###'), [], []],
  [
    'notes after the criteria',
    { requirements: `${ONE}**Notes:**\n- It must be cheap\n\n---\n\n## Later\n1. Grill\n` },
    [],
    [],
  ],
  [
    'a requirement without criteria',
    { requirements: ONE + requirement(2) },
    ...both(['error no-criteria 10']),
  ],
  [
    'no criteria anywhere',
    { requirements: requirement(1) + requirement(2) },
    ['error no-criteria 1', 'error no-criteria 9'],
    ['info no-criteria 1'],
  ],
  ['a withdrawn requirement', { requirements: `${ONE}### Requirement 2: Grill (removed)\n` }, [], []],
  [
    'a group of requirements',
    { requirements: `## Requirement 1: Timers\n${ONE.replace(' 1:', ' 1.1:')}` },
    [],
    [],
  ],
  [
    'a bold mention of an id',
    { requirements: `${ONE}## Notes\n**Requirement 1:** is the hard one\n` },
    [],
    [],
  ],
  [
    'a repeated number',
    { requirements: ONE + requirement('01', 'THE Lamp SHALL glow') },
    ...both(['error repeated-id 10']),
  ],
  ['every item numbered 1', { ...swapped('2. ', '1. '), tasks: citing('_Requirements: 1.2_') }, [], []],
  ['a repeated dotted number', swapped(/^\d\. /gm, '1.1 '), ...both(['error repeated-id 8'])],
  [
    'a link to a deleted criterion',
    { ...swapped('2. ', '3. '), tasks: citing('_Requirements: 1.3, 1.2_') },
    ...both(['error dangling-link 2']),
  ],
  [
    'a deleted requirements.md',
    { tasks: citing('_Requirements: 1.1_', '_Requirements: All_') },
    ...both(['error dangling-link 2']),
  ],
  [
    'an uncovered requirement',
    { requirements: TWO, tasks: citing('_Requirements: 1.1_') },
    ['error uncovered 10'],
    ['info uncovered 10'],
  ],
  [
    'a link in a comment',
    { requirements: ONE, tasks: '- [ ] 1. Build\n<!-- _Requirements: 1, 7_ -->\n' },
    ['error uncovered 1'],
    ['info uncovered 1'],
  ],
  [
    'a conflict',
    { requirements: ONE, tasks: `<<<<<<< HEAD\n${citing('_Requirements: 1_')}=======\n>>>>>>> b\n` },
    ...both(['error conflict-markers 1']),
  ],
  [
    'a diagram elsewhere',
    { requirements: ONE, design: DESIGN.replace('### Parts', 'x\n## Flows') },
    ['error design-diagram 8'],
    [],
  ],
  [
    'no Impact',
    { requirements: ONE, design: DESIGN.replace('Impact', 'Cost') },
    ['error design-overview 2'],
    [],
  ],
  [
    'a translated design section',
    { requirements: ONE, design: DESIGN.replace('DATA MODELS', '数据模型') },
    ['error design-section 1'],
    [],
  ],
  [
    'a bugfix spec',
    {
      bugfix:
        '### Current Behavior\n1.1 WHEN hot THEN it melts\n### Expected Behavior\n2.1 WHEN hot THEN THE Oven SHALL cool\n',
      tasks: citing('_Requirements: 1.1, 2.1_', '_Requirements: 2.2_'),
    },
    ...both(['error dangling-link 4']),
  ],
]) {
  test(name, async () => {
    assert.deepEqual(
      { strict: await judge(STRICT, files), kiro: await judge(KIRO, files) },
      { strict, kiro },
    );
  });
}

for (const [link, cited, dangles = false] of [
  ['_Requirements: 1.1, 2.1_', '1.1 2.1'],
  ['*Requirements: 1.1,\n    1.2*', '1.1 1.2'],
  ['_Requirements: `1.1`_', '1.1'],
  ['**Validates: Requirements 1.2**', '1.2'],
  ['**Requirements**: Requirements 1-2 (saving, 3 ways)', '1 2'],
  ['Map to requirements: 1 and 2', '1 2'],
  ['_需求: 1.1、1.2_', '1.1 1.2'],
  ['_Requisitos: Todos_', '1 2'],
  ['_Requirements: 全要件の確認_', '1 2'],
  ['_Requirements: 1.1–2.1_', '1.1 1.2 2.1'],
  ['_Requirements: R1, REQ-002_', '1 2'],
  ['_Requirements: 1.1_ (see 9.9)', '1.1'],
  ['Wire it up (Requirements: 2.1)', '2.1'],
  ['_Requirements: context for 1.1_', '1.1'],
  ['_Requirements: general cleanup_', ''],
  ['Requirements: Python 3.11, 3.12', ''],
  ['_Requirements: ISO-8601_', ''],
  ['Check the system requirements: 8', ''],
  ['Write `_Requirements: 9_` below', ''],
  ['_Requirements: 1.1-1.9_', '1.1', true],
  ['_Requirements: 1.1, 3_', '1.1', true],
  ['_Requirements: NFR-4_', ''],
  ['_Requirements: 1.1.4_', '', true],
]) {
  test(`the link ${JSON.stringify(link)}`, async () => {
    const files = { requirements: TWO, tasks: citing(link) };
    const [task] = earsFormat.tasks(await modelOf(earsSpec(KIRO, files)));
    assert.equal(
      task.links.map(({ requirement, criterion }) => (criterion ?? requirement).id).join(' '),
      cited,
    );
    assert.equal((await judge(KIRO, files)).includes('error dangling-link 2'), dangles);
  });
}

test('requirements, tasks and links have exact places, and progress counts boxes', async () => {
  const tasks =
    '- [x] 1. Clock\n  - [-] 1.1 Beep\n    - _Requirements: 1.2_\n  - [ ]* 1.2 Test\n  - _Requirements: 2_\n\n### Task 2: Lamp\n**Requirements**: 2.1\n- [X] Wire it\n';
  const model = await modelOf(earsSpec(KIRO, { requirements: TWO, tasks }));
  const textAt = ({ file, start, end }) => file.text.slice(start, end);
  const [first] = earsFormat.requirements(model);
  assert.deepEqual(
    [first.id, first.title, first.text],
    ['1', 'Part 1', 'As a cook, I want a timer, so that nothing burns'],
  );
  assert.deepEqual(first.criteria.map(textAt), ['THE Oven SHALL beep', 'THE Oven SHALL stop']);
  assert.deepEqual(
    earsFormat.tasks(model).map(({ id, title, done, links }) => [id, title, done, ...links.map(textAt)]),
    [
      ['1', 'Clock', true, '2'],
      ['1.1', 'Beep', false, '1.2'],
      ['1.2', 'Test', false],
      ['2', 'Lamp', true, '2.1'],
      ['#5', 'Wire it', true],
    ],
  );
  assert.deepEqual(earsFormat.progress(model), { tasks: { done: 2, total: 3 } });
});

test('specs are found at any depth, but not in archives or where another method owns the folder', async () => {
  const folders = [
    'apps/web/.specs/a',
    '.kiro/specs/group/b',
    '.specs/archive',
    '.kiro/specs/archive/old',
    'docs/c',
  ];
  const files = Object.assign(
    {},
    ...folders.map((folder) => earsSpec(folder, { requirements: ONE })),
    earsSpec('.specs/features/d', { spec: 'x', design: 'y' }),
  );
  const { specs } = await checkFiles(files);
  assert.deepEqual(
    specs.map(({ path, profile }) => `${path} ${profile}`),
    ['.kiro/specs/group/b kiro', '.specs/archive strict', 'apps/web/.specs/a strict'],
  );
});

for (const kind of ['ears', 'kiro']) {
  test(`the ${kind} starter passes, and its block reports only placeholders once it is uncommented`, async () => {
    const [[path, text]] = Object.entries(earsFormat.starter(kind, 'oven'));
    assert.deepEqual(
      (await checkFiles({ [path]: text })).specs.map((spec) => spec.findings),
      [[]],
    );
    const uncommented = text.replace(/<!-- Move.*([\s\S]*?)-->/, '$1');
    assert.deepEqual(
      [...new Set(findingsOf(await checkFiles({ [path]: uncommented })).map(({ rule }) => rule))],
      ['ears/placeholder'],
    );
  });
}

test('the Markdown report has every section, with counts, the coverage table and actions', async () => {
  const files = earsSpec(STRICT, {
    requirements: TWO.replace('SHALL stop', 'must stop'),
    design: DESIGN.replace('mermaid', 'text'),
    tasks: citing('_Requirements: 1.1_', '_Requirements: 1.2_'),
  });
  const report = earsFormat.markdown(await modelOf(files), (await checkFiles(files)).specs[0]);
  let from = 0;
  for (const part of [
    '# Validation Report: oven\n\n## EARS Syntax Validation\n\n### Result: FAILED',
    '**Valid Statements:** 2\n**Invalid Statements:** 1',
    '#### Line 8: Invalid EARS Syntax\n**Content:** `THE Oven must stop`\n**Error:** Found "must" where EARS needs SHALL.\n**Fix:** THE Oven SHALL stop',
    '## Requirements Structure\n\n### Result: PASSED\n\n- [OK] All requirements have titles',
    '| Req 1 | OK | 1, 2 |\n| Req 2 | - | - |',
    '- [OK] Overview section\n- [-] Architecture diagram\n- [OK] Components section',
    '**Overall Status:** FAILED\n**Total Issues:** 3 errors, 0 warnings\n\n### Required Actions\n1. design.md line 8',
  ]) {
    from = report.indexOf(part, from);
    assert.ok(from >= 0, `${part}\n\nis not in\n\n${report}`);
  }
});
