import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feature, featureList } from '../../support/features.js';
import { checkFiles } from '../../support/in-memory.js';
import { findingsOf, rulesOf, scratchFolder } from '../../support/repo.js';

const findings = async (files) =>
  findingsOf(await checkFiles(files)).map((each) => `${each.severity} ${each.rule}`);

const ONE_FEATURE = [
  ['a valid feature', {}, []],
  ['no steps', { steps: undefined }, ['error features/no-steps']],
  ['no tests', { tests: undefined }, ['error features/no-tests']],
  ['only vague steps', { steps: ['It works properly', 'Implement login'] }, ['error features/unverifiable']],
  [
    'one vague step',
    { steps: ['GET / returns 200', 'should work correctly'] },
    ['warning features/vague-step'],
  ],
  ['a vague word beside a value', { steps: ['The total is correctly shown as 12.50'] }, []],
  [
    'steps that name a command and its result',
    { steps: ['make lint passes', 'Build succeeds', 'Test suite passes'] },
    [],
  ],
  ['steps in Chinese', { steps: ['打开登录页面并输入密码'] }, ['info features/unverifiable']],
  ['a dependency on itself', { dependencies: ['a'] }, ['error features/cycle']],
  ['passes as a string', { passes: 'true' }, ['error features/passes']],
  ['a passing feature without its test', { passes: true }, ['error features/missing-test']],
  ['a route with brackets', { tests: ['app/[id]/page.test.tsx'] }, []],
  ['a pytest node id', { tests: ['tests/test_a.py::test_login'] }, []],
  ...['tests/', 'npm test', 'TBD', '../a.test.js', '/etc/passwd', 'tests/*.js', ''].map((entry) => [
    `the test entry "${entry}"`,
    { tests: [entry] },
    ['error features/test-path'],
  ]),
];

for (const [name, fields, expected] of ONE_FEATURE) {
  test(name, async () => assert.deepEqual(await findings(featureList(feature('a', fields))), expected));
}

test('all four containers are read, with or without ids', async () => {
  const entries = [
    { title: 'One', acceptanceCriteria: ['GET / returns 200'], passes: true },
    { passes: false },
  ];
  for (const content of [entries, { features: entries }, { userStories: entries }, { stories: entries }]) {
    const report = await checkFiles({ 'tools/prd.json': content });
    assert.deepEqual(report.specs[0].progress.features, { done: 1, total: 2 });
    assert.deepEqual(rulesOf(report, 'warning'), ['features/no-steps']);
    assert.ok(
      findingsOf(report).some((finding) => finding.notChecked && /Testability/.test(finding.message)),
    );
    assert.ok(report.ok);
  }
});

test('unrelated and archived files are left alone', async () => {
  const report = await checkFiles({
    'features.json': { features: [{ name: 'dark-mode', enabled: true }] },
    'flags/features.json': '{ // flags\n "beta": true }',
    'prd.json': { title: 'A product', steps: ['one'] },
    'ralph/archive/2026-01-01/prd.json': [{ passes: 'old' }],
  });
  assert.deepEqual(report.specs, []);
});

test('a cycle is shown as a path', async () => {
  const links = { a: ['b'], b: ['c'], c: ['a'] };
  const list = featureList(
    ...Object.entries(links).map(([id, dependencies]) => feature(id, { dependencies })),
  );
  assert.match(findingsOf(await checkFiles(list))[0].message, /a -> b -> c -> a/);
});

test('JSON faults are named at their line', async () => {
  const cases = [
    ['[\n// note\n{"passes": false}]', 2, /comment/],
    ['[\n{"passes": false},\n\n]', 2, /trailing comma/],
    ['[\n{"passes": false}\n{"passes": true}]', 3, /needs a comma/],
    ['[\n{“passes”: false}]', 2, /curly quote/],
    ['[{"passes": false,\n"passes": true}]', 2, /twice/],
  ];
  for (const [text, line, message] of cases) {
    const errors = findingsOf(await checkFiles({ 'feature_list.json': text }), 'error');
    assert.deepEqual(
      errors.map((error) => error.line),
      [line],
      text,
    );
    assert.match(errors[0].message, message);
  }
});

test("a test is found from the list's folder or one above it, and must have content", async () => {
  const list = { 'app/plan/features.json': [feature('a', { passes: true })] };
  assert.deepEqual(await findings({ ...list, 'app/tests/a.test.js': 'test' }), []);
  assert.deepEqual(await findings({ ...list, 'app/tests/a.test.js': '' }), ['error features/missing-test']);
});

test('the Markdown report has a line for each criterion, and a summary', (t) => {
  const folder = scratchFolder(t, featureList(feature('login'), feature('logout', { tests: [] })));
  const { stdout, status } = folder.specgate(['check', '--format', 'markdown']);
  assert.equal(status, 1);
  assert.match(stdout, /### login: The login page\n- \[PASS\] Specificity: 2 verification steps included\n/);
  assert.match(stdout, /- \[FAIL\] Testability: "logout" has an empty/);
  assert.match(
    stdout,
    /1 of 2 features are well defined, 1 need improvement.*\n\nItems needing improvement: logout/,
  );
});

test('with no list, check suggests new, which writes one and never overwrites it', (t) => {
  const folder = scratchFolder(t);
  assert.match(folder.specgate(['check']).stderr, /specgate new features/);
  assert.equal(folder.specgate(['new', 'features']).status, 0);
  assert.equal(folder.check().specs[0].path, 'features.json');
  assert.match(folder.specgate(['new', 'features', 'other']).stderr, /already exists/);
  assert.doesNotMatch(folder.read('features.json'), /other/);
});

test('steps that are all vague fail Specificity in the Markdown report', (t) => {
  const folder = scratchFolder(
    t,
    featureList(feature('a', { steps: ['Implement login', 'The UI is polished'] })),
  );
  assert.match(
    folder.specgate(['check', '--format', 'markdown']).stdout,
    /\[FAIL\] Specificity: no step is concrete/,
  );
});

test('a number in words makes a step concrete', async () => {
  const steps = ['Totals are correctly rounded to two decimals'];
  assert.deepEqual(await findings(featureList(feature('a', { steps }))), []);
});

test('a rule that the config switches off is not reported as passed', (t) => {
  const config = { rules: { 'features/no-tests': 'off' } };
  const folder = scratchFolder(t, { ...featureList(feature('login')), 'specgate.config.json': config });
  const { stdout } = folder.specgate(['check', '--format', 'markdown']);
  assert.match(stdout, /\[NOT CHECKED\] Testability[\s\S]*switches them off: features\/no-tests/);
});
