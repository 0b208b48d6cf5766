import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feature } from '../support/features.js';
import {
  AGENT,
  approve,
  assertBlocked,
  assertPassed,
  commit,
  commitApproved,
  guardedRepo,
  plan,
  trailersOf,
  WEAKENED,
  weaker,
} from '../support/guard.js';

const asAgent = (repo, ...args) => repo.run('git', args, { env: { ...AGENT, GIT_EDITOR: 'true' } });

/** A repository on main, with one commit there and one on `side`. */
function diverged(t, ours, theirs) {
  const repo = guardedRepo(t);
  repo.git('checkout', '-qb', 'side');
  repo.record(theirs, 'Theirs').git('checkout', '-q', 'main');
  return repo.record(ours, 'Ours');
}

const resolve = (repo, files) => repo.write(files).git('add', '-A');
const [OURS, THEIRS] = [feature('ours'), feature('theirs')];

test("a clean merge brings the other branch's edits, new lists, config and old errors", (t) => {
  const theirs = {
    ...WEAKENED,
    'specgate.config.json': {},
    'app/features.json': [feature('search', { steps: [] })],
  };
  const repo = diverged(t, plan({ login: { dependencies: ['orders'] }, export: weaker('export') }), theirs);
  assertPassed(asAgent(repo, 'merge', 'side'));
  assert.deepEqual(trailersOf(repo), []);
});

test('a clean merge that makes a new error is stopped by pre-merge-commit', (t) => {
  const repo = diverged(t, plan({ login: { passes: true } }), { 'tests/login.test.js': null });
  assertBlocked(repo.run('git', ['merge', '--no-edit', 'side']), /is missing/, /git merge --abort/);
  repo.git('merge', '--abort');
});

test('a resolution keeps both sides, and adds nothing', async (t) => {
  const repo = diverged(t, plan({}, [OURS]), plan({}, [THEIRS]));
  for (const extra of [
    [OURS, THEIRS],
    [THEIRS, OURS],
  ]) {
    assertBlocked(asAgent(repo, 'merge', 'side'), /CONFLICT/);
    assertPassed(commit(repo, plan({}, extra), { env: AGENT }));
    repo.git('reset', '--hard', 'HEAD~');
  }
  asAgent(repo, 'merge', 'side');
  assertBlocked(commit(repo, plan({}, [THEIRS]), { env: AGENT }), /ours: feature removed/);
  assertBlocked(commit(repo, plan({}, [OURS]), { env: AGENT }), /theirs: feature removed.*incoming side/);
  assertBlocked(
    commit(repo, plan({}, [OURS, feature('theirs', weaker('theirs'))]), { env: AGENT }),
    /theirs/,
  );
  resolve(repo, plan({ login: weaker('login') }, [OURS, THEIRS]));
  const result = asAgent(repo, 'merge', '--continue');
  assertBlocked(result, /login: step 2 removed/, /git merge --continue/);
  assert.doesNotMatch(result.output, /theirs/);
  await approve(repo);
  assertPassed(asAgent(repo, 'merge', '--continue'));
  assert.equal(trailersOf(repo).length, 1);
});

test('where both sides rewrote a step, only a person may drop one', (t) => {
  const withSteps = (...more) => plan({ login: { steps: [feature('login').steps[0], ...more] } });
  const repo = diverged(t, withSteps('Ours gives 1'), withSteps('Theirs gives 2'));
  asAgent(repo, 'merge', 'side');
  assertBlocked(commit(repo, withSteps(), { env: AGENT }), /step 2 removed/);
  assertBlocked(commit(repo, withSteps('Ours gives 1'), { env: AGENT }), /from "Theirs gives 2"/);
  assertPassed(commit(repo, withSteps('Ours gives 1', 'Theirs gives 2'), { env: AGENT }));
});

test('a merge is no way to edit a list that only the other branch has, or to bring back an old one', (t) => {
  const repo = diverged(t, plan({}, [OURS]), { 'app/features.json': [THEIRS] });
  repo.git('merge', '--no-commit', 'side');
  const edited = { 'app/features.json': [feature('theirs', weaker('theirs'))] };
  assertBlocked(commit(repo, edited, { env: AGENT, args: ['-n', '-m', 'Merge'] }), /theirs: step 2 removed/);
  assertBlocked(
    commit(repo, { 'app/features.json': [THEIRS], ...plan() }, { env: AGENT }),
    /ours: feature removed/,
  );
});

