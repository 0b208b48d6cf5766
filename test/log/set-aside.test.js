import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { test } from 'node:test';
import { setAsideBetween } from '../../src/log/set-aside.ts';
import { scratchFolder } from '../support/repo.js';

test('two restores within one second are listed in the order in which they ran', (t) => {
  const scratch = scratchFolder(t);
  const runs = {
    '20270104T031500Z-zz': 'first',
    '20270104T031500Z-aa': 'second',
    '20270104T031501Z-mm': 'third',
  };
  for (const [index, [name, file]] of Object.entries(runs).entries()) {
    scratch.write({ [`.git/specgate/restored/${name}/index/${file}`]: '' });
    utimesSync(scratch.path(`.git/specgate/restored/${name}`), index, index);
  }
  const repository = { root: scratch.root, commonDir: scratch.path('.git') };
  assert.deepEqual(
    setAsideBetween(repository, 0, Number.POSITIVE_INFINITY).flatMap(({ files }) => files),
    ['first', 'second', 'third'],
  );
});
