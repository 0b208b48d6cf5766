import assert from 'node:assert/strict';
import { test } from 'node:test';
import { earsSpec, KIRO, requirement, STRICT } from '../../support/ears.js';
import { faultsIn } from '../../support/in-memory.js';

const BEEP = 'WHEN done THE Oven SHALL beep';
const TWO = requirement(1, BEEP, 'THE Oven SHALL glow');
const kiro = (requirements, tasks) => earsSpec(KIRO, { requirements, ...(tasks && { tasks }) });
const citing = (ids, box = ' ') => `- [${box}] 1. Build it\n  - _Requirements: ${ids}_\n`;
const beside = (text) =>
  kiro(
    `${requirement(1, BEEP, 'THE Oven SHALL glow', 'THE Oven SHALL hum', 'THE Oven SHALL cool').trimEnd()}\n${text}\n`,
  );
const LIMITS = '\n\n- Weight: 30 kg\n- The probe shall be read each second\n';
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
    ['error modal 12'],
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
  ['a vague word after a stated result', beside('5. THE Oven SHALL stack its trays with proper spacing'), []],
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
    kiro(TWO, citing('1.1', 'x')),
    ['warning uncited-criterion 8'],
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
  [
    'a vague word that is all of the result',
    beside('5. THE Oven SHALL show an appropriate message'),
    ['warning vague-term 11'],
  ],
  ['a vague word beside a stated result', beside('5. THE Oven SHALL heat quickly, within 40 seconds'), []],
  ['a vague word that gives a purpose', beside('5. THE Oven SHALL keep an index for efficient lookups'), []],
  ['an open list of examples', beside('5. THE Oven SHALL name each mode (bake, grill, etc.)'), []],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}
