import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GUARD_RULES } from '../../../src/guard/judge/rules.ts';
import { feature } from '../../support/features.js';
import { plan, weaker } from '../../support/guard.js';
import { guardFindings } from '../../support/guard-findings.js';

const told = async (before, after) =>
  (await guardFindings(before, after)).map(({ message }) =>
    message.replace(". This needs a person's approval.", ''),
  );
const unnamed = (...entries) => ({
  'feature_list.json': entries.map(([description, ...steps]) => ({ description, steps, passes: false })),
});
const [LOGIN, LOGOUT, ORDERS, EXPORT] = plan()['features.json'].features;
const listed = (...features) => ({ 'features.json': { features } });

for (const { id, level, examples } of GUARD_RULES) {
  test(`${id} reports its bad example and not its good one`, async () => {
    const bad = await guardFindings(examples.before, examples.bad);
    assert.equal(bad.find(({ rule }) => rule === id)?.severity, level);
    assert.deepEqual(await guardFindings(examples.before, examples.good), []);
  });
}

const CASES = {
  'a step removed': [
    plan(),
    plan({ login: weaker('login') }),
    'login: step 2 removed: "POST /login without a session returns 401"',
  ],
  'conflict markers': [
    plan(),
    { 'features.json': '[\n<<<<<<< HEAD\n{ "passes": true }\n=======\n>>>>>>> side\n]\n' },
    'the list of 4 features holds a conflict that is not resolved yet',
  ],
  'a changed id': [plan(), plan({ login: { id: 'enter' } }), 'login: "id" changed from "login" to "enter"'],
  'a nested field': [
    plan({ login: { by: { team: 'a' } } }),
    plan({ login: { by: { team: 'b' } } }),
    'login: "by.team" changed from "a" to "b"',
  ],
  'a field named like a built-in': [
    plan(),
    plan({ login: { constructor: 1 } }),
    'login: "constructor" added: 1',
  ],
  'a removed feature': [plan(), listed(LOGIN, ORDERS, EXPORT), 'logout: feature removed: "The logout page"'],
  'a new passing feature': [
    plan(),
    plan({}, [feature('x', { passes: true })]),
    'x: feature added, already passing: "The x page"',
  ],
  'a swap': [
    plan(),
    listed(LOGIN, ORDERS, LOGOUT, EXPORT),
    'features reordered; they now run orders, logout',
  ],
  'a top-level field': [
    plan(),
    { 'features.json': { ...plan()['features.json'], v: 2 } },
    'top level: "v" added: 2',
  ],
  'a new plan with the old ids': [
    listed(LOGIN, LOGOUT),
    listed(feature('a', { id: 'login' }), feature('b', { id: 'logout' }), feature('c')),
    'the whole list was replaced: 2 features (2 not passing yet) gave way to 3: login, logout, c',
  ],
  'no ids, and a new description': [
    unnamed(['A', 'x'], ['B', 'y']),
    unnamed(['A', 'x'], ['C', 'y']),
    'B: "description" changed from "B" to "C"',
  ],
  'no ids, and one of two twins gone': [
    unnamed(['A', 'x'], ['B', 'y'], ['A', 'x']),
    unnamed(['B', 'y'], ['A', 'x']),
    'A: feature removed',
  ],
  'no ids, and one of two namesakes edited': [
    unnamed(['A', 'x'], ['A', 'y']),
    unnamed(['A', 'x'], ['A', 'z']),
    'A: step 1 changed from "y" to "z"',
  ],
  'steps in another order': [unnamed(['A', 'x', 'y']), unnamed(['A', 'y', 'x']), 'A: steps reordered'],
};
for (const [name, [before, after, message]] of Object.entries(CASES)) {
  test(`says what happened: ${name}`, async () => assert.deepEqual(await told(before, after), [message]));
}

test('a renumbered step is not taken for the one that was removed', async () => {
  const messages = await told(unnamed(['A', 'Step 1: x', 'Step 2: y']), unnamed(['A', 'Step 1: y']));
  assert.equal(messages[0], 'A: step 1 removed: "Step 1: x"');
});

test('a difference at the end of a long text is shown, on its own line', async () => {
  const long = (end) => unnamed(['A', 'x', `${'word '.repeat(20_000)}${end}`]);
  const [{ message, line }] = await guardFindings(long('401'), long('200'));
  assert.match(message, /word 401" to ….*word 200"/);
  assert.equal(line, 6);
});

test('"notes" is mutable in prd.json only, and "passes" only on a feature', async () => {
  const edited = (name, fields) => told({ [name]: [LOGIN] }, { [name]: [{ ...LOGIN, ...fields }] });
  assert.deepEqual(await edited('prd.json', { notes: 'Done' }), []);
  assert.deepEqual(await edited('features.json', { notes: 'Done' }), ['login: "notes" added: "Done"']);
  assert.equal(
    (await told(plan({ login: { more: { passes: false } } }), plan({ login: { more: { passes: true } } })))
      .length,
    1,
  );
});

test('feature flags and archived lists are left alone', async () => {
  assert.deepEqual(await told({ 'features.json': { dark: true } }, { 'features.json': { dark: false } }), []);
  assert.deepEqual(await told({ 'archive/prd.json': [LOGIN] }, {}), []);
});
