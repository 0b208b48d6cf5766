// On a copy of each corpus repository: init, baseline, then a harmless edit must commit and a new fault must not.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { assertBlocked, assertPassed, commit, onTerminal, SPECGATE } from '../../test/support/guard.js';
import { findingsOf, Scratch } from '../../test/support/repo.js';

async function adopt(repo) {
  const report = repo.check();
  if (report.specs.length === 0) return 'no specs';
  assertPassed(repo.specgate(['init', '--yes']));
  assertPassed(await onTerminal(repo, [...SPECGATE, 'baseline'], { answer: 'y\n' }));
  assertPassed(commit(repo, {}, { args: ['--allow-empty', '-m', 'Adopt specgate'] }));

  // A blank line on top moves every old error, and touches every spec.
  const mainFile = ({ path }) =>
    ['', '/requirements.md', '/spec.md', '/proposal.md']
      .map((name) => path + name)
      .findLast((file) => existsSync(repo.path(file)));
  const files = [
    ...new Set([...report.specs.map(mainFile), ...findingsOf(report, 'error').map(({ file }) => file)]),
  ].filter((file) => /\.(?:md|json)$/.test(file) && existsSync(repo.path(file)));
  assertPassed(commit(repo, Object.fromEntries(files.map((file) => [file, `\n${repo.read(file)}`]))));

  appendFileSync(repo.path(files[0]), '\n<<<<<<< HEAD\n');
  assertBlocked(commit(repo, {}), /: error /);
  assert.ok(!repo.check(['--staged']).ok);
  return `${findingsOf(report, 'error').length} old errors, ${files.length} files edited`;
}

for (const kind of ['markdown', 'feature-lists']) {
  const root = join(process.argv[2], kind);
  for (const name of readdirSync(root).sort()) {
    const repo = new Scratch();
    try {
      cpSync(join(root, name), repo.root, { recursive: true });
      repo.git('init', '--quiet');
      console.log(`ok ${kind}/${name}: ${await adopt(repo.record())}`);
    } catch (error) {
      console.log(`FAILED ${kind}/${name}: ${error.message}`);
      process.exitCode = 1;
    } finally {
      repo.remove();
    }
  }
}
