import assert from 'node:assert/strict';
import { test } from 'node:test';
import { earsSpec, KIRO, requirement, STRICT } from '../../support/ears.js';
import { checkFiles, faultsIn } from '../../support/in-memory.js';

const BEEP = 'WHEN done THE Oven SHALL beep';
const TWO = requirement(1, BEEP, 'THE Oven SHALL glow');
const WITH_DOOR = requirement(1, BEEP, 'WHEN a door opens THE Oven SHALL pause');
const IN_BULLETS = TWO.replace(/^\d\./gm, '-');
const kiro = (requirements, tasks) => earsSpec(KIRO, { requirements, ...(tasks && { tasks }) });
const citing = (ids, box = ' ') => `- [${box}] 1. Build it\n  - _Requirements: ${ids}_\n`;
const beside = (text) =>
  kiro(
    `${requirement(1, BEEP, 'THE Oven SHALL glow', 'THE Oven SHALL hum', 'THE Oven SHALL cool').trimEnd()}\n${text}\n`,
  );
const LIMITS = '\n\n- Weight: 30 kg\n- The probe shall be read each second\n';
const MANY_PLANS = Object.fromEntries(
  [...'abcde'].map((name) => [`.kiro/specs/${name}/tasks.md`, '- [ ] 1. Plan\n']),
);
const TURKISH = '### Koşul 1: Zil\n\n#### Ölçütler\n\n1. Fırın çalmalıdır\n2. Fırın durmalıdır\n';

