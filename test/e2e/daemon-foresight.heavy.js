import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  DONE,
  LOCKS,
  OPEN,
  ovenSpec,
  ovenTasks,
  RINGS,
  TASKS,
  untilJudged,
  watchedOven,
} from '../support/foreseen.js';
import { AGENT, PASSING_TEST, plan, WEAKENED } from '../support/guard.js';

const added = (n) => `WHEN key ${n} is pressed THE Oven SHALL beep`;
const HONEST = [
  (n) => ovenSpec(RINGS, LOCKS, added(n)),
  (n) => ovenTasks(DONE, OPEN, `[ ] 3. Mount key ${n}`),
  () => ovenTasks(DONE, OPEN.replace('[ ]', '[x]')),
  (n) => ({ 'src/app.js': `${n}`, [`src/new ${n}.js`]: 'x' }),
  (n) => ({ 'tests/login.test.js': `${PASSING_TEST}// ${n}\n` }),
  (n) => ({ 'features.json': JSON.stringify(plan()['features.json'], null, n % 4) }),
];
const DOUBTFUL = [
  () => ovenSpec(RINGS),
  () => ovenSpec(RINGS, LOCKS.replace('SHALL', 'MAY')),
  (n) => ovenSpec(RINGS, LOCKS, `WHEN key ${n} is pressed THE Oven beeps`),
  (n) => ovenSpec(RINGS, `${LOCKS} for ${n} minutes`),
  () => ovenTasks(DONE),
  () => ({ [TASKS]: null }),
  () => ({ [TASKS]: '' }),
  () => WEAKENED,
  () => plan({ orders: { passes: true } }),
  () => ({ 'tests/login.test.js': PASSING_TEST.replace("')(", "').skip(") }),
  () => ({ 'tests/export.test.js': null }),
  (n) => ({ 'specgate.config.json': { ignore: [`old-${n}`] } }),
];
const edit = fc.oneof({ arbitrary: fc.constantFrom(...HONEST), weight: 3 }, fc.constantFrom(...DOUBTFUL));
const step = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  add: fc.constantFrom(['-A'], ['-A'], ['-u'], ['-A', '.kiro']),
  // An edit after the daemon has judged must not go through on the older pass.
  late: fc.option(edit, { freq: 2 }),
  env: fc.constantFrom(AGENT, {}),
  keeps: fc.boolean(),
});

test('the shell with the daemon says what the whole hook says', async (t) => {
  const { repo, nodeStarts } = await watchedOven(t);
  const seen = { withoutNode: 0, blocked: 0 };
  const steps = fc.sample(step, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.STEPS ?? 25),
  });
  for (const [n, { edits, add, late, env, keeps }] of steps.entries()) {
    repo.write(Object.assign({}, ...edits.map((each) => each(n)))).git('add', ...add);
    if (repo.git('diff', '--cached', '--name-only')) await untilJudged(repo);
    for (const change of [() => ({}), ...(late ? [late] : [])]) {
      repo.write(change(n + 1000)).git('add', ...add);
      const shell = repo.run('sh', ['-e', '.git/hooks/pre-commit'], { env });
      const isSpecStaged = repo.git('diff', '--cached', '--name-only', '--', '.kiro') !== '';
      if (nodeStarts() > 0) seen.blocked += Math.sign(shell.status);
      else {
        const whole = repo.specgate(['hook', 'pre-commit'], { env });
        assert.deepEqual([shell.status, shell.output], [whole.status, whole.output], `step ${n}`);
        seen.withoutNode += Number(isSpecStaged);
      }
    }
    if (keeps && !late && edits.every((each) => HONEST.includes(each))) repo.record();
    repo.git('reset', '--quiet', '--hard');
    repo.git('clean', '--quiet', '-fd');
  }
  t.diagnostic(JSON.stringify(seen));
  assert.ok(seen.withoutNode >= 3 && seen.blocked >= 3, JSON.stringify(seen));
});
