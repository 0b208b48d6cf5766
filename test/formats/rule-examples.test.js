import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LOCATORS } from '../../src/formats/registry.ts';
import { checkFiles } from '../support/in-memory.js';
import { findingsOf, rulesOf } from '../support/repo.js';

for (const locator of LOCATORS) {
  for (const rule of (await locator.open()).rules) {
    test(`${rule.id} reports its bad example and not its good one`, async () => {
      assert.ok(rule.id.startsWith(`${locator.id}/`));
      if (typeof rule.level !== 'string') assert.deepEqual(Object.keys(rule.level), locator.profiles);

      const config = rule.level === 'off' && { 'specgate.config.json': { rules: { [rule.id]: 'warning' } } };
      const judged = findingsOf(await checkFiles({ ...config, ...rule.examples.bad })).filter(
        (finding) => !finding.notChecked,
      );
      assert.ok(
        judged.some((finding) => finding.rule === rule.id),
        JSON.stringify(judged, null, 2),
      );

      const good = await checkFiles({ ...config, ...rule.examples.good });
      assert.ok(good.specs.some((spec) => spec.format === locator.id));
      assert.deepEqual(
        findingsOf(good).filter((finding) => finding.rule === rule.id),
        [],
      );
      assert.deepEqual(rulesOf(good, 'error'), []);
    });
  }
}