test('restore in a merge undoes only what was slipped in', (t) => {
  const repo = diverged(t, plan({ export: weaker('export') }), WEAKENED);
  repo.git('merge', '--no-commit', 'side');
  const merged = { login: weaker('login'), export: weaker('export') };
  resolve(repo, plan({ ...merged, orders: { name: 'Slipped', passes: true } }));
  assertPassed(repo.specgate(['restore']));
  assert.deepEqual(
    JSON.parse(repo.read('features.json')),
    plan({ ...merged, orders: { passes: true } })['features.json'],
  );
  assertPassed(asAgent(repo, 'merge', '--continue'));
});

test("cherry-pick and rebase replay a commit's own change over other edits", (t) => {
  const repo = diverged(t, plan({ login: { dependencies: ['orders'] } }, [OURS]), {
    ...WEAKENED,
    'specgate.config.json': {},
  });
  assertPassed(asAgent(repo, 'cherry-pick', 'side'));
  repo.git('reset', '--hard', 'HEAD~');
  assertPassed(asAgent(repo, 'rebase', 'main', 'side'));
});

test('a fixup, a squash and a reword replay too', (t) => {
  const repo = guardedRepo(t)
    .record(WEAKENED, 'One')
    .record(plan({ login: weaker('login') }, [OURS]), 'fixup! One');
  repo.record(plan({}, [OURS]), 'squash! One').record(plan({}, [OURS, THEIRS]), 'Two');
  const env = { ...AGENT, GIT_EDITOR: 'true', GIT_SEQUENCE_EDITOR: "sed -i '4s/^pick/reword/'" };
  assertPassed(repo.run('git', ['rebase', '-i', '--autosquash', 'HEAD~4'], { env }));
  assert.equal(repo.git('rev-list', '--count', 'HEAD'), '3');
  assertBlocked(commit(repo, plan(), { env: AGENT }), /feature removed/);
});

for (const [command, ...args] of [
  ['cherry-pick', 'side'],
  ['rebase', 'main', 'side'],
]) {
  test(`an edit slipped into a ${command} is blocked, with the way on`, async (t) => {
    const repo = diverged(t, plan({}, [OURS]), plan({}, [THEIRS]));
    assertBlocked(asAgent(repo, command, ...args), /CONFLICT/);
    resolve(repo, plan({ login: weaker('login') }, [OURS, THEIRS]));
    assertBlocked(
      asAgent(repo, command, '--continue'),
      /login: step 2 removed/,
      new RegExp(`git ${command} --continue.*git ${command} --abort`),
    );
    await approve(repo);
    assertPassed(asAgent(repo, command, '--continue'));
    assert.equal(trailersOf(repo).length, 1);

    repo.git('checkout', '-q', '--detach', command === 'rebase' ? 'main' : 'main~');
    asAgent(repo, 'cherry-pick', command === 'rebase' ? 'side@{1}' : 'side');
    resolve(repo, plan({}, [OURS, THEIRS]));
    assertPassed(asAgent(repo, 'cherry-pick', '--continue'));
  });
}

test('a new commit in a stopped rebase is no replay', (t) => {
  const repo = guardedRepo(t).record(plan({}, [OURS]));
  repo.run('git', ['rebase', '-i', 'HEAD~'], { env: { GIT_SEQUENCE_EDITOR: 'sed -i 1s/^pick/edit/' } });
  assertBlocked(commit(repo, plan({ login: weaker('login') }, [OURS]), { env: AGENT }), /step 2 removed/);
});

test('reverting a guarded change needs approval, and the advice works', async (t) => {
  const repo = guardedRepo(t);
  await commitApproved(repo, WEAKENED);
  const revert = () =>
    assertBlocked(
      asAgent(repo, 'revert', '--no-edit', 'HEAD'),
      /step 2 added/,
      /"git commit"/,
      /git reset --merge/,
    );
  revert();
  repo.git('reset', '--merge');
  assert.equal(repo.git('status', '--porcelain'), '');
  revert();
  await approve(repo);
  assertPassed(asAgent(repo, 'commit'));
  assert.match(repo.git('log', '-1', '--format=%B'), /^Revert "Work"[\s\S]+Spec-Approved/);
});

