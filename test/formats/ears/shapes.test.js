import assert from 'node:assert/strict';
import { test } from 'node:test';
import { earsSpec, KIRO, OBJECTIVE, requirement, STRICT } from '../../support/ears.js';
import { checkFiles } from '../../support/in-memory.js';
import { findingsOf, rulesOf, scratchFolder } from '../../support/repo.js';

const BEEP = 'WHEN the time is up THE Oven SHALL beep';
const STOP = 'WHEN the door opens THE Oven SHALL stop';
const FIRST = requirement(1, BEEP, STOP, 'THE Oven SHALL heat') + requirement(2, BEEP, STOP);

/** A spec whose third requirement has the given text under its criteria heading. */
const spec = (folder, criteria, link = '3') =>
  earsSpec(folder, {
    requirements: `## Requirements\n\n${FIRST}### Requirement 3: Lamp\n\n${OBJECTIVE}\n\n#### Acceptance Criteria\n\n${criteria}\n`,
    tasks: `- [ ] 1. Build it\n  - _Requirements: 1, 2_\n- [ ] 2. Light it\n  - _Requirements: ${link}_\n`,
  });

for (const [name, criteria, link, errors] of [
  [
    'withdrawn criteria',
    `1. (Removed)\n2. _Deleted: see 3._\n3. N/A\n4. <del>It beeps</del>\n5. ${BEEP}`,
    '3.2',
    [],
  ],
  ['an inserted criterion', `1. ${BEEP}\n1a. THE Lamp should glow\n2. ${STOP}`, '3.1a', ['ears/modal']],
  ['numbers that go on under an aside', `1. ${BEEP}\n\n**Dependencies**\n\n2. ${STOP}`, '3.2', []],
  ['ids that group criteria', `**REQ-3.1: A**\n\n1. ${BEEP}\n\n**REQ-3.2: B**\n2. ${STOP}`, '3.1, 3.2', []],
  [
    'a scenario in bullets',
    '- **Given** a dish\n- **When** it is done\n- **Then** the Oven SHALL beep',
    '3',
    [],
  ],
  ['a scenario in prose', '**Given** a dish is in\n**When** it is done\n**Then** it beeps', '3.1', []],
  ['a table of cases', '| When | Then |\n|---|---|\n| it is done | it beeps |', '3.1', []],
  ['a criteria heading over nothing', '', '3', ['ears/no-criteria']],
  ['notes on a requirement', `1. ${BEEP}\n\n### Requirement 3 notes\n\nAsk the lab.`, '3', []],
  [
    'a chapter that names requirements',
    `1. ${BEEP}\n\n## Coverage\n\n### Requirement 1: Timer\n\n- Tested`,
    '3',
    [],
  ],
  [
    'a second requirement 3 with only its story',
    `1. ${BEEP}\n\n### Requirement 3: Fan\n\n${OBJECTIVE}`,
    '3',
    ['ears/no-criteria', 'ears/repeated-id'],
  ],
  ['properties beside a link', `1. ${BEEP}`, '3.1, Properties 11, 12', []],
  ['a link to nothing after a property', `1. ${BEEP}`, '3.1, Property 11, Req 9', ['ears/dangling-link']],
]) {
  test(`kiro: ${name}`, async () => {
    assert.deepEqual(rulesOf(await checkFiles(spec(KIRO, criteria, link)), 'error'), errors);
  });
}

test('"Property 3" does not cover Requirement 3', async () => {
  const report = await checkFiles(spec(STRICT, `1. ${BEEP}`, '1.1, Property 3'));
  assert.deepEqual(rulesOf(report, 'error'), ['ears/uncovered']);
});

test('the fix for a title or tag in front of a criterion keeps the criterion', async () => {
  for (const prefix of ['**Timer**: ', '[P1] ', '✅ ']) {
    const findings = findingsOf(await checkFiles(spec(STRICT, `1. ${prefix}${BEEP}`)), 'error');
    assert.deepEqual(
      findings.map(({ fix }) => fix),
      [BEEP],
    );
  }
});

test('a required action names its faults and their one fix', (t) => {
  const folder = scratchFolder(t, earsSpec(STRICT, { requirements: requirement(1, 'The Oven must beep') }));
  const actions = folder
    .specgate(['check', '--format', 'markdown'])
    .stdout.split('### Required Actions\n')[1];
  assert.match(
    actions,
    /^1\. requirements\.md line 7: Found "The" .* Found "must" .* Fix: THE Oven SHALL beep\n$/,
  );
});
