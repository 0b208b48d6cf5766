import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BUGS, libraryRepo, verify } from '../support/verify.js';

for (const [bug, [, , expected]] of Object.entries(BUGS)) {
  test(`${bug} is reported as ${expected}`, (t) => {
    const { ok, violations } = verify(libraryRepo(t, { bugs: [bug] }));
    const reported = violations.flatMap(({ severity, category, requirements }) =>
      requirements.map(({ reference }) => `${severity} ${category} ${reference.replace('library#', '')}`),
    );
    assert.equal(ok, false);
    assert.ok(reported.includes(expected), reported.join('\n'));
    assert.deepEqual([...new Set(violations.map(({ severity }) => severity))], [expected.slice(0, 2)]);
  });
}
