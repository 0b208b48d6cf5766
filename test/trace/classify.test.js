import assert from 'node:assert/strict';
import { test } from 'node:test';
import { classify } from '../../src/trace/requirements/classify.ts';
import { mediumOf } from '../../src/trace/requirements/screen.ts';

const EXAMPLES = {
  'UI-ONLY': [
    'WHEN a bill is late THEN the system SHALL display a warning',
    'THE Settings_Page SHALL list every account',
    'IF the API returns 400, THEN THE form SHALL keep what was typed',
  ],
  INFRASTRUCTURE: [
    'THE Backend SHALL use Prisma for queries',
    'THE API SHALL be built with Express',
    'THE Shop SHALL use the zod library for JSON input',
    'WHEN the app starts THE Shop SHALL configure Redux for its state',
    'THE README SHALL list every option',
    'THE Shop SHALL pass all unit tests',
  ],
  AMBIGUOUS: ['90% of new users finish an order without help'],
  TESTABLE: [
    'WHEN the user clicks Save THE Shop SHALL store the order',
    'THE Shop SHALL answer an unknown id with status 404',
    'THE Shop SHALL never return a password',
    'IF a cart is empty, THEN the order SHALL be rejected',
    'THE CLI SHALL display the version',
    'WHEN a bill is paid THE Shop SHALL set its state to "closed"',
    '**Given** no such plan, **When** it is asked for, **Then** an error is returned',
    'DELETE /carts/{id} で注文を削除する場合、カートは空になること',
  ],
  UNKNOWN: [
    'THE Shop SHALL support several currencies',
    'THE Shop SHALL use UTC for every date',
    'THE Shop SHALL skip `README.md` and commands (git, docker)',
    'WHEN work starts THE Shop SHALL find each `as any`',
    'THE Shop SHALL use Close prices only',
    'THE Shop SHALL fail tests that take too long',
    'Given a guest, When they leave, Then they are logged out',
    'THE Shop SHALL use the Default_Timeout when none is set',
    'THE Shop SHALL charge advertisers by cost-per-click',
    'WHEN TLS is off THE Checker SHALL connect in plain text',
    'WHEN the user clicks a row THE Shop SHALL open "Details"',
    'WHEN the repository is created THE Shop SHALL have a develop branch',
    'WHEN code is split THE Shop SHALL create `js/cart.js`',
    'WHEN CI runs THE Shop SHALL fail on a type error',
    'THE Shop SHALL store the theme in localStorage',
    'THE form SHALL return status 400',
    'WHEN the button is pressed THE Shop SHALL call POST /orders',
    'THE spec SHALL describe each endpoint',
    'THE Shop SHALL keep a `Cart` class',
    'ユーザーがボタンを押したとき、合計を表示すること',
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

test('what an application without a server stores is not known to be testable', () => {
  const classIn = (spec) => classify('THE Shop SHALL store the order', [], mediumOf(spec)).class;
  assert.equal(classIn('A page with a button, and a server.'), 'TESTABLE');
  assert.equal(classIn('A page with a button.'), 'UNKNOWN');
});

test('English keywords do not make a spec English', () => {
  const text = 'Given o cliente, When abre o menu, Then vê "Sair"';
  const spec = `${text}. É uma página que não é para todos.`;
  assert.equal(classify(text, [], mediumOf(spec)).class, 'UNKNOWN');
});
