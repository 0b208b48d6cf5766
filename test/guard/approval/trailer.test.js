import assert from 'node:assert/strict';
import { test } from 'node:test';
import { approvedFingerprints, trailersIn } from '../../../src/guard/approval/trailer.ts';

const [FIRST, SECOND, THIRD] = ['a', 'b', 'c'].map((digit) => `${digit.repeat(12)}..${'0'.repeat(12)}`);

test('a trailer that a web form wrapped is one trailer, and ends at the first line without a fingerprint', () => {
  const message = `Squash\n\n  * Spec-Approved: features.json ${FIRST}\n    ${SECOND}\n\nSee ${THIRD}\n`;
  assert.deepEqual(trailersIn(message), [`Spec-Approved: features.json ${FIRST} ${SECOND}`]);
  assert.deepEqual(approvedFingerprints(message), [FIRST, SECOND]);
});
