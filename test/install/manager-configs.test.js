import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOOK_NAMES, isHookPath } from '../../src/guard/compare/hook-lines.ts';
import { hookLineLoss } from '../../src/guard/compare/hook-loss.ts';
import { readCalls } from '../../src/guard/compare/manager-calls.ts';
import { managerOf } from '../../src/guard/compare/manager-files.ts';
import { lefthook } from '../../src/install/managers/lefthook.ts';
import { preCommit } from '../../src/install/managers/pre-commit.ts';
import { simpleGitHooks } from '../../src/install/managers/simple-git-hooks.ts';

const EDITORS = { lefthook, 'pre-commit': preCommit, 'simple-git-hooks': simpleGitHooks };
const site = { folder: '/no/such/folder', isHusky: false, prefix: '' };
const add = (path, text) =>
  EDITORS[managerOf(path)].add({ path, text }, { hooks: HOOK_NAMES, modules: 'my app/node_modules', site });
const scripts = (script) =>
  `${JSON.stringify({ 'simple-git-hooks': { 'pre-commit': script } }, null, '\t')}\n`;

const LEFTHOOK = 'pre-commit:\n  commands:\n    lint:\n      run: lint\n';
const PRE_COMMIT = '.pre-commit-config.yaml';
const REPOS = 'repos:\n- repo: meta # ours\n  hooks:\n  - id: identity\n';

const CONFIGS = [
  ['commands', 'lefthook.yml', LEFTHOOK],
  ['only comments', 'lefthook.yml', '# pre-push:\n#   jobs: []\n'],
  ['no last line break', 'lefthook.yml', LEFTHOOK.trimEnd()],
  ['CRLF and a BOM', '.lefthook.yaml', `\ufeff---\n${LEFTHOOK}`.replaceAll('\n', '\r\n')],
  [
    'a block scalar and comments',
    'lefthook.yml',
    'pre-commit:\n  jobs:\n  - run: |\n      a\n      b\n\n  # later\n\n# end\n',
  ],
  ['JSON', 'lefthook.jsonc', '{\n  // ours\n  "pre-commit": {\n    "parallel": true\n  }\n}\n'],
  ['TOML', '.config/lefthook.toml', '# ours\n[pre-commit.commands.lint]\nrun = "lint"\n'],
  ['repos', PRE_COMMIT, REPOS],
  [
    'hook types on one line',
    PRE_COMMIT,
    `default_install_hook_types: [pre-commit, commit-msg] # why\n${REPOS}`,
  ],
  [
    'hook types in a list',
    PRE_COMMIT,
    `default_install_hook_types:\n  - pre-push\ndefault_stages: [pre-push]\n${REPOS}`,
  ],
  ['a script', 'package.json', scripts('lint && test')],
  ['a script that leaves the root', 'package.json', scripts('cd web && lint')],
  ['a script with a comment', 'package.json', scripts('lint # fast')],
  ['a file of its own', '.simple-git-hooks.json', '{\n  "pre-push": "test"\n}\n'],
];

for (const [kind, path, text] of CONFIGS) {
  test(`${path} with ${kind}: every hook gets a guarded call, and removing them gives the same bytes`, () => {
    const added = add(path, text);
    assert.ok(isHookPath(path));
    for (const hook of HOOK_NAMES) assert.deepEqual(readCalls(path, added)(hook)?.obstacles, [], added);
    assert.equal(hookLineLoss(path, text, added), undefined);
    assert.match(hookLineLoss(path, added, text), /line was removed/);
    assert.equal(EDITORS[managerOf(path)].remove({ path, text: added }), text);
  });
}

test('empty and one-line collections get their calls too', () => {
  for (const [path, text] of [
    ['lefthook.yml', ''],
    ['lefthook.yml', '# ours\npre-commit:\ncommit-msg: { commands: { a: { run: a } } }\n'],
    [PRE_COMMIT, '# ours\nrepos: []\n'],
  ]) {
    const added = add(path, text);
    assert.ok(HOOK_NAMES.every(readCalls(path, added)), added);
    assert.equal(added.includes('# ours'), text !== '');
    assert.doesNotMatch(EDITORS[managerOf(path)].remove({ path, text: added }), /specgate/);
  }
});

test('a config that cannot be edited is refused with its place', () => {
  assert.throws(() => add('lefthook.yml', 'a: 1\n b: [\n'), /lefthook\.yml:\d: .*Nothing was changed/);
  assert.throws(() => add('lefthook.yml', 'pre-commit: off\n'), /no place for pre-commit\.commands/);
});

test('an edit that can skip a call is a loss, and other edits are not', () => {
  for (const [path, text, from, to, loss] of [
    ['lefthook.yml', LEFTHOOK, 'interactive: true', 'skip: true', /"skip: true" can keep/],
    ['lefthook.yml', LEFTHOOK, 'pre-commit:\n', 'pre-commit:\n  exclude_tags: [specgate]\n', /exclude_tags/],
    ['lefthook.yml', LEFTHOOK, 'hook pre-commit', 'hook pre-commit || true', /\|\| true/],
    ['lefthook.yml', LEFTHOOK, 'run: PATH', '# run: PATH', /removed/],
    ['lefthook.yml', LEFTHOOK, 'run: lint', 'run: lint\n      skip: true'],
    ['lefthook.yml', LEFTHOOK, /^( +)/gm, '$1$1'],
    ['lefthook.toml', '', 'interactive = true', 'skip = true', /skip = true/],
    [PRE_COMMIT, REPOS, 'stages: [commit-msg]', 'stages: [manual]', /manual/],
    [PRE_COMMIT, REPOS, ' prepare-commit-msg,', '', /default_install_hook_types/],
    [PRE_COMMIT, REPOS, /stages: \[(?:pre-)?commit\]/, 'stages: [pre-commit, manual]'],
    ['package.json', scripts('lint'), 'lint && ', 'exit 0; ', /exit 0/],
    ['package.json', scripts('lint'), 'lint && ', 'lint || ', /lint \|\|/],
    ['package.json', scripts('lint'), '"simple-git-hooks"', '"old-hooks"', /removed/],
    ['package.json', scripts('lint'), 'lint && ', 'lint && test && '],
  ]) {
    const before = add(path, text);
    const after = before.replace(from, to);
    assert.notEqual(after, before);
    if (loss) assert.match(hookLineLoss(path, before, after), loss);
    else assert.equal(hookLineLoss(path, before, after), undefined);
  }
});
