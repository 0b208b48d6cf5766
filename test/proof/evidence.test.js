import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../src/core/config.ts';
import { findFeature } from '../../src/proof/find-feature.ts';
import { runDetails } from '../../src/proof/findings.ts';
import { inventoryOf, passingIn, readLists, withEvidence } from '../../src/proof/inventory.ts';
import { assertionIn } from '../../src/proof/runners/read/excerpt.ts';
import { printedFailures } from '../../src/proof/runners/read/printed-failures.ts';
import { testedContent } from '../../src/proof/tested-content.ts';
import { statusOf } from '../support/daemon.js';
import { feature, featureList } from '../support/features.js';
import { treeOf } from '../support/in-memory.js';
import { scratchRepo } from '../support/repo.js';

const inventoryWith = (files) => inventoryOf(treeOf(files), DEFAULT_CONFIG);
const listing = (...tests) => featureList(feature('sum', { tests, passes: true }));

async function evidenceIn(files) {
  const inventory = inventoryWith(files);
  return (await withEvidence(passingIn(await readLists(inventory)), inventory))[0].evidence;
}

test('a name in two lists needs its list, and a broken list is named as the cause', async () => {
  const list = [feature('login')];
  const lists = await readLists(inventoryWith({ 'a/features.json': list, 'b/features.json': list }));
  assert.throws(() => findFeature(lists, 'login'), /Say which: --feature a\/features\.json#login/);
  assert.equal(findFeature(lists, 'b/features.json#login').list.file.path, 'b/features.json');
  const broken = await readLists(inventoryWith({ 'features.json': JSON.stringify(list).slice(0, -1) }));
  assert.throws(() => findFeature(broken, 'logout'), /features\.json is not valid JSON/);
});

test('a folder or a description is no evidence, and a test in a prose file counts by its text', async () => {
  assert.deepEqual(await evidenceIn({ ...listing('checks', 'adds'), 'checks/a.js': 'x' }), []);
  const keyOf = async (text) => (await evidenceIn({ ...listing('sum.md'), 'sum.md': text }))[0].key;
  assert.notEqual(await keyOf('1 + 1 is 2'), await keyOf('1 + 1 is 3'));
});

test("a file with a list's name counts whole if it is no list", async () => {
  const tested = (id) => {
    const inventory = inventoryWith({ 'features.json': { darkMode: id } });
    return testedContent(new Map([['features.json', id]]), inventory.files, inventory);
  };
  assert.notDeepEqual(await tested('on'), await tested('off'));
});

test('a success is not remembered if a file was edited during the run, but may leave new files', (t) => {
  const stateAfter = (script) => {
    const repo = scratchRepo(t).record({
      ...listing('sum.sh'),
      'sum.sh': script,
      'sum.js': 'old',
      'specgate.config.json': { verify: { featureRunner: 'sh' } },
    });
    assert.equal(repo.specgate(['verify', '--passing']).status, 0);
    return statusOf(repo.write({ 'sum.js': 'old', 'output.json': null })).proof[0].state;
  };
  assert.deepEqual(['echo new >sum.js', 'echo 1 >output.json'].map(stateAfter), ['stale', 'proven']);
});

test('many failures and long assertions are cut, and say so', () => {
  const failures = [...'abcde'].map((name) => ({ name, assertion: 'wrong' }));
  assert.deepEqual(runDetails({ failures, skipped: [] }).slice(-3), [
    '✗ c',
    '    wrong',
    'and 2 more failed tests',
  ]);
  assert.equal(assertionIn('line\n'.repeat(20)), `${'line\n'.repeat(12)}…`);
});

test('of what node:test prints, a one-line error is an assertion and a file that did not load is none', () => {
  assert.deepEqual(printedFailures("not ok 1 - adds\n  ---\n  error: 'no sum'\n  ...\n# fail 1\n"), [
    { name: 'adds', assertion: 'no sum' },
  ]);
  assert.deepEqual(
    printedFailures("✖ failing tests:\n\ntest at a.js:1:1\n✖ a.js (3.1ms)\n  'test failed'\n"),
    [],
  );
});
