import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf } from '../support/daemon.js';
import { feature, featureList } from '../support/features.js';
import { scratchRepo } from '../support/repo.js';

const listing = (path, passes) => featureList(feature('sum', { tests: [path], passes }));
const nodeTest = (total) =>
  `require('node:test')('sum', () => require('node:assert').equal(1 + 1, ${total}));\n`;
const verify = (repo) => repo.specgate(['verify', '--feature', 'sum']);

test('it says whether passes is true to the result, and status says when that is out of date', (t) => {
  const repo = scratchRepo(t, { ...listing('sum.test.js', true), 'sum.test.js': nodeTest(3) }).record();
  const failed = verify(repo);
  assert.equal(failed.status, 1);
  assert.match(
    failed.stdout,
    /^FAIL sum\.test\.js\n[\s\S]*its tests fail; "passes" is true, but should be false\.\n$/,
  );

  const passed = verify(repo.write({ ...listing('sum.test.js', false), 'sum.test.js': nodeTest(2) }));
  assert.equal(passed.status, 0);
  assert.match(passed.stdout, /"passes" is false, but should be true/);

  const shown = () => statusOf(repo).verified.map(({ name, passed, outdated }) => [name, passed, outdated]);
  repo.record(listing('sum.test.js', true));
  assert.deepEqual(shown(), [['sum', true, false]]);
  repo.write({ 'sum.js': 'new code' });
  assert.deepEqual(shown(), [['sum', true, true]]);
  assert.match(repo.specgate(['status']).stdout, /Verified +sum passed, .*out of date/);
});

for (const [path, open, done, config] of [
  ['features.json', { status: 'todo' }, { status: 'done' }],
  ['prd.json', { passes: false, notes: '' }, { passes: true, notes: 'Added sum.js' }],
  ['plan.json', { passes: false }, { passes: true }, { paths: { features: ['plan.json'] } }],
]) {
  test(`progress in ${path} leaves a result current, and a new goal or prose does not`, (t) => {
    const list = (fields) => ({
      [path]: featureList(feature('sum', { tests: ['sum.test.js'], passes: undefined, ...fields }))[
        'features.json'
      ],
    });
    const repo = scratchRepo(t, {
      ...list(open),
      'sum.test.js': nodeTest(2),
      'specgate.config.json': { ...config },
    });
    assert.equal(verify(repo).status, 0);
    const isOutdated = (files) => statusOf(repo.write(files)).verified[0].outdated;
    assert.equal(isOutdated(list(done)), false);
    assert.equal(isOutdated(list({ ...done, steps: ['Add 1 and 1'] })), true);
    assert.equal(isOutdated({ ...list(done), 'design.md': '# Design' }), true);
  });
}

test('a file without a test, an unknown id and an unknown language are not a pass', (t) => {
  const repo = scratchRepo(t, {
    ...listing('sum.test.js', true),
    'sum.test.js': '// later\n',
    'sum.lua': '-- test',
  });
  const empty = verify(repo);
  assert.equal(empty.status, 2);
  assert.match(empty.stderr, /No test of "sum" ran in "sum.test.js"/);
  assert.match(repo.specgate(['verify', '--feature', 'sun']).stderr, /Did you mean "sum"/);
  assert.match(verify(repo.write(listing('sum.lua', true))).stderr, /verify\.featureRunner/);
});

test("a configured runner gets the file's name as one word", (t) => {
  const name = "a $(touch x) 'b'.sh";
  const repo = scratchRepo(t, {
    ...listing(name, true),
    [name]: 'test ! -e x',
    'specgate.config.json': { verify: { featureRunner: 'sh' } },
  });
  assert.match(verify(repo).stdout, /which is true to the result/);
});
