import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VerifyLoop } from '../../../src/frontends/daemon/verify-loop.ts';
import { eventually } from '../../support/daemon.js';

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
