// Each sample holds what one release wrote into users' repositories. Add samples; never change one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { statusOf } from '../support/daemon.js';
import { AGENT, assertBlocked, commit, installHooks } from '../support/guard.js';
import { checkerOf, checkFiles } from '../support/in-memory.js';
import { PROJECT_ROOT, scratchRepo } from '../support/repo.js';

const SAMPLES = join(PROJECT_ROOT, 'test', 'samples', 'stored');

for (const name of readdirSync(SAMPLES)) {
  const { config, hookLines, approval, baseline } = JSON.parse(readFileSync(join(SAMPLES, name), 'utf8'));

  test(`${name}: the config opens whole`, async () => {
    const holds = (whole, part) =>
      typeof part === 'object'
        ? Object.keys(part).every((key) => holds(whole?.[key], part[key]))
        : whole === part;
    assert.ok(holds((await checkerOf({ 'specgate.config.json': config })).config, config));
  });

  test(`${name}: the baseline still excuses its errors`, async () => {
    assert.ok((await checkFiles(baseline.faultyFiles)).specs.every((spec) => !spec.ok));
    assert.ok((await checkFiles({ ...baseline.faultyFiles, 'specgate.baseline.json': baseline.text })).ok);
  });

  test(`${name}: the trailer still approves its change`, (t) => {
    const repo = scratchRepo(t)
      .record({ 'features.json': approval.before })
      .record({ 'features.json': approval.after });
    assert.equal(repo.check(['--range', 'HEAD~..HEAD']).ok, false);
    repo.git('commit', '--amend', '-m', `Edit\n\n${approval.trailer}`);
    assert.equal(repo.check(['--range', 'HEAD~..HEAD']).ok, true);
  });

  test(`${name}: the hook lines still guard`, (t) => {
    const repo = installHooks(scratchRepo(t).record({ 'features.json': approval.before }));
    for (const [hook, line] of Object.entries(hookLines))
      repo.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\n${line}\n` });
    assert.equal(statusOf(repo).hooks.active, true);
    assertBlocked(commit(repo, { 'features.json': approval.after }, { env: AGENT }), /step 2 removed/);
  });
}
