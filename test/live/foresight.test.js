import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Checker } from '../../src/engine/checker.ts';
import { openWorkspace } from '../../src/engine/workspace.ts';
import { Foresight } from '../../src/live/foresight.ts';
import { Monitor } from '../../src/live/monitor.ts';
import { LOCKS, ovenSpec, REQUIREMENTS, RINGS, untilJudged } from '../support/foreseen.js';
import { scratchRepo } from '../support/repo.js';

test('a commit that is saved, staged and tracked is judged once, from what the monitor has read', async (t) => {
  const repo = scratchRepo(t).record(ovenSpec(RINGS));
  repo.write(ovenSpec(RINGS, LOCKS)).git('add', '-A');
  const workspace = await openWorkspace(repo.root);
  const monitor = new Monitor(workspace);
  const changes = { paths: new Set([REQUIREMENTS]), git: true };
  await monitor.update(changes);

  const judgements = t.mock.method(Checker, 'open');
  const gitCalls = t.mock.method(Object.getPrototypeOf(workspace.repository), 'text');
  await new Foresight(workspace, monitor).follow(changes);
  for (const staging of ['saved', 'staged', 'tracked']) {
    await untilJudged(repo, staging);
    assert.match(repo.read(`.git/specgate/foreseen/${staging}`), /^passes$/m);
  }
  assert.deepEqual([judgements.mock.callCount(), gitCalls.mock.callCount()], [1, 0]);
});
