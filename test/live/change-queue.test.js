import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChangeQueue } from '../../src/live/change-queue.ts';

test('changes that come during a run wait for it, and are run together', async () => {
  const log = [];
  const queue = new ChangeQueue(async ({ paths, relist }) => {
    log.push(`start ${[...paths]} ${relist}`);
    await sleep(30);
    log.push('end');
  });
  queue.add({ path: 'a' });
  queue.flush();
  queue.add({ path: 'b', relist: true });
  queue.flush();
  queue.add({ path: 'c' });
  await queue.flush();
  assert.deepEqual(log, ['start a false', 'end', 'start b,c true', 'end']);
});

test('changes that never pause are still run', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  let [now, runs] = [0, 0];
  t.mock.method(performance, 'now', () => now);
  const queue = new ChangeQueue(async () => void runs++);
  for (; now < 600; now += 5) {
    queue.add({ path: 'build.log' });
    t.mock.timers.tick(5);
  }
  assert.equal(runs, 1);
});
