import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TextFile } from '../../../src/core/text-file.ts';
import { carryFlips } from '../../../src/guard/restore/carry-flips.ts';
import { feature } from '../../support/features.js';

/** The fields of a feature after restore, given those that it had and those that it has. */
function carried(older, current, mutable = []) {
  const [before, now] = [older, current].map((fields) => JSON.stringify([feature('login', fields)]));
  const bytes = carryFlips(Buffer.from(before), new TextFile('features.json', now), {
    mutable,
    isNamed: false,
  });
  return JSON.parse(Buffer.from(bytes).toString())[0];
}

const RUN = { run: { by: 'agent', at: 'noon' } };
const CASES = {
  'beside a guarded field': [{ run: { by: 'nobody', limit: 1 } }, { run: { ...RUN.run, limit: 1 } }],
  'into a holder that was absent': [{}, RUN],
  'into an empty holder': [{ run: {} }, RUN],
  'never over a guarded value that is no holder': [{ run: 'by hand' }, { run: 'by hand' }],
};

for (const [name, [older, expected]] of Object.entries(CASES)) {
  test(`nested mutable fields are carried ${name}`, () => {
    const current = { run: { ...RUN.run, limit: 2 }, name: 'Less' };
    assert.deepEqual(carried(older, current, ['run.by', 'run.at']), feature('login', expected));
  });
}

test('a status is carried only if the file is still a list with it', () => {
  const status = (word) => ({ passes: undefined, status: word });
  assert.equal(carried(status('todo'), status('done')).status, 'done');
  const list = (...features) => JSON.stringify(features.map(([id, word]) => feature(id, status(word))));
  const older = Buffer.from(list(['login', 'todo']));
  const current = new TextFile(
    'features.json',
    list(['login', 'zzz'], ['a', 'done'], ['b', 'done'], ['c', 'todo']),
  );
  assert.equal(carryFlips(older, current, { mutable: [], isNamed: false }), older);
});
