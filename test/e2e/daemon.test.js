import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { birthOf } from '../../src/process/facts.ts';
import { eventually, statusOf, Watch } from '../support/daemon.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { copyPackage } from '../support/package.js';
import { scratchRepo } from '../support/repo.js';

const FILE = '.specs/oven/requirements.md';
const [GOOD, BAD] = [SHALL, SHOULD].map((criterion) => ({ [FILE]: ovenRequirements(criterion) }));
const RECORD = '.git/specgate/daemon/1.json';
const onLinux = { skip: process.platform !== 'linux' };

/** Options under which the daemon's `fs.watch` is replaced. */
function withFsWatch(repo, source) {
  const file = join(repo.home, 'fs-watch.cjs');
  const prelude = "const fs = require('node:fs'), real = fs.watch;";
  writeFileSync(file, `${prelude} fs.watch = ${source}; require('node:module').syncBuiltinESMExports();`);
  return { nodeArgs: ['--require', file] };
}

// Each daemon exits by itself when its repository is removed.
describe('the daemon', { concurrency: 2 }, () => {
  test('detaches once in each worktree, logs, and stops', async (t) => {
    const repo = scratchRepo(t).record(GOOD);
    repo.git('worktree', 'add', '-q', '../second');
    const env = { GIT_INDEX_FILE: '/gone' };
    assert.match(repo.specgate(['watch', '--detach'], { cwd: '.specs', env }).stdout, /^Started/);
    assert.match(repo.specgate(['watch', '--detach']).stdout, /already running/);
    assert.equal(repo.specgate(['watch']).status, 2);
    assert.match(repo.specgate(['watch', '--detach'], { cwd: '../second' }).stdout, /^Started/);

    repo.write(BAD);
    const log = '.git/specgate/daemon/log';
    await eventually(() => existsSync(repo.path(log)) && repo.read(log).includes('FAIL .specs/oven'));
    const { pid } = statusOf(repo).daemon;
    assert.match(repo.specgate(['watch', '--stop']).stdout, /^Stopped/);
    await eventually(() => birthOf(pid) === null);
    assert.deepEqual(statusOf(repo).daemon, { running: false });
    assert.equal(statusOf(repo, { cwd: '../second' }).daemon.running, true);
    assert.match(repo.specgate(['watch', '--stop'], { cwd: '../second' }).stdout, /^Stopped/);
    assert.match(repo.specgate(['watch', '--stop']).stdout, /^No daemon/);
  });

  test('after kill -9 says so, and of several starts at once one wins', async (t) => {
    const repo = scratchRepo(t, GOOD);
    const first = new Watch(t, repo);
    await first.next();
    await first.kill();
    assert.deepEqual(statusOf(repo).daemon, { running: false, reason: 'It was killed.' });

    const rivals = Array.from({ length: 4 }, () => new Watch(t, repo));
    const alive = () => rivals.filter(({ child }) => child.exitCode === null);
    await eventually(() => alive().length === 1);
    await alive()[0].next();
    assert.equal(statusOf(repo).daemon.pid, alive()[0].child.pid);
  });

  test('never takes a reused pid for its own', onLinux, async (t) => {
    const repo = scratchRepo(t, GOOD);
    const watch = new Watch(t, repo);
    await watch.next();
    await watch.kill();
    const stranger = spawn('sleep', ['60']);
    t.after(() => stranger.kill());
    repo.write({ [RECORD]: { ...JSON.parse(repo.read(RECORD)), pid: stranger.pid } });
    assert.equal(statusOf(repo).daemon.running, false);
    assert.match(repo.specgate(['watch', '--stop']).stdout, /^No daemon/);
    await new Watch(t, repo).next();
    assert.notEqual(birthOf(stranger.pid), null);
  });

  test('starts over a damaged record, and yields when it was hung', async (t) => {
    const repo = scratchRepo(t, GOOD).write({ [RECORD]: '{"pid":' });
    assert.deepEqual(statusOf(repo).daemon, { running: false });
    const hung = new Watch(t, repo);
    await hung.next();
    hung.child.kill('SIGSTOP');
    await eventually(() => {
      utimesSync(repo.path(RECORD.replace('1', '2')), 0, 0);
      return statusOf(repo).daemon.reason === 'It stopped responding.';
    });
    await new Watch(t, repo).next();
    assert.equal(await hung.kill('SIGCONT'), 2);
    assert.match(hung.stderr, /took over/);
    assert.equal(statusOf(repo).daemon.running, true);
  });

  for (const victim of ['', '.git']) {
    test(`exits when project/${victim} is deleted, and does not make it again`, async (t) => {
      const repo = scratchRepo(t, GOOD);
      const watch = new Watch(t, repo);
      await watch.next();
      rmSync(repo.path(victim), { recursive: true, maxRetries: 5 });
      assert.equal(await watch.exited, 2);
      assert.match(watch.stderr, /deleted/);
      assert.ok(!existsSync(repo.path(victim)));
    });
  }

  test('restarts in the background after an upgrade, and exits with the reason in the foreground', async (t) => {
    const repo = scratchRepo(t, GOOD);
    const copy = copyPackage(join(repo.home, 'package'));
    const bin = join(copy, 'bin', 'specgate.js');
    const upgrade = (id) => {
      const old = readFileSync(join(copy, 'dist', 'build-id'), 'utf8');
      for (const name of [
        ...readdirSync(join(copy, 'dist')).filter((each) => each.endsWith('.js')),
        'build-id',
      ]) {
        const file = join(copy, 'dist', name);
        writeFileSync(file, readFileSync(file, 'utf8').replaceAll(old, id));
      }
    };
    const watch = new Watch(t, repo, undefined, { bin });
    await watch.next();
    upgrade('second-build');
    assert.equal(await watch.exited, 2);
    assert.equal(statusOf(repo).daemon.reason, 'specgate was upgraded.');

    repo.run(process.execPath, [bin, 'watch', '--detach']);
    const { pid } = statusOf(repo).daemon;
    upgrade('third-build');
    await eventually(() => ![pid, undefined].includes(statusOf(repo).daemon.pid));
    await eventually(() => birthOf(pid) === null);
    assert.match(repo.specgate(['watch', '--stop']).stdout, /^Stopped/);
  });

  test('polls when the system has no watches left, and status says so', async (t) => {
    const repo = scratchRepo(t, GOOD);
    const exhausted = "() => { throw Object.assign(new Error('limit'), { code: 'ENOSPC' }); }";
    const watch = new Watch(t, repo, undefined, withFsWatch(repo, exhausted));
    await watch.next();
    repo.write(BAD);
    await watch.next(({ ok }) => !ok);
    assert.match(statusOf(repo).daemon.note, /ENOSPC/);
  });

  test('finds a save whose event was lost', async (t) => {
    const repo = scratchRepo(t, GOOD);
    const watch = new Watch(
      t,
      repo,
      undefined,
      withFsWatch(repo, '(path, options) => real(path, options, () => {})'),
    );
    await watch.next();
    repo.write(BAD);
    await watch.next(({ ok }) => !ok);
  });

  test('watches no ignored folder, old or new, and leaves the index alone', onLinux, async (t) => {
    const repo = scratchRepo(t).record({ ...GOOD, '.gitignore': 'out/\ntarget/\n*.swp\n' });
    const watch = new Watch(t, repo.write({ 'out/a/b/c': 'x', 'node_modules/a/b': 'x', 'draft/a.swp': 'x' }));
    const index = readFileSync(repo.path('.git/index'));
    await watch.next();
    const isWatched = (folder) => watchedInodes(watch.child.pid).includes(statSync(repo.path(folder)).ino);
    assert.deepEqual(['.specs/oven', 'draft', 'out', 'out/a', 'node_modules'].filter(isWatched), [
      '.specs/oven',
      'draft',
    ]);
    repo.write({ 'target/a/b': 'x', 'src/a': 'x', ...BAD });
    await watch.next(({ ok }) => !ok);
    await eventually(() => isWatched('src') && !isWatched('target') && !isWatched('target/a'));
    assert.deepEqual(readFileSync(repo.path('.git/index')), index);
  });
});

function watchedInodes(pid) {
  const result = spawnSync('grep', ['-rhs', '^inotify', `/proc/${pid}/fdinfo`], { encoding: 'utf8' });
  return [...result.stdout.matchAll(/ ino:(\w+)/g)].map(([, hex]) => Number.parseInt(hex, 16));
}
