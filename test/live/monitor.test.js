import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../src/engine/workspace.ts';
import { Monitor } from '../../src/live/monitor.ts';
import { scratchRepo } from '../support/repo.js';

const [SHOP, TILL] = ['shop', 'till'].map((name) => `.kiro/specs/${name}/tasks.md`);
const [ADD, OPEN] = ['- [x] 1. Add up prices\n', '- [x] 1. Open the till\n'];
const REFUND = '- [ ] 2. Refund by card\n';

/** `save` writes files, tells the monitor of some, and gives the guard's findings. */
async function monitored(t, files) {
  const repo = scratchRepo(t).record(files);
  const monitor = new Monitor(await openWorkspace(repo.root));
  const save = async (written, told = Object.keys(written)) => {
    repo.write(written);
    const { verdicts } = await monitor.update({ paths: new Set(told) });
    return verdicts.flatMap(({ findings }) => findings).filter(({ rule }) => rule.startsWith('guard/'));
  };
  await save({});
  return { repo, save };
}

test('a task that moved to another spec is reported at the save that drops it there', async (t) => {
  const { repo, save } = await monitored(t, { [SHOP]: ADD + REFUND, [TILL]: OPEN });
  assert.deepEqual(await save({ [SHOP]: ADD, [TILL]: OPEN + REFUND }), []);
  const findings = await save({ [TILL]: OPEN });
  assert.match(findings[0].message, /Refund by card.* is removed/);
  const fresh = new Monitor(await openWorkspace(repo.root));
  const { verdicts } = await fresh.update({ paths: new Set() });
  assert.deepEqual(findings, verdicts.find(({ path }) => path === SHOP).findings);
});

test('goals that were loaded before a late event are not taken for those of HEAD', async (t) => {
  const requirements = '.kiro/specs/shop/requirements.md';
  const spec = (verb) =>
    `### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a clerk scans an item THE Shop SHALL ${verb} its price\n`;
  const { save } = await monitored(t, { [SHOP]: ADD + REFUND, [requirements]: spec('add') });
  await save({ [SHOP]: ADD, [requirements]: spec('show') }, [requirements]);
  assert.match((await save({}, [SHOP]))[0].message, /Refund by card.* is removed/);
});
