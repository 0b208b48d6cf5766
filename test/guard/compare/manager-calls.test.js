import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hookLineLoss } from '../../../src/guard/compare/hook-loss.ts';

const CALL = 'specgate hook pre-commit';
const lefthook = (run) => `pre-commit:\n  jobs:\n    - run: ${JSON.stringify(run)}\n`;
const toml = (run) => `[pre-commit.commands.specgate]\nrun = "${run}"\n`;
const preCommit = (job, top) =>
  JSON.stringify({
    ...top,
    repos: [{ repo: 'local', hooks: [{ entry: CALL, language: 'system', always_run: true, ...job }] }],
  });
const BEFORE = {
  'lefthook.yml': lefthook(CALL),
  'lefthook.toml': toml(CALL),
  '.pre-commit-config.yaml': preCommit(),
};

const EDITS = [
  ['deleted', 'lefthook.yml', undefined, /the config that holds specgate's lines was removed/],
  ['no longer YAML', 'lefthook.yml', `${lefthook(CALL)}  a: [`, /line was removed/],
  ['a shell comment', 'lefthook.yml', lefthook(`lint # ${CALL}`), /line was removed/],
  ["another command's words", 'lefthook.yml', lefthook(`echo ${CALL}`), /"echo" can keep/],
  ['a command before it', 'lefthook.yml', lefthook(`lint && ${CALL}`)],
  ['left only in a comment', 'lefthook.toml', `${toml('true')}# ${CALL}\n`, /line was removed/],
  ['not always run', '.pre-commit-config.yaml', preCommit({ always_run: false }), /always_run: false/],
  [
    'another default stage',
    '.pre-commit-config.yaml',
    preCommit({}, { default_stages: ['manual'] }),
    /manual/,
  ],
  ["the stage's old name", '.pre-commit-config.yaml', preCommit({}, { default_stages: ['commit'] })],
  [
    'another hook',
    '.pre-commit-config.yaml',
    preCommit({ entry: 'specgate hook commit-msg' }),
    /line was removed/,
  ],
];

for (const [name, path, after, loss] of EDITS) {
  test(`${path}, ${name}: the call is ${loss ? 'lost' : 'kept'}`, () => {
    const found = hookLineLoss(path, BEFORE[path], after);
    if (loss) assert.match(found, loss);
    else assert.equal(found, undefined);
  });
}
