import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CHANGE,
  DELTA_PATH,
  deltaOf,
  requirement,
  SCENARIO,
  specOf,
  VALID_CHANGE,
  VALID_SPEC,
} from '../../src/formats/openspec/rules/examples.ts';
import { findingsOf, rulesOf, scratchRepo } from '../support/repo.js';

test('a base spec rechecks the changes that modify it, which block only when they are staged', (t) => {
  const repo = scratchRepo(t).record({
    ...VALID_SPEC,
    ...deltaOf('MODIFIED', requirement()),
    'openspec/changes/other/specs/kitchen/timers/spec.md': VALID_CHANGE[DELTA_PATH],
    'openspec/changes/archive/2025-01-01-old/specs/timers/spec.md': 'Not a delta',
  });
  assert.equal(repo.check().ok, true);

  repo
    .write(specOf(requirement() + SCENARIO.replace('Time is up', 'Muted').replace('beeps', 'blinks')))
    .git('add', '-A');
  const rechecked = repo.check(['--staged']);
  assert.deepEqual(
    rechecked.specs.map((spec) => [spec.path, spec.ok]),
    [
      [CHANGE, true],
      ['openspec/specs/timers', true],
    ],
  );
  assert.deepEqual(
    findingsOf(rechecked).map(({ rule, excused }) => [rule, excused]),
    [['openspec/dropped-scenario', 'inherited']],
  );

  repo.write({ [`${CHANGE}/proposal.md`]: 'Why\n' }).git('add', '-A');
  // Mending the working tree does not mend what is staged.
  repo.write(VALID_SPEC);
  assert.deepEqual(rulesOf(repo.check(['--staged']), 'error'), ['openspec/dropped-scenario']);
});

test('a proposal alone passes, except under --strict', (t) => {
  const repo = scratchRepo(t, { [`${CHANGE}/proposal.md`]: 'Why\n' });
  assert.deepEqual([repo.check().ok, repo.check(['--strict']).ok], [true, false]);
});
