import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../../src/engine/workspace.ts';
import { verifyOnEdits } from '../../../src/frontends/daemon/verifier.ts';
import { VerifyLoop } from '../../../src/frontends/daemon/verify-loop.ts';
import { eventually } from '../../support/daemon.js';
import { ovenService } from '../../support/oven-service.js';

/** Saves files, and fires at once any timer that this sets. After `idle`, each run that they call for is over. */
function save(t, loop, ...paths) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  for (const path of paths) loop.onSave(path);
  t.mock.timers.runAll();
  t.mock.timers.reset();
}

test('a file that each run changes stops starting runs, and is named', async () => {
  const [sources, outputs] = [new Set(['app.js', 'db.json']), []];
  let runs = 0;
  const run = async () => {
    runs++;
    sources.add(`${runs}.log`);
    for (const path of ['db.json', `${runs}.log`]) loop.onSave(path);
  };
  const verifier = { sources: async () => new Set(sources), run, onOutput: (path) => outputs.push(path) };
  const loop = new VerifyLoop(verifier, new AbortController().signal);
  loop.schedule();
  await eventually(() => runs > 0);
  await loop.idle();
  assert.deepEqual([runs, outputs], [3, ['db.json']]);

  loop.onSave('app.js');
  await eventually(() => runs > 3);
  await loop.idle();
  assert.equal(runs, 4);
});

test('an edit during a run waits for its end', async (t) => {
  const log = [];
  const run = async () => {
    log.push('start');
    if (log.length === 1) save(t, loop, 'app.js');
    // A second run would start before this, since nothing else here waits for more than a promise.
    await new Promise(setImmediate);
    log.push('end');
  };
  const loop = new VerifyLoop(
    { sources: async () => new Set(['app.js']), run },
    new AbortController().signal,
  );
  save(t, loop, 'app.js');
  await loop.idle();
  assert.deepEqual(log, ['start', 'end', 'start', 'end']);
});

test("verify's own output, ignored files and an editor's files start no run", async (t) => {
  const { repo, starts } = ovenService(t);
  const untracked = () => repo.git('ls-files', '--others').split('\n');
  const states = [];
  const onEvent = ({ state }) => {
    states.push(state);
    if (state === 'passed') save(t, loop, ...untracked());
  };
  const loop = await verifyOnEdits(await openWorkspace(repo.root), onEvent, new AbortController().signal);
  const startsAfter = async (...paths) => {
    save(t, loop, ...paths);
    await loop.idle();
    return starts().length;
  };
  assert.equal(await startsAfter('server.js'), 1);
  assert.ok(['app.log', 'TestsToSpecCoverage.md'].every((path) => untracked().includes(path)));

  repo.write({ 'build.tmp': 'ignored', '.server.js.swp': 'typing' });
  assert.equal(await startsAfter(...untracked().filter((path) => path !== 'app.log')), 1);
  assert.equal(await startsAfter('server.js'), 2);
  assert.deepEqual(states, ['running', 'passed', 'running', 'passed']);
});
