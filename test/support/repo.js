import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const PROJECT_ROOT = join(import.meta.dirname, '..', '..');
export const BIN = join(PROJECT_ROOT, 'bin', 'specgate.js');

/** Nothing inherited: no agent's variables, no GIT_* of an outer hook, no user's git config. */
export function cleanEnvironment(home) {
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    PATH: [dirname(process.execPath), ...path].join(delimiter),
    HOME: home,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: dirname(home),
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  };
}

/** A temporary folder in which real commands run. `home` lies beside it, for what must stay outside. */
export class Scratch {
  /** Each stops a process that runs in the folder. */
  stoppers = [];

  constructor() {
    this.home = realpathSync(mkdtempSync(join(tmpdir(), 'specgate-')));
    this.root = join(this.home, 'project');
    this.env = cleanEnvironment(this.home);
    mkdirSync(this.root);
  }

  path(file) {
    return join(this.root, file);
  }

  /** Takes path to content. Objects are written as JSON, and null deletes. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        rmSync(this.path(file), { recursive: true, force: true });
        continue;
      }
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  /** `detached` leaves the command without a terminal, even when the tests run in one. */
  run(program, args, { cwd = '', env, input } = {}) {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, input, encoding: 'utf8' };
    const result = spawnSync(program, args, {
      ...options,
      detached: true,
      maxBuffer: 2 ** 28,
      timeout: 180_000,
    });
    if (result.error && result.error.code !== 'EPIPE') throw result.error;
    const { status, stdout, stderr } = result;
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** A git command that must succeed. For one that may not, use `run`. */
  git(...args) {
    const result = this.run('git', args);
    assert.equal(result.status, 0, `git ${args.join(' ')}\n${result.output}`);
    return result.stdout.trimEnd();
  }

  specgate(args, options) {
    return this.run(process.execPath, [BIN, ...args], options);
  }

  /** The JSON report of `check`. */
  check(args = [], options) {
    const result = this.specgate(['check', ...args, '--format', 'json'], options);
    assert.ok(result.status === 0 || result.status === 1, result.output);
    const report = JSON.parse(result.stdout);
    assert.equal(result.status, report.ok ? 0 : 1);
    return report;
  }

  /** Sets up history: commits everything with the hooks off. */
  record(files = {}, message = 'Set up') {
    this.write(files).git('add', '-A');
    this.git('-c', 'core.hooksPath=/dev/null', 'commit', '--quiet', '--allow-empty', '-m', message);
    return this;
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A folder outside git, removed when the test ends. */
export function scratchFolder(t, files = {}) {
  const scratch = new Scratch();
  t.after(async () => {
    // A process that still writes there would make the removal fail, and outlive the test.
    await Promise.all(scratch.stoppers.map((stop) => stop()));
    scratch.remove();
  });
  return scratch.write(files);
}

/** A repository with no commit yet, removed when the test ends. */
export function scratchRepo(t, files = {}, initOptions = []) {
  const scratch = scratchFolder(t, files);
  scratch.git('init', '--quiet', '--initial-branch=main', ...initOptions);
  return scratch;
}

export function findingsOf(report, severity) {
  const findings = report.specs.flatMap((spec) => spec.findings);
  return findings.filter((finding) => !severity || finding.severity === severity);
}

export function rulesOf(report, severity) {
  return findingsOf(report, severity).map((finding) => finding.rule);
}
