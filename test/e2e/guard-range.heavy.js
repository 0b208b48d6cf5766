import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feature } from '../support/features.js';
import { assertPassed, guardedRepo } from '../support/guard.js';
import { rulesOf } from '../support/repo.js';

test('a long range of edits to a large list fits a small heap', (t) => {
  const repo = guardedRepo(t);
  const versions = Array.from({ length: 300 }, (_, version) => {
    const features = Array.from({ length: 200 }, (_, id) =>
      feature(`f${id}`, id ? {} : { name: `Version ${version}` }),
    );
    const text = JSON.stringify(features, null, 2);
    const from = version ? '' : 'from main\n';
    return `commit refs/heads/long\ncommitter T <t@example.com> 0 +0000\ndata 0\n${from}M 644 inline big/features.json\ndata ${text.length}\n${text}\n`;
  });
  assertPassed(repo.run('git', ['fast-import', '--quiet'], { input: versions.join('') }));
  const env = { NODE_OPTIONS: '--max-old-space-size=96' };
  assert.equal(rulesOf(repo.check(['--range', 'main..long'], { env }), 'error').length, 299);
});
