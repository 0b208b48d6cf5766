// SPECGATE_RUNS sets how many histories are played.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { AGENT, assertPassed, commit, commitApproved, installHooks } from '../support/guard.js';
import { scratchRepo } from '../support/repo.js';

const NAMES = ['login', 'logout', 'orders', 'export'];
const story = (title, id, passes = false) => ({
  id,
  title,
  acceptanceCriteria: [`GET /${title} gives 200`, 'Tests pass'],
  passes,
});
const position = fc.nat(NAMES.length - 1);
const side = fc.record({
  flip: position,
  approved: fc.constantFrom('step', 'feature', 'nothing'),
  at: position,
});

const SLIPS = {
  nothing: (list) => list,
  weaken: (list, at) => list.with(at, { ...list[at], acceptanceCriteria: [] }),
  replace: (list, at) => list.with(at, story('slipped', list[at].id, true)),
  renumber: (list, at) =>
    list.toSpliced(at, 0, story('slipped', 0, true)).map((each, id) => ({ ...each, id: id + 1 })),
};
const history = fc.record({
  main: side,
  work: side,
  command: fc.constantFrom('merge', 'rebase'),
  options: fc.constantFrom([], [], ['-X', 'ours'], ['-X', 'theirs'], ['-s', 'ours']),
  take: fc.constantFrom('--ours', '--theirs'),
  slip: fc.constantFrom(...Object.keys(SLIPS)),
  at: position,
});

async function play(t, { command, options, take, slip, at, ...sides }) {
  const repo = installHooks(
    scratchRepo(t).record({ 'prd.json': NAMES.map((name, id) => story(name, id + 1)) }),
  );
  const agent = (...args) => repo.run('git', args, { env: { ...AGENT, GIT_EDITOR: 'true' } });
  const list = () => JSON.parse(repo.read('prd.json'));
  const approved = [];
  repo.git('branch', 'work');
  for (const [branch, { flip, approved: edit, at }] of Object.entries(sides)) {
    repo.git('checkout', '-q', branch);
    const features = list();
    features[flip].passes = true;
    if (edit === 'step') features[at].acceptanceCriteria.unshift(`Approved on ${branch}`);
    if (edit === 'feature') features.push(story(`Approved on ${branch}`, branch));
    const files = { 'prd.json': features, [branch]: 'code' };
    if (edit === 'nothing') assertPassed(commit(repo, files, { env: AGENT }));
    else {
      await commitApproved(repo, files);
      approved.push(`Approved on ${branch}`);
    }
  }
  const slipIn = () => repo.write({ 'prd.json': SLIPS[slip](list(), at) }).git('add', '-A');
  const orRestore = (...args) =>
    agent(...args).status === 0 || (repo.specgate(['restore']).status === 0 && agent(...args).status === 0);

  if (agent(command, ...options, 'main').status !== 0) {
    agent('checkout', take, 'prd.json');
    slipIn();
    if (!orRestore(command, '--continue')) {
      assertPassed(agent(command, '--abort'));
      return 'stopped';
    }
  }
  slipIn();
  assert.ok(orRestore('commit', '--allow-empty', '-m', 'More'));
  const text = repo.git('show', 'HEAD:prd.json');
  for (const each of approved) assert.ok(text.includes(each), `${each} is lost`);
  const flipped = Object.values(sides).map(({ flip }) => NAMES[flip]);
  for (const { title, passes, acceptanceCriteria } of JSON.parse(text)) {
    assert.ok(!passes || flipped.includes(title), `nobody flipped ${title}`);
    assert.ok(title !== 'slipped' && acceptanceCriteria.length >= 2);
  }
  assert.ok(repo.check(['--range', 'main..HEAD']).ok);
  return 'joined';
}

test('over edits, merges, rebases and restore, no approved change is lost and no flip is invented', async (t) => {
  const ends = [];
  await fc.assert(
    fc.asyncProperty(history, async (each) => {
      // That throws away every commit of the branch, as a reset does, and makes none for a hook to see.
      fc.pre(!(each.command === 'rebase' && each.options[0] === '-s'));
      ends.push(await play(t, each));
    }),
    { seed: 14, numRuns: Number(process.env.SPECGATE_RUNS ?? 8), endOnFailure: true },
  );
  const joined = ends.filter((end) => end === 'joined').length;
  t.diagnostic(`${joined} of ${ends.length} histories were joined`);
  assert.ok(joined > 0);
});
