import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { test } from 'node:test';
import { BIN, PROJECT_ROOT, rulesOf, scratchRepo } from '../support/repo.js';
import { markdownSpec, TESTS, yamlSpec } from '../support/rune.js';

// The launcher and the grammar loader both read through these two functions.
const SPY = `
const fs = require('node:fs');
const read = [];
for (const [owner, name] of [[fs, 'readFileSync'], [fs.promises, 'readFile']]) {
  const original = owner[name];
  owner[name] = (path, ...rest) => {
    read.push(String(path));
    return original(path, ...rest);
  };
}
process.on('exit', () => fs.writeFileSync(__filename + '.log', read.join('\\n')));
`;

/** The grammars and parsers that checking the staged files loads. */
function loadedFor(t, files) {
  const repo = scratchRepo(t).record({ 'committed.rune': yamlSpec({ language: 'go' }) });
  repo.write(files).git('add', '-A');
  const spy = join(repo.home, 'spy.cjs');
  writeFileSync(spy, SPY);
  const { status, output } = repo.run(process.execPath, ['--require', spy, BIN, 'check', '--staged']);
  assert.equal(status, 0, output);
  const paths = readFileSync(`${spy}.log`, 'utf8').split('\n');
  const code = paths
    .filter((path) => path.endsWith('.js') && dirname(normalize(path)) === join(PROJECT_ROOT, 'dist'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
  const grammars = paths.flatMap((path) => /([\w-]+)\.wasm\.gz$/.exec(path)?.[1] ?? []);
  return [
    ...grammars,
    ...(code.includes('micromarkExtensions') ? ['remark'] : []),
    ...(code.includes('MULTILINE_IMPLICIT_KEY') ? ['yaml'] : []),
  ];
}

test('a commit loads only the grammar and the parser that its specs need', (t) => {
  assert.deepEqual(loadedFor(t, { 'README.md': '# Shop\n\n**Signature:** `def f()`\n' }), []);
  assert.deepEqual(loadedFor(t, { 'fee.rune': yamlSpec() }), ['python', 'yaml']);
  assert.deepEqual(loadedFor(t, { 'AGENTS.md': markdownSpec() }), ['python', 'remark']);
});

test('the hook blocks a spec with an error in either form, and fix mends its YAML', (t) => {
  const repo = scratchRepo(t).record();
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  const commit = (files) => {
    repo.write(files).git('add', '-A');
    return repo.run('git', ['commit', '-m', 'Specify the fee']);
  };
  const untested = commit({ 'AGENTS.md': markdownSpec({ tests: TESTS.toSpliced(1, 1) }) });
  assert.notEqual(untested.status, 0);
  assert.match(untested.output, /rune\/X1/);

  const invalid = commit({
    'AGENTS.md': markdownSpec(),
    'fee.rune': yamlSpec().replace('must be positive', 'is: {weight}'),
  });
  assert.notEqual(invalid.status, 0);
  assert.match(invalid.output, /fee\.rune:16:5: .*rune\/S5/);

  repo.specgate(['fix']);
  assert.equal(commit({}).status, 0);
  assert.deepEqual(rulesOf(repo.check()), []);
});

test('the Markdown report gives each spec all 16 checks and a summary', (t) => {
  const faulty = markdownSpec({ intent: 'One. Two. Three. Four.', tests: TESTS.toSpliced(1, 1) });
  const repo = scratchRepo(t, { 'AGENTS.md': faulty + markdownSpec().replaceAll('shipping_fee', 'postage') });
  const { status, stdout } = repo.specgate(['check', '--format', 'markdown']);
  const [, failed, valid] = stdout.split('## RUNE Validation Report: ');
  assert.equal(status, 1);
  for (const report of [failed, valid]) assert.equal(report.match(/^- \[[A-Z ]+\] [SCX]\d: /gm).length, 16);
  assert.match(failed, /^`shipping_fee`[\s\S]*### Structure[\s\S]*### Content[\s\S]*### Consistency/);
  assert.match(
    failed,
    /- \[FAIL\] X1: BEHAVIOR rule "WHEN weight > 10 THEN return 12" has no corresponding test\. \(line 10\)/,
  );
  assert.match(
    failed,
    /- \*\*Status:\*\* FAIL \(1 error, 1 warning\)\n- \*\*Errors:\*\* X1\n- \*\*Warnings:\*\* C2\n/,
  );
  assert.match(failed, / {2}- Add test: `shipping_fee\(11\) == 12`/);
  assert.match(valid, /^`postage`[\s\S]*PASS \(0 errors, 0 warnings\)[\s\S]*The spec is valid/);
});
