import assert from 'node:assert/strict';
import { test } from 'node:test';
import { classify } from '../../src/trace/requirements/classify.ts';
import { mediumOf } from '../../src/trace/requirements/screen.ts';

const EXAMPLES = {
  'UI-ONLY': [
    'WHEN a bill is late THEN the system SHALL display a warning',
    'THE Settings_Page SHALL list every account',
    'IF the API returns 400, THEN THE form SHALL keep what was typed',
    'WHEN the user clicks a row THE Shop SHALL open its details',
  ],
  INFRASTRUCTURE: [
    'THE Backend SHALL use Prisma for queries',
    'THE API SHALL be built with Express',
    'THE Shop SHALL use the zod library for JSON input',
    'WHEN the app starts THE Shop SHALL configure Redux for its state',
    'WHEN the repository is created THE Shop SHALL have a develop branch',
    'THE README SHALL list every option',
    'THE Shop SHALL pass all unit tests',
  ],
  AMBIGUOUS: ['90% of new users finish an order without help'],
  TESTABLE: [
    'WHEN the user clicks Save THE Shop SHALL store the order',
    'THE Shop SHALL use the Default_Timeout when none is set',
    'THE Shop SHALL use UTC for every date',
    'THE CLI SHALL display the version',
    'WHEN TLS is off THE Checker SHALL connect in plain text',
    'THE Shop SHALL charge advertisers by cost-per-click',
    'WHEN a name changes THEN Terraform SHALL plan a replacement',
    'When a user removes a card, the card shall no longer be listed',
    'THE error code SHALL name the field',
    '**Given** two plans, **When** they are compared, **Then** the result shows the cheaper',
  ],
};

for (const [expected, texts] of Object.entries(EXAMPLES))
  for (const text of texts)
    test(`${expected}: ${text}`, () => assert.equal(classify(text, []).class, expected));

test('what a spec displays is on a screen only if it has no terminal', () => {
  const text = 'THE Tool SHALL display the total';
  const classIn = (spec) => classify(text, [], mediumOf(spec)).class;
  assert.equal(classIn('A CLI that writes to stdout.'), 'TESTABLE');
  assert.equal(classIn('A page with a button.'), 'UI-ONLY');
});
