import assert from 'node:assert/strict';
import { test } from 'node:test';
import { skipsIn, tallyOf } from '../../../src/proof/runners/read/summaries.ts';

/** For each runner: what it prints at its end, and how many tests passed and failed. */
const ENDINGS = {
  'node:test': [
    ['# tests 3\n# pass 2\n# fail 1', 2, 1],
    ['ℹ pass 2\nℹ fail 0', 2, 0],
  ],
  Bun: [[' 2 pass\n 1 fail\n 3 expect() calls', 2, 1]],
  Mocha: [['  12 passing (9ms)\n  1 pending\n  10 failing', 12, 10]],
  Jest: [
    ['Tests:       11 failed, 1 skipped, 12 passed, 24 total', 12, 11],
    ['Tests:       1 failed, 1 total', 0, 1],
    ['Tests:       2 skipped, 2 total', 0, 0],
    ['No tests found, exiting with code 0', 0, 0],
  ],
  Vitest: [
    ['      Tests  1 failed | 12 passed (13)', 12, 1],
    ['      Tests  12 passed | 1 expected fail (13)', 12, 0],
    ['      Tests  no tests', 0, 0],
  ],
  Playwright: [['  1 failed\n    a.spec.ts:3:1 › a\n  1 flaky\n  1 skipped\n  2 passed (1.2s)', 3, 1]],
  pytest: [
    ['==== 1 failed, 12 passed, 1 warning in 0.12s ====', 12, 1],
    ['12 passed, 1 xfailed in 0.12s', 12, 0],
    ['==== 12 passed, 2 errors in 0.12s ====', 12, 2],
    ['==== 1 warning, 1 error in 0.12s ====', 0, 1],
    ['==== 2 failed in 0.12s ====', 0, 2],
    ['==== 3 deselected in 0.01s ====', 0, 0],
    ['no tests ran in 0.01s', 0, 0],
  ],
  unittest: [
    ['Ran 3 tests in 0.001s\n\nOK (skipped=1)', 2, 0],
    ['Ran 1 test in 0.001s\n\nOK', 1, 0],
    ['Ran 2 tests in 0.001s\n\nFAILED (failures=2)', 0, 2],
  ],
  Go: [
    ['FAIL\tsum/a\t0.002s\nFAIL\tsum/b [build failed]\nFAIL', 0, 2],
    ['?   \tsum/b\t[no test files]', 0, 0],
  ],
  cargo: [['test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out', 2, 1]],
  dotnet: [['Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3', 2, 1]],
  Maven: [
    ['[ERROR] Tests run: 7, Failures: 1, Errors: 2, Skipped: 1', 3, 3],
    ['[INFO] No tests to run.', 0, 0],
  ],
  Gradle: [['> Task :test FAILED\n1 test completed, 1 failed', 0, 1]],
  'a workspace': [['api test: # pass 2\napi test: # fail 1\nweb:test: Tests:       3 passed, 3 total', 5, 1]],
};

for (const [runner, endings] of Object.entries(ENDINGS)) {
  test(`the summary of ${runner} is counted`, () => {
    for (const [output, passed, failed] of endings)
      assert.deepEqual(tallyOf(output), { passed, failed, hasUncounted: false }, output);
  });
}

test('other output has no tally, and a Go package counts unless it only skipped', () => {
  assert.equal(tallyOf('3 requests failed\nTests: fine'), undefined);
  const outputs = ['', '--- SKIP: TestA (0.00s)\n', '--- SKIP: TestA (0.00s)\n--- PASS: TestB (0.00s)\n'];
  assert.deepEqual(
    outputs.map((output) => tallyOf(`${output}ok  \tsum\t0.002s`).hasUncounted),
    [true, false, true],
  );
  assert.deepEqual(skipsIn(outputs[2]), ['TestA']);
});
