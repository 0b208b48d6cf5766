import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rename, requirement, VALID_SPEC } from '../../../src/formats/openspec/rules/examples.ts';
import { faultsIn } from '../../support/in-memory.js';

const delta = (operation, text) => `## ${operation} Requirements\n${text}`;
const stating = (operation, name, times) =>
  delta(operation, requirement(name, `The oven SHALL beep ${times} times.`));
const changes = (first, second, folder = 'a') => ({
  ...VALID_SPEC,
  [`openspec/changes/${folder}/specs/timers/spec.md`]: first,
  'openspec/changes/b/specs/timers/spec.md': second,
});
const OVERLAP = ['warning overlapping-change 2'];
const TWICE = stating('MODIFIED', 'Alarm', 2);

for (const [name, files, expected] of [
  ['two modifications', changes(TWICE, stating('MODIFIED', 'Alarm', 3)), OVERLAP],
  ['a removal and a modification', changes(delta('REMOVED', '### Requirement: Alarm\n'), TWICE), OVERLAP],
  ['a rename and a modification', changes(delta('RENAMED', rename('Alarm', 'Bell')), TWICE), OVERLAP],
  [
    'two additions of one name',
    changes(stating('ADDED', 'Snooze', 2), stating('ADDED', 'Snooze', 3)),
    OVERLAP,
  ],
  [
    'a change that builds on an addition',
    changes(stating('ADDED', 'Snooze', 2), stating('MODIFIED', 'Snooze', 3)),
    [],
  ],
  ['an archived change', changes(stating('MODIFIED', 'Alarm', 3), TWICE, 'archive/2025-01-31-a'), []],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}