test('the advice for a blocked revert of several commits finishes them all, or takes them all back', async (t) => {
  const repo = guardedRepo(t)
    .record({ 'a.js': '1' })
    .record(plan({ login: weaker('login') }))
    .record({ 'b.js': '1' });
  const start = repo.git('rev-parse', 'HEAD');
  const advice = () => {
    const { output } = repo.run('git', ['revert', '--no-edit', 'HEAD', 'HEAD~1', 'HEAD~2']);
    return /go on with "(.+?)". To give it up, run "(.+?)"/.exec(output);
  };
  const follow = (line) => assertPassed(repo.run('sh', ['-c', line], { env: { GIT_EDITOR: 'true' } }));
  follow(advice()[2]);
  assert.equal(repo.git('rev-parse', 'HEAD'), start);
  const [, resume] = advice();
  await approve(repo);
  follow(resume);
  assert.equal(repo.git('diff', `${start}~3`), '');
  assert.doesNotMatch(repo.git('status'), /in progress/);
});

test('a merge that drops the work of the other side is blocked, restored, or approved for CI too', async (t) => {
  const theirs = { ...plan({ login: { steps: ['Gives 1'] } }, [THEIRS]), 'app/features.json': [OURS] };
  const repo = diverged(t, plan({ orders: { passes: true } }), theirs);
  const dropAll = () => asAgent(repo, 'merge', '--no-verify', '-s', 'ours', 'side');
  assertBlocked(dropAll(), /theirs: feature removed/, /login: step/, /app\/features.json.*was deleted/);
  assertPassed(repo.specgate(['restore']));
  assertPassed(asAgent(repo, 'merge', '--continue'));
  assert.equal(repo.git('diff', '--numstat', 'side'), '1\t1\tfeatures.json');

  repo.git('reset', '--hard', 'HEAD~');
  dropAll();
  await approve(repo);
  assertPassed(asAgent(repo, 'merge', '--continue'));
  assert.ok(repo.check(['--range', 'side..HEAD']).ok);
  repo.git('-c', 'core.hooksPath=/dev/null', 'commit', '--amend', '-m', 'No trailer');
  assert.equal(repo.check(['--range', 'side..HEAD']).ok, false);
});

test('where both sides created the config, the two may be joined', (t) => {
  const config = (guard) => ({ 'specgate.config.json': { guard } });
  const repo = diverged(t, config({ mutableFields: ['notes'] }), config({ unknownAuthor: 'ask' }));
  asAgent(repo, 'merge', 'side');
  assertBlocked(commit(repo, config({ mutableFields: ['notes'] }), { env: AGENT }), /unknownAuthor/);
  assertPassed(commit(repo, config({ mutableFields: ['notes'], unknownAuthor: 'ask' }), { env: AGENT }));
});

test('an amend and a fixup keep the trailers of what they replace, and the next commit gets none', async (t) => {
  const repo = guardedRepo(t);
  await commitApproved(repo, WEAKENED);
  const [trailer] = trailersOf(repo);
  const rewrite = { GIT_EDITOR: 'echo Rewritten >' };
  for (const [files, args, env] of [
    [{}, ['--amend', '-m', 'One']],
    [{ 'a.js': '1' }, ['--amend', '--no-verify', '-m', 'One']],
    [{ 'a.js': '2' }, ['--amend'], rewrite],
  ]) {
    assertPassed(commit(repo, files, { args, env: { ...AGENT, ...env } }));
    assert.deepEqual(trailersOf(repo), [trailer]);
  }
  const date = repo.git('log', '-1', '--format=@%ad', '--date=raw');
  assertPassed(commit(repo, { 'a.js': '3' }, { args: ['--fixup=HEAD'], env: { GIT_AUTHOR_DATE: date } }));
  assert.deepEqual(trailersOf(repo), []);
  await commitApproved(repo, plan({ login: weaker('login') }, [OURS]), { args: ['--fixup=HEAD~'] });
  assertPassed(commit(repo, { 'a.js': '4' }, { args: ['--fixup=HEAD~2'] }));
  assertPassed(asAgent(repo, 'rebase', '-i', '--autosquash', 'HEAD~4'));
  assert.equal(repo.git('rev-list', '--count', 'HEAD'), '2');
  assert.equal(trailersOf(repo).length, 2);
  assert.ok(repo.check(['--range', 'HEAD~..HEAD']).ok);
});
