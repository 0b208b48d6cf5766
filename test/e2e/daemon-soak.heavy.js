import assert from 'node:assert/strict';
import { existsSync, renameSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { eventually, statusOf, verdictsIn, Watch } from '../support/daemon.js';
import { feature } from '../support/features.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { scratchRepo } from '../support/repo.js';

// For a long run: SPECGATE_SOAK_STEPS=1000 npm test -- test/e2e/daemon-soak.heavy.js
const STEPS = Number(process.env.SPECGATE_SOAK_STEPS ?? 20);
const SEED = Number(process.env.SPECGATE_SOAK_SEED ?? 7);
const BRANCHES = ['main', 'left', 'right'];

// Versions of one length, so that no size or time could tell them apart.
const REQUIREMENTS = [[`${SHALL}s`], [SHOULD], [SHALL, SHOULD], []].map((criteria) =>
  ovenRequirements(...criteria),
);
const TASKS = ['1.1', '1.2', '9.9'].map((link) => `- [x] 1. Build it\n  - _Requirements: ${link}_\n`);
const LISTS = [{}, { passes: true }, { steps: [] }].map((fields) => ({
  features: [feature('login', fields)],
}));
const VERSIONS = {
  '.specs/oven/requirements.md': REQUIREMENTS,
  '.specs/oven/tasks.md': TASKS,
  'app/.kiro/specs/hob/requirements.md': REQUIREMENTS,
  'app/.kiro/specs/hob/tasks.md': TASKS,
  'features.json': LISTS,
  'app/features.json': LISTS,
  'tests/login.test.js': ['test', ''],
  'specgate.config.json': [{}, { rules: { 'ears/modal': 'warning' } }, { ignore: ['app'] }],
  '.gitignore': ['', 'app/\n', 'tests/\n'],
};

const stepArbitrary = fc.record({
  kind: fc.constantFrom('save', 'save', 'save', 'atomic save', 'delete', 'switch'),
  file: fc.constantFrom(...Object.keys(VERSIONS)),
  victim: fc.constantFrom(...Object.keys(VERSIONS), '.specs', 'app/.kiro/specs/hob', 'tests'),
  pick: fc.nat(11),
  killAfterMs: fc.oneof({ arbitrary: fc.constant(null), weight: 6 }, fc.nat(40)),
});

function act(repo, { kind, file, victim, pick }) {
  const content = VERSIONS[file][pick % VERSIONS[file].length];
  if (kind === 'delete') repo.write({ [victim]: null });
  else if (kind === 'switch') repo.record().git('checkout', '-qf', BRANCHES[pick % BRANCHES.length]);
  else repo.write({ [kind === 'save' ? file : `${file}.tmp`]: content });
  if (existsSync(repo.path(`${file}.tmp`))) renameSync(repo.path(`${file}.tmp`), repo.path(file));
}

/** The daemon's verdicts without the guard's findings, which `check` does not give. */
function withoutGuard(report) {
  return verdictsIn(report)
    .filter(({ format }) => format !== 'guard')
    .map((verdict) => {
      const findings = verdict.findings.filter(({ rule }) => !rule.startsWith('guard/'));
      return { ...verdict, findings, ok: findings.every(({ severity }) => severity !== 'error') };
    });
}

test(`status equals check --no-cache through ${STEPS} random changes and kills`, async (t) => {
  const repo = scratchRepo(t).record(
    Object.fromEntries(Object.entries(VERSIONS).map(([file, [first]]) => [file, first])),
  );
  for (const branch of BRANCHES.slice(1)) repo.git('branch', branch);
  let [watch, kills] = [new Watch(t, repo), 0];
  const steps = fc.sample(stepArbitrary, { seed: SEED, numRuns: STEPS, unbiased: true });
  for (const [index, step] of steps.entries()) {
    const where = `step ${index}: ${JSON.stringify(step)}`;
    act(repo, step);
    if (step.killAfterMs !== null) {
      await sleep(step.killAfterMs);
      await watch.kill();
      [watch, kills] = [new Watch(t, repo), kills + 1];
    }
    const shown = verdictsIn(statusOf(repo));
    const truth = verdictsIn(repo.check(['--no-cache']));
    assert.deepEqual(shown, truth, where);
    // Sooner than the daemon's own sweep, so that a missed event shows.
    const agrees = () =>
      watch.reports.length > 0 && isDeepStrictEqual(withoutGuard(watch.reports.at(-1)), truth);
    await eventually(agrees, () => `${where}\n${watch.stdout.slice(-1500)}${watch.stderr}`, 9000);
  }
  t.diagnostic(`${kills} kills`);
});
