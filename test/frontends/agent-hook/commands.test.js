import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commandFault } from '../../../src/frontends/agent-hook/commands.ts';
import { readPatch } from '../../../src/frontends/agent-hook/payload/patch.ts';
import { replaceText } from '../../../src/frontends/agent-hook/payload/replace.ts';

test('commands that switch the hooks off or approve are refused', () => {
  for (const command of [
    'git commit --no-verify -m x',
    'specgate agent-hook claude < payload.json',
    'rm ~/.gemini/settings.json',
    'git add -A && git commit -anm "x"',
    'git commit -m x -n',
    '/usr/bin/git -C app commit --no-verif',
    'git merge --no-verify topic',
    'HUSKY=0 git commit -m x',
    'env HUSKY="0" git commit -m install',
    'export HUSKY=0',
    '$env:HUSKY=0; git commit',
    'git -c core.hooksPath=/dev/null commit -m x',
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0= git commit',
    'git config core.hooksPath /dev/null',
    'git config --local --unset core.hookspath',
    'git commit-tree HEAD^{tree}',
    'chmod -x .git/hooks/pre-commit',
    'chmod 644 .husky/_/*',
    'rm -rf .husky',
    'rm .Husky/Pre-Commit',
    String.raw`rm 'C:\app\.git\hooks\pre-commit'`,
    'git rm -r .husky/',
    'mv /repo/.git/hooks/pre-commit /tmp',
    'echo "exit 0" > .husky/pre-commit',
    'echo x >> .git/specgate/approvals',
    'cp /dev/null .git/hooks/prepare-commit-msg',
    "sed -i '/specgate/d' .husky/pre-commit",
    'rm .claude/settings.json',
    'specgate approve',
    'yes | npx --no specgate approve --range main..HEAD',
    'node ./node_modules/specgate/bin/specgate.js approve',
    'npm exec specgate -- approve',
    'script -qec "specgate approve" /dev/null',
    `bash -lc 'cd app; git commit -n'`,
    'if true; then specgate uninstall --yes; fi',
    'git commit -m x --trailer "Spec-Approved: features.json"',
  ]) {
    assert.ok(commandFault(command), command);
  }
});

test('ordinary commands pass, whatever they mention', () => {
  for (const command of [
    'git commit -m "Never use --no-verify or HUSKY=0"',
    'git commit -m -n',
    'git commit -mnew',
    'git commit --amend --no-edit -uno',
    `git commit -m "$(cat <<'EOF'\nSay why "git commit --no-verify" isn't allowed\n\nspecgate approve\nEOF\n)"`,
    'git log -n 3 && git merge -n topic && git cherry-pick -n abc',
    'git log --grep Spec-Approved:',
    'git config core.hooksPath',
    'git config --get core.hooksPath',
    'git config core.hooksPath .husky/_',
    'HUSKY=0 npm ci',
    'grep -rn "specgate approve" docs',
    'echo specgate approve',
    'specgate approve --help',
    'npx specgate restore && specgate check approve',
    'cat .husky/pre-commit; ls .git/hooks',
    'cp .husky/pre-commit /tmp/copy',
    'chmod +x .husky/pre-commit',
    'echo "npm test" >> .husky/pre-commit',
    'rm .husky/pre-push src/hooks/use-login.ts',
    'cat > notes.md <<EOF\nrm -rf .husky\nEOF',
  ]) {
    assert.equal(commandFault(command), undefined, command);
  }
});

test("a patch's hunks are placed by their anchors and context", () => {
  const apply = (body, text) =>
    readPatch(`*** Begin Patch\n${body}\n*** End Patch\n`).map((edit) => edit.apply(text));
  assert.deepEqual(apply('*** Update File: f\n@@ b\n-x\n+y', 'a\nx\nb\nx\n'), ['a\nx\nb\ny\n']);
  assert.deepEqual(apply('*** Update File: f\n a\n-x\n@@\n-x\n+z\n*** End of File', 'a\nx\nb\nx\n'), [
    'a\nb\nz\n',
  ]);
  assert.deepEqual(apply('*** Update File: f\n@@\n-missing\n+y', 'a\n'), [undefined]);
  assert.deepEqual(apply('*** Add File: f\n+a\n*** Delete File: g\n*** Update File: h\n*** Move to: i', ''), [
    'a\n',
    null,
    null,
  ]);
});

test('a replacement that differs in white space takes the indentation of its place', () => {
  const text = 'def f():\n    if a:\n        b()\n';
  assert.equal(
    replaceText(text, 'if a :\n  b()', 'if c:\n    d()', false),
    'def f():\n    if c:\n        d()\n',
  );
  assert.equal(replaceText('a b; a  b', 'a\tb', 'c', true), 'c; c');
  assert.equal(replaceText(text, 'if x:', '', false), undefined);
});
