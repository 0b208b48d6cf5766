import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { feature, featureList } from '../support/features.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const listing = (path) => featureList(feature('sum', { tests: [path], passes: true }));

const LANGUAGES = [
  [
    'node',
    'sum.test.js',
    (total) => `test('sum', () => expect(1 + 1).toBe(${total}));`,
    { 'package.json': { devDependencies: { jest: '*' } } },
  ],
  ['pytest', 'test_sum.py', (total) => `def test_sum():\n    assert 1 + 1 == ${total}\n`, {}],
  [
    'go',
    'sum_test.go',
    (total) =>
      `package sum\nimport "testing"\nfunc TestSum(t *testing.T) { if 1+1 != ${total} { t.Fail() } }\n`,
    { 'go.mod': 'module sum\n' },
  ],
];

for (const [program, path, source, project] of LANGUAGES) {
  test(`${path} runs under its own runner`, (t) => {
    const repo = scratchRepo(t, { ...listing(path), ...project, '.gitignore': 'node_modules' });
    if (repo.run('sh', ['-c', `${program} --version || ${program} version`]).status !== 0)
      return t.skip(`${program} is not installed`);
    symlinkSync(join(PROJECT_ROOT, 'node_modules'), repo.path('node_modules'));
    assert.deepEqual(
      [2, 3].map(
        (total) => repo.write({ [path]: source(total) }).specgate(['verify', '--feature', 'sum']).status,
      ),
      [0, 1],
    );
  });
}
