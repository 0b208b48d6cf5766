import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { findHookLine, HOOK_NAMES, hookLine } from '../../../src/guard/compare/hook-lines.ts';
import { hookLineLoss } from '../../../src/guard/compare/hook-loss.ts';
import { readShell } from '../../../src/syntax/shell/commands.ts';
import { PROJECT_ROOT } from '../../support/repo.js';

const LINE = hookLine('pre-commit');
const lossOf = (after, before = `${LINE}\n`) => hookLineLoss('.husky/pre-commit', before, after);

test('an edit that leaves the line running is no loss', () => {
  for (const above of [
    '#!/usr/bin/env bash\nset -euo pipefail',
    'npm test || exit 1',
    'npm test || exit $?',
    'npm test ||\n  exit',
    "# don't exit 0 here",
    'echo "exit 0"',
    'echo $((1 << 4))',
    'exec 1>&2',
    '(cd web && npm test)',
    'files=$(git diff --name-only | grep "\\.js$")',
    'if ! npm test; then\n  echo failed\n  exit 1\nfi',
    'case "$1" in\n  a) echo a ;;\n  *) echo b ;;\nesac',
    'lint() {\n  npm run lint\n}\nlint',
    "cat <<'END'\nit's exit 0\nEND",
    'export PATH="/opt/bin:$PATH"\n. ~/.nvm/nvm.sh',
  ]) {
    assert.equal(lossOf(`${above}\n${LINE}\nexit 0\n`), undefined, above);
  }
  assert.equal(lossOf(`${LINE}\r\n`), undefined);
  assert.equal(lossOf(`${LINE}\n`, 'npm test\n'), undefined);
  assert.equal(hookLineLoss('.husky/pre-commit', 'npm test\n', undefined), undefined);
});

test('removing, changing or skipping the line is a loss', () => {
  for (const after of [
    undefined,
    '',
    `# ${LINE}`,
    LINE.replace('|| exit #', '|| true #'),
    hookLine('commit-msg'),
    hookLine('pre-commit', 'elsewhere'),
    `if false; then\n${LINE}\nfi`,
    `never() {\n${LINE}\n}`,
    `: <<END\n${LINE}\nEND`,
    `: '\n${LINE}\n'`,
    ...[
      'exit 0',
      'exit',
      'false || exit 0',
      '[ -n "$CLAUDECODE" ] && exit 0',
      'if true; then exit 0; fi',
      'exec true',
      'true ||',
      'echo \\',
      '#!/bin/true',
      '#!/bin/sh -n',
      'set -n',
      'cd /tmp',
      'trap "exit 0" EXIT',
      'node() { :; }',
      'export GIT_INDEX_FILE=/tmp/other',
    ].map((above) => `${above}\n${LINE}\n`),
  ]) {
    assert.ok(lossOf(after), after);
  }
});

test('a second copy of an old exit is a loss', () => {
  const before = `if [ -n "$CI" ]; then\nexit 0\nfi\n${LINE}`;
  assert.equal(lossOf(`npm test\n${before}`, before), undefined);
  assert.ok(lossOf(`exit 0\n${before}`, before));
});

test('the line is found whatever folder it names', () => {
  const folders = fc.stringMatching(/^[a-z '"$;é\\/.-]{1,20}$/);
  const isFound = (folder) => findHookLine('pre-commit', hookLine('pre-commit', folder))?.modules === folder;
  fc.assert(fc.property(folders, isFound), { seed: 1 });
});

test("this repository's own hooks hold the line as it was first released", () => {
  for (const hook of HOOK_NAMES) {
    assert.ok(findHookLine(hook, readFileSync(join(PROJECT_ROOT, '.husky', hook), 'utf8')), hook);
  }
});

test('any text is read without a crash, and a long line quickly', () => {
  const pieces = fc.constantFrom(...'\n \\\'"`#;&|(){}<>$', 'if ', 'fi', '<<A', 'A', 'exit');
  const isRead = (parts) => Array.isArray(readShell(parts.join('')).commands);
  fc.assert(fc.property(fc.array(pieces, { maxLength: 40 }), isRead), { seed: 1, numRuns: 2000 });
  const start = process.cpuUsage();
  for (const piece of ['a', '"a', '1', '(', ' ', '<<A\n', '\\"', 'a;', '> ']) {
    for (const opening of ['', '"']) readShell(opening + piece.repeat(100_000));
  }
  assert.ok(process.cpuUsage(start).user < 5e6);
});
