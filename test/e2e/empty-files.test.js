import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COMPLETE } from '../../src/formats/document/rules/examples.ts';
import { CHANGE, VALID_SPEC as OPENSPEC, VALID_CHANGE } from '../../src/formats/openspec/rules/examples.ts';
import { VALID_YAML } from '../../src/formats/rune/rules/examples.ts';
import { VALID_SPEC as SPEC_KIT, TASKS } from '../../src/formats/speckit/rules/examples.ts';
import { earsSpec, KIRO, requirement, STRICT } from '../support/ears.js';
import { checkFiles } from '../support/in-memory.js';
import { findingsOf, scratchRepo } from '../support/repo.js';

const ears = (folder) =>
  earsSpec(folder, {
    requirements: requirement(1, 'THE Oven SHALL beep', 'THE Lamp SHALL glow'),
    tasks: '- [ ] 1. Build it\n  - _Requirements: 1.1, 1.2_\n',
  });
const change = { ...VALID_CHANGE, [`${CHANGE}/proposal.md`]: '## Why\nCooks miss the end of a timer.\n' };
const first = (files) => Object.keys(files)[0];

for (const [files, path, severity] of [
  [ears(KIRO), `${KIRO}/requirements.md`, 'error'],
  [ears(KIRO), `${KIRO}/tasks.md`, 'warning'],
  [ears(KIRO), `${KIRO}/design.md`, 'warning'],
  [{}, `${KIRO}/bugfix.md`, 'error'],
  [ears(STRICT), `${STRICT}/requirements.md`, 'error'],
  [ears(STRICT), `${STRICT}/tasks.md`, 'error'],
  [SPEC_KIT, first(SPEC_KIT), 'error'],
  [{ ...SPEC_KIT, ...TASKS }, first(SPEC_KIT), 'error'],
  [{ ...SPEC_KIT, ...TASKS }, first(TASKS), 'warning'],
  [OPENSPEC, first(OPENSPEC), 'error'],
  [change, first(VALID_CHANGE), 'error'],
  [change, `${CHANGE}/proposal.md`, 'warning'],
  [change, `${CHANGE}/tasks.md`, 'warning'],
  [COMPLETE, first(COMPLETE), 'error'],
  [VALID_YAML, first(VALID_YAML), 'error'],
]) {
  test(`an emptied ${path} among ${Object.keys(files).length} files gets one ${severity}`, async () => {
    for (const text of ['', ' \r\n\t\n', '\ufeff']) {
      const findings = findingsOf(await checkFiles({ ...files, [path]: text }));
      assert.deepEqual(
        findings.map((finding) => [finding.rule.split('/')[1], finding.file, finding.severity]),
        [['empty-file', path, severity]],
      );
    }
  });
}

test('an empty Markdown file outside any spec is left alone', async () => {
  assert.deepEqual((await checkFiles({ 'notes.md': '' })).specs, []);
});

test('an emptied proposal does not hide that its change has no delta', async () => {
  const report = await checkFiles({
    [`${CHANGE}/proposal.md`]: '',
    [`${CHANGE}/tasks.md`]: '- [ ] 1.1 Wire it\n',
  });
  assert.ok(findingsOf(report).some(({ rule }) => rule === 'openspec/no-deltas'));
});

test('the hook blocks a commit that empties a spec, and the Markdown report says why', (t) => {
  const specs = [ears(KIRO), SPEC_KIT, OPENSPEC, COMPLETE, VALID_YAML];
  const repo = scratchRepo(t, Object.assign({}, ...specs));
  repo.specgate(['init', '--yes']);
  repo.run('git', ['add', '-A']);
  assert.equal(repo.run('git', ['commit', '-m', 'Add specs']).status, 0);
  for (const path of specs.map(first)) {
    repo.write({ [path]: '' });
    const commit = repo.run('git', ['commit', '-am', 'Empty a spec']);
    assert.equal(commit.status, 1, path);
    assert.match(commit.output, /empty-file/);
    assert.match(repo.specgate(['check', path, '--format', 'markdown']).stdout, /is empty/);
    repo.run('git', ['checkout', path]);
  }
});