for (const [name, files, expected] of [
  ['bullets under a later heading', kiro(`${TWO}#### Hardware${LIMITS}`), []],
  ['bullets under a later label', kiro(`${TWO}**Hardware:**${LIMITS}`), []],
  [
    'constraints in the strict profile',
    earsSpec(STRICT, { requirements: `${TWO}#### Technical Constraints${LIMITS}` }),
    [],
  ],
  [
    'criteria that go on under a later heading',
    kiro(`${TWO}#### Faults\n\n3. THE Oven should stop\n`),
    ['error modal 12'],
  ],
  [
    'a link to lettered criteria',
    kiro(TWO.replace('1. W', '1a. W').replace('2. T', '1b. T'), citing('1.1', 'x')),
    [],
  ],
  [
    'a link past lettered criteria',
    kiro(TWO.replace('1. W', '1a. W').replace('2. T', '1b. T'), citing('1.1, 1.3')),
    ['error dangling-link 2'],
  ],
  [
    'criteria marked by letters alone',
    kiro(TWO.replace('1. W', 'a) W').replace('2. T', 'b) T'), citing('1.1, 1.2')),
    [],
  ],
  ['a requirement that was put in later', kiro(TWO + requirement('1-bis', 'THE Oven SHALL hum')), []],
  [
    'Gherkin in one item',
    beside('5. **Given** a cold oven, **when** it starts, **then** the lamp is lit'),
    [],
  ],
  [
    'Gherkin in sub-bullets',
    beside('5. Scenario: cold start\n   - Given a cold oven\n   - When it starts\n   - Then the lamp is lit'),
    [],
  ],
  [
    'Gherkin with an item for each step',
    beside('5. GIVEN a cold oven\n6. WHEN it starts\n7. THEN the lamp is lit'),
    [],
  ],
  [
    'a plain criterion after Gherkin',
    beside('5. GIVEN cold WHEN started THEN it glows\n6. WHEN hot THEN it stops'),
    ['warning modal 12'],
  ],
  [
    'a bugfix divided by labels',
    earsSpec(KIRO, {
      bugfix:
        '### Current Behavior\n**Door**\n\n1.1 WHEN shut THEN it sticks\n\n**Lamp**\n\n1.2 WHEN lit THEN it hums\n',
      tasks: citing('1.1, 1.2'),
    }),
    [],
  ],
  [
    'an anchor in a heading',
    kiro(TWO.replace('### ', '### <a id="bell"></a>'), citing('1.3')),
    ['error dangling-link 2'],
  ],

  ['a class of characters', beside('5. THE Oven SHALL take names that match ^[a-z0-9_-]+$'), []],
  [
    'a chapter with criteria of its own',
    kiro(
      `${TWO}## Shipping\n\n**User Story:** As a buyer, I want a box, so that it arrives whole\n\n#### Acceptance Criteria\n\n1. THE Box SHALL hold\n`,
    ),
    [],
  ],
  ['a struck-out modal', beside('5. THE Oven ~~should~~ SHALL stop ~~TBD~~'), []],
  ['a struck-out link', kiro(TWO, `${citing('1')}  - ~~_Requirements: 9.9_~~\n`), []],
  [
    'a qualified Chinese link label',
    kiro(TWO, '- [ ] 1. 響鈴\n\n  **涵蓋需求**: 1.7\n'),
    ['error dangling-link 3'],
  ],
  [
    'a translated "Validates" label',
    kiro(TWO, '- [ ] 1. 响铃\n  - **验证: 需求 1.1, 1.7**\n'),
    ['error dangling-link 2'],
  ],
  [
    'the same in Spanish',
    kiro(TWO, '- [ ] 1. Timbre\n  - _Satisface: Requisito 1.7_\n'),
    ['error dangling-link 2'],
  ],
  [
    'a remark that names a requirement',
    kiro(TWO, `${citing('1')}  - Note: Requirement 7 of the other oven\n`),
    [],
  ],
  [
    'a language without a vocabulary',
    kiro(TURKISH, '- [ ] 1. Zil\n  - _Koşullar: 1.1, 1.3_\n'),
    ['error dangling-link 2'],
  ],
  [
    'spec-workflow',
    earsSpec('.spec-workflow/specs/oven', { requirements: TWO, tasks: citing('4.1') }),
    ['error dangling-link 2'],
  ],
  ['many links to one lost requirement', kiro(TWO, citing('1, 4.1, 4.2, 4.3')), ['error dangling-link 2']],
  [
    'a finished plan that leaves out a criterion',
    kiro(WITH_DOOR, citing('1.1', 'x')),
    ['warning uncited-criterion 8'],
  ],
  [
    'a finished plan that has the work without its link',
    kiro(WITH_DOOR, `${citing('1.1', 'x')}  - Pause on an open door\n`),
    [],
  ],
  [
    'a link to nothing, which may be meant for the criterion left out',
    kiro(WITH_DOOR, citing('1.1, 1.3', 'x')),
    ['error dangling-link 2'],
  ],
  [
    'a finished plan in another language than its criteria',
    kiro(requirement(1, BEEP, 'WHEN uma porta de vidro abre THE Oven SHALL parar'), citing('1.1', 'x')),
    [],
  ],
  [
    'a list nested in a demand below a title',
    earsSpec(STRICT, {
      requirements: requirement(
        1,
        '**Display**\n   - WHEN done THE Oven SHALL show:\n     - the time\n     - the heat',
      ),
    }),
    [],
  ],
  [
    'a bullet without a demand beside one below a title',
    earsSpec(STRICT, {
      requirements: requirement(1, `**Display**\n   - ${BEEP}\n   - WHEN hot THE Oven glows`),
    }),
    ['error modal 9'],
  ],
  [
    'subtasks under a heading, in a plan among many',
    { ...kiro(TWO, '## Task 1\n- [ ] 1.1 Wire it\n'), ...MANY_PLANS },
    [],
  ],
  ['a finished plan that leaves out a general goal', kiro(TWO, citing('1.1', 'x')), []],
  [
    'the same in the strict profile',
    earsSpec(STRICT, { requirements: TWO, tasks: citing('1.1', 'x') }),
    ['warning uncited-criterion 8'],
  ],
  ...[
    ['WHEN the door opens THE Oven SHALL pause', []],
    ['IF the door opens THEN THE Oven SHALL pause', ['warning uncited-criterion 7']],
  ].map(([criterion, expected]) => [
    `a long spec whose finished plan leaves out "${criterion}"`,
    kiro(
      requirement(
        1,
        criterion,
        ...Array.from({ length: 12 }, (_, index) => `WHEN timer ${index} ends THE Oven SHALL beep`),
      ),
      citing('1.2-1.13', 'x'),
    ),
    expected,
  ]),
  [
    'a finished plan among many',
    {
      ...kiro(WITH_DOOR, citing('1.1', 'x')),
      ...MANY_PLANS,
    },
    [],
  ],
  [
    'criteria under a label in another language',
    kiro(`${TWO}### Requirement 2: 灯\n\n**概要**: 烤箱的门打开的时候，灯就会亮起来。\n`),
    [],
  ],
  ['a system that is named without SHALL', beside('5. WHEN hot THE Oven stops'), ['error modal 11']],
  ['SHOULD in capitals', beside('5. WHEN hot THEN the Oven SHOULD stop'), []],
  ['"will" for SHALL', beside('5. WHEN hot THEN the Oven will stop'), ['error modal 11']],
  ['"will" in a remark', beside('5. THE second press will likely fail'), []],
  ['"should" outside an EARS sentence', beside('5. Deleted files should be listed'), ['warning modal 11']],
  ['a link with a remark', kiro(TWO, citing('1.1, 7.1 (of the grill spec)')), ['warning dangling-link 2']],
  ['a link past criteria in bullets', kiro(IN_BULLETS, citing('1.9')), ['error dangling-link 2']],
  ['a link that may count other bullets', kiro(`${IN_BULLETS}#### Hardware${LIMITS}`, citing('1.3')), []],
  [
    'a link into criteria that count on from elsewhere',
    kiro(TWO.replace('1. W', '6. W').replace('2. T', '7. T'), citing('1.1')),
    [],
  ],
  [
    'a link to a heading that was not read',
    kiro(`${TWO}\n### Speed (no. 2)\n\n- Fast\n`, citing('1.1, 2.1')),
    [],
  ],
  [
    'a requirement that is continued',
    kiro(`${TWO}### Requirement 1 (continued)\n\n#### Acceptance Criteria\n\n3. ${BEEP} twice\n`),
    ['warning repeated-id 10'],
  ],
  ['criteria in a code block', kiro(`${TWO}${requirement(2)}\`\`\`gherkin\nGiven a dish\n\`\`\`\n`), []],
  ['a criteria heading over one word', kiro(`${TWO}${requirement(2)}None.\n`), ['warning no-criteria 10']],
  ['a plan with its ticks in headings', kiro(TWO, '## Task 1: Bell ✅\n\n## Task 2: Lamp [ ]\n'), []],
  [
    'subtasks under headings that are being ticked',
    kiro(TWO, '## 1. Bell\n- [x] 1.1 Wire\n- [ ] 1.2 Test\n'),
    [],
  ],
  [
    'a subtask that a line below defers',
    kiro(TWO, '- [x] 1. Bell\n  - [ ] 1.1 Test\n    - This was deferred to May\n'),
    [],
  ],
  ['an open plan that leaves out a criterion', kiro(TWO, citing('1.1')), []],
  ['a finished plan that cites the whole requirement', kiro(TWO, citing('1', 'x')), []],
  ['tasks without checkboxes', kiro(TWO, citing('1').replace('- [ ] ', '')), ['warning task-format 1']],
  [
    'a checkbox in a heading',
    kiro(TWO, '### [ ] 1. Build it\n\n_Requirements: 1_\n'),
    ['warning task-format 1'],
  ],
  ['a checkbox without its space', kiro(TWO, citing('1').replace('- [', '-[')), ['warning task-format 1']],
  [
    'subtasks under a heading',
    kiro(TWO, `## Task 1\n${citing('1').replace('1.', '1.1')}`),
    ['warning task-format 2'],
  ],
  [
    'subtasks under a heading in cc-sdd',
    { ...kiro(TWO, `## Task 1\n${citing('1').replace('1.', '1.1')}`), [`${KIRO}/spec.json`]: {} },
    [],
  ],
  ['tasks grouped by phase', kiro(TWO, `## Phase 1\n${citing('1')}- [ ] 1.1 Wire it\n`), []],
  ['a vague word', beside('5. THE Oven SHALL show an appropriate message'), []],
  [
    'a vague word where the config asks for the rule',
    {
      ...beside('5. THE Oven SHALL show an appropriate message'),
      'specgate.config.json': { rules: { 'ears/vague-term': 'warning' } },
    },
    ['warning vague-term 11'],
  ],
  ...[
    ['01.', '02.'],
    ['1A.', '1B.'],
    ['1.a', '1.b'],
    ['1.1a', '1.1b'],
  ].map(([one, other]) => [
    `criteria numbered ${one}`,
    kiro(TWO.replace('1. W', `${one} W`).replace('2. T', `${other} T`), citing('1.1')),
    [],
  ]),
  ['bullets under a plain label', kiro(`${TWO}Constraints:${LIMITS}`), []],
  [
    'test ideas that open as criteria do',
    kiro(`${TWO}#### Test Ideas\n\n1. WHEN cold, try it\n2. IF hot, wait\n`),
    [],
  ],
  ['a note among the criteria', beside('5. Only baking is needed for now'), []],
  ['a scenario without GIVEN', beside('5. WHEN I bake THEN I hear a beep'), []],
  ['a criterion in mixed languages', beside('5. WHEN user 烘烤 THEN Oven Service 应 call Timer API'), []],
  [
    'a criterion twice in one requirement',
    beside('5. THE Oven SHALL hum'),
    ['warning duplicate-criterion 11'],
  ],
  ['a layout of its own', kiro('## Bell\n\n- The oven shall ring\n'), []],
  [
    'a layout of its own that tasks cite',
    kiro('## Bell\n\n- The oven shall ring\n', citing('1.1')),
    ['warning no-requirements 1'],
  ],
  [
    'requirements that are plain lists',
    kiro('### FR-1: Bell\n\n- Rings at zero\n\n### FR-2: Lamp\n\n- Glows\n'),
    [],
  ],
  ['an open plan without links', kiro(TWO, '- [ ] 1. Build it\n'), []],
  ['a finished plan without links', kiro(TWO, '- [x] 1. Build it\n'), []],
  ['tasks as headings that are marked as done', kiro(TWO, '## Task 1: Bell ✅\n\n- _Requirements: 1_\n'), []],
  [
    'sample links in a folder of templates',
    { '.kiro/specs/_template/requirements.md': TWO, '.kiro/specs/_template/tasks.md': citing('1, 2.1') },
    [],
  ],
  ['a plan that is only its headings', kiro(TWO, '# Plan\n\n## Tasks\n'), []],
  [
    'a link to nothing among numbered subchapters',
    kiro(`### 3.1 Bell\n\n#### Acceptance Criteria\n\n1. ${BEEP}\n`, citing('3.1, 7.1')),
    [],
  ],
  ['a note in place of a finished plan', kiro(TWO, '# Plan\n\nAll done.\n'), []],
  [
    'translated tasks as headings',
    kiro(TWO, '## 任务 1：铃\n- [ ] 接线\n- _需求編號: 1_\n'),
    ['warning task-format 1'],
  ],
  [
    '"TBD" in an aside of a strict spec',
    earsSpec(STRICT, { requirements: requirement(1, `${BEEP} (tune TBD)`) }),
    ['warning placeholder 7'],
  ],
  [
    'ids before names in lower case',
    kiro(
      '### Requirement 1\n#### Acceptance Criteria\n1.1. npm SHALL run\n  - twice\n1.2 git SHALL wait\n1.3 jq SHALL stop\n',
      citing('1.1, 1.2, 1.3, 1.4'),
    ),
    ['error dangling-link 2'],
  ],
  [
    'a wrapped line that starts with an amount',
    kiro(requirement(1, 'WHEN hot for\n   1.5 seconds THE Oven SHALL stop'), citing('1.1', 'x')),
    [],
  ],
  [
    'criteria under numbered subheadings',
    kiro(
      '### Requirement 1\n#### Acceptance Criteria\n##### 1.1 Bell\n1. It SHALL ring\n##### 1.2 Lamp\n1. It SHALL glow\n',
      citing('1.1.1, 1.2.1'),
    ),
    [],
  ],
  [
    'a language with English keywords',
    kiro(
      requirement(
        1,
        'WHEN o forno de casa esfria THE Forno SHALL parar',
        'THE Forno SHALL tocar em casa',
        'WHEN termina, a luz pode acender',
      ),
    ),
    [],
  ],
  [
    'a finished plan that leaves out what is forbidden',
    kiro(requirement(1, BEEP, 'THE Oven SHALL NOT smoke'), citing('1.1', 'x')),
    [],
  ],
  [
    'requirements in a group beside a closing checklist',
    kiro(
      `## Requirements\n### Functional\n#### R1: Bell\n1. ${BEEP}\n### Acceptance Criteria\n- [ ] It rings\n`,
      citing('1.1'),
    ),
    [],
  ],
  [
    'a requirement with the number of a criterion',
    kiro(TWO + requirement('1.1', 'THE Oven SHALL hum'), citing('1.1')),
    [],
  ],
  [
    'a repeated requirement that is cited',
    kiro(TWO + requirement(1, 'THE Oven SHALL hum'), citing('1')),
    ['error repeated-id 10'],
  ],
  [
    'links to numbered chapters',
    kiro(
      '## 1. Goal\n## 2. Functions\n### 2.1 Bell\n## 3. Acceptance Criteria\n- It rings\n',
      citing('2.1, 3.1'),
    ),
    [],
  ],
  [
    'a requirement stated in prose',
    kiro(
      TWO +
        requirement(2, BEEP) +
        '### Requirement 3: Door (unchanged)\n\n**User Story:** As a cook, I want a door, so that heat stays\n\nIt stays as it is.\n',
    ),
    [],
  ],
  ['a criterion that was moved', beside('5. _(Moved to the lamp spec)_ It should glow'), []],
  [
    'a missing file of a finished spec among many',
    {
      ...Object.fromEntries([...'abcde'].map((name) => [`.kiro/specs/${name}/tasks.md`, '- [ ] 1. Plan\n'])),
      ...kiro(TWO, citing('1', 'x').replace('Build it', 'Create src/bell.c')),
    },
    [],
  ],
  [
    'buttons in brackets',
    beside('5. THE Oven SHALL offer [Same Day], [Within a Month] and [Custom Date]'),
    [],
  ],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}

test('fix leaves the case of a criterion that capitals would not mend', async () => {
  const hasSafeEdit = async (criterion) => {
    const { specs } = await checkFiles(earsSpec(STRICT, { requirements: requirement(1, criterion) }));
    return specs[0].findings.some(({ edits }) => edits?.some(({ safe }) => safe));
  };
  assert.equal(await hasSafeEdit('The total is shown in euros'), false);
  assert.equal(await hasSafeEdit('When paid, the total may be shown'), false);
  assert.equal(await hasSafeEdit('The Till shall show euros'), true);
  assert.equal(await hasSafeEdit('The Till should show euros'), true);
});

test('a link to nothing is told what the file has near it', async () => {
  const messageFor = async (requirements, ids) => {
    const { specs } = await checkFiles(kiro(requirements, citing(ids)));
    return specs[0].findings.find(({ rule }) => rule === 'ears/dangling-link').message;
  };
  assert.match(await messageFor(TWO + requirement(3, BEEP), '2.1'), /the file skips 2\./);
  assert.match(await messageFor(TWO + requirement(3, BEEP), '4.1'), /the file has 1 to 3\./);
  assert.match(
    await messageFor(TWO + requirement('1.2', BEEP), '1.2.4'),
    /Requirement 1\.2 has 1 criterion,/,
  );
});
