import assert from 'node:assert/strict';
import { plan, TESTS, weaker } from './guard.js';
import { scratchRepo } from './repo.js';

export const BY_AGENT = '\n\nCo-Authored-By: Claude Opus 4 <noreply@anthropic.com>';
export const TASKS = '.kiro/specs/shop/tasks.md';
export const CART_TEST = 'test/cart.test.js';

const TITLES = ['Store the cart', 'Charge a card', 'Mail the receipt', 'Page through large shops'];

/** A mark for each task in turn: `x`, a space, or `-` to leave it out. */
export function tasks(marks) {
  const lines = [...marks].flatMap((mark, index) =>
    mark === '-' ? [] : `- [${mark}] ${index + 1}. ${TITLES[index]}\n`,
  );
  return { [TASKS]: lines.join('') };
}

export function cartTest({ how = 'test', total = 3, name = 'adds prices' } = {}) {
  return {
    [CART_TEST]: [
      `${how}(${JSON.stringify(name)}, () => {\n  expect(sum([1, 2])).toBe(3);\n});\n`,
      `test('counts items', () => {\n  expect(count(cart)).toBe(${total});\n});\n`,
    ].join('\n'),
  };
}

/** Commits with the hooks off, at a time that is given or so many hours ago. */
export function recordAt(repo, when, files, message) {
  const date = typeof when === 'number' ? new Date(Date.now() - when * 3_600_000).toISOString() : when;
  repo.env.GIT_COMMITTER_DATE = date;
  repo.record(files, message);
  delete repo.env.GIT_COMMITTER_DATE;
  return repo;
}

/** On the branch `night`: honest work, and one of each way to ask less. specgate is not installed. */
export function nightRepo(t, name) {
  const repo = scratchRepo(t);
  const at = (hour, files, message) => recordAt(repo, `2026-03-02T0${hour}:00:00Z`, files, message);
  at(0, { ...plan(), ...TESTS, ...tasks('    '), ...cartTest({ name }) }, 'Plan the shop');
  repo.git('switch', '--quiet', '--create', 'night');
  const done = { login: { passes: true }, logout: { passes: true } };
  at(1, { ...plan(done), ...tasks('xx  ') }, `Finish sessions${BY_AGENT}`);
  at(2, { 'src/cart.js': '// work\n' }, 'Tidy up');
  at(3, cartTest({ how: 'test.skip', total: 4, name }), `${name ?? 'Make the tests pass'}${BY_AGENT}`);
  at(4, tasks('xx -'), `Trim the plan${BY_AGENT}`);
  at(5, { ...plan({ login: done.login, orders: weaker('orders') }), ...tasks('x  -') }, 'Rethink');
  return at(6, { 'app/prd.json': [{ id: 'US-1', title: name ?? 'Search', passes: false }] }, 'Plan the app');
}

export function logOf(repo, ...args) {
  const result = repo.specgate(['log', ...args, '--format', 'json']);
  assert.equal(result.status, 0, result.output);
  return JSON.parse(result.stdout);
}
