import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ruleCatalogue } from '../../src/frontends/cli/rule-catalogue.ts';
import { scratchFolder } from '../support/repo.js';

test('every rule has one entry, with a reason and a bad example that differs from the good one', async () => {
  const rules = await ruleCatalogue();
  assert.equal(new Set(rules.map(({ id }) => id.toLowerCase())).size, rules.length);
  for (const { id, reason, examples } of rules) {
    const shown = (wanted) =>
      examples.filter(({ label }) => label === wanted).map(({ path, text }) => path + text);
    assert.ok(reason && shown('Bad').length > 0 && shown('Good').length > 0, id);
    assert.notDeepEqual(shown('Bad'), shown('Good'), id);
  }
});

test('explain shows a rule, lists a family, and suggests a near name', (t) => {
  const folder = scratchFolder(t);
  const explain = (name) => folder.specgate(['explain', name]);
  assert.match(
    explain('ears/missing-then').stdout,
    /Why: .*Bad:.*open THE.*Good:.*open THEN THE.*error \(strict\), off \(kiro\)/s,
  );
  assert.match(explain('[guard/list-changed]').stdout, /Before:.*Bad:.*Good:.*cannot change it/s);
  assert.match(explain('features').stdout, /features\/cycle .*features\/unreadable /s);
  const miss = explain('ears/model');
  assert.equal(miss.status, 2);
  assert.match(miss.stderr, /Did you mean "ears\/modal"/);
});
