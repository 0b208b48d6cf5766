import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { describe, test } from 'node:test';
import { commitKey } from '../../src/state/foreseen.ts';
import {
  DONE,
  LOCKS,
  ovenSpec,
  ovenTasks,
  REQUIREMENTS,
  RINGS,
  untilJudged,
  watchedOven,
} from '../support/foreseen.js';
import { AGENT, assertBlocked, assertPassed, commit, plan, WEAKENED } from '../support/guard.js';

const BEEPS = 'WHEN a key is pressed THE Oven SHALL beep';
const EXTENDED = ovenSpec(RINGS, LOCKS, BEEPS);

async function save({ repo, watch }, files) {
  repo.write(files);
  await watch.next();
}

async function stage(repo, files, staging) {
  repo.write(files).git('add', '-A');
  await untilJudged(repo, staging);
}

describe('a commit that the daemon has passed starts no Node', () => {
  for (const format of ['sha1', 'sha256']) {
    test(`right after the report on a save, under ${format}`, async (t) => {
      const oven = await watchedOven(t, {}, [`--object-format=${format}`]);
      await save(oven, EXTENDED);
      assertPassed(commit(oven.repo, {}, { env: AGENT }));
      assert.equal(oven.nodeStarts(), 0);
    });
  }

  test('with other files, with packed refs, on a detached HEAD, and with commit -a', async (t) => {
    const { repo, nodeStarts } = await watchedOven(t);
    repo.git('pack-refs', '--all');
    // Staged in another index, so that the daemon has only the working tree to go by.
    const untilForeseen = async (option, staging) => {
      repo.env.GIT_INDEX_FILE = repo.path('.git/other-index');
      repo.git('read-tree', 'HEAD');
      repo.git('add', option);
      await untilJudged(repo, staging);
      delete repo.env.GIT_INDEX_FILE;
    };
    repo.write({ ...EXTENDED, 'src/app.js': '1', 'src/née.js': '2' });
    await untilForeseen('-A', 'all');
    assertPassed(commit(repo, {}));
    repo.git('checkout', '--quiet', '--detach');
    repo.write({ 'scratch.txt': 'x', ...ovenSpec(RINGS, LOCKS, `${BEEPS} twice`), 'src/app.js': '3' });
    await untilForeseen('-u', 'tracked');
    assertPassed(repo.run('git', ['commit', '-am', 'Work']));
    assert.equal(nodeStarts(), 0);
  });

  test('when git changes the line ends, once it is staged', async (t) => {
    const { repo, nodeStarts } = await watchedOven(t, { '.gitattributes': '*.md text\n' });
    await stage(repo, { [REQUIREMENTS]: EXTENDED[REQUIREMENTS].replaceAll('\n', '\r\n') }, 'staged');
    assertPassed(commit(repo, {}));
    assert.equal(nodeStarts(), 0);
  });

  test('and counts the old warnings as the hook does', async (t) => {
    const config = { 'specgate.config.json': { rules: { 'ears/modal': 'warning' } } };
    const loose = 'WHEN the door opens THE Oven should stop';
    const oven = await watchedOven(t, { ...config, ...ovenSpec(RINGS, LOCKS, loose) });
    await stage(oven.repo, ovenSpec(RINGS, LOCKS, loose, BEEPS));
    const expected = oven.repo.specgate(['hook', 'pre-commit']).stderr;
    assert.match(expected, /warnings? from before this change/);
    assert.equal(commit(oven.repo, {}).stderr, expected);
    assert.equal(oven.nodeStarts(), 0);
  });
});

describe('the hook judges for itself', () => {
  test('an error, a narrowed goal, an edited list and a flip', async (t) => {
    const { repo, nodeStarts } = await watchedOven(t, { 'tests/login.test.js': 'throw new Error("no");\n' });
    for (const [files, message] of [
      [ovenSpec(RINGS, LOCKS, 'WHEN a key is pressed THE Oven beeps'), /error/],
      [ovenTasks(DONE), /need a person's approval/],
      [WEAKENED, /need a person's approval/],
      [plan({ login: { passes: true } }), /login/],
    ]) {
      await stage(repo, files);
      assertBlocked(commit(repo, {}, { env: AGENT }), message);
      assert.equal(nodeStarts(), 1);
      repo.git('reset', '--quiet', '--hard');
    }
  });

  test('other content, another HEAD, another build, and a cherry-pick', async (t) => {
    const { repo, watch, nodeStarts } = await watchedOven(t);
    await save({ repo, watch }, EXTENDED);
    await watch.kill();
    const startsFor = (files = {}) => {
      repo.write(files).git('add', '-A');
      repo.run('sh', ['.git/hooks/pre-commit']);
      return nodeStarts();
    };
    assert.equal(startsFor(), 0);
    assert.equal(startsFor(ovenSpec(RINGS, LOCKS, `${BEEPS} twice`)), 1);
    assert.equal(startsFor({ ...EXTENDED, 'z.txt': 'more' }), 1);
    assert.equal(startsFor({ 'z.txt': null }), 0);
    assert.equal(startsFor({ '.git/CHERRY_PICK_HEAD': `${repo.git('rev-parse', 'HEAD')}\n` }), 1);
    const pass = repo.read('.git/specgate/foreseen/saved');
    repo.write({ '.git/CHERRY_PICK_HEAD': null, '.git/specgate/foreseen': null });
    assert.equal(startsFor({ '.git/specgate/foreseen/saved': `x${pass.slice(1)}` }), 1);
    assert.equal(startsFor({ '.git/specgate/foreseen/saved': pass.replace(/passes\n.*/s, '') }), 1);
    assert.equal(startsFor({ '.git/specgate/foreseen/saved': pass }), 0);
    repo.git('update-ref', 'HEAD', repo.git('commit-tree', '-p', 'HEAD', '-m', 'Empty', 'HEAD^{tree}'));
    assert.equal(startsFor(), 1);
  });

  test('a commit that puts a spec behind a link, which it must note', async (t) => {
    const { repo, nodeStarts } = await watchedOven(t);
    repo.write({ 'notes/timer.txt': EXTENDED[REQUIREMENTS], '.kiro/specs/timer/design.md': '# Design\n' });
    symlinkSync('../../../notes/timer.txt', repo.path('.kiro/specs/timer/requirements.md'));
    await stage(repo, {}, 'staged');
    assertPassed(commit(repo, {}));
    assert.equal(nodeStarts(), 1);
    assertBlocked(
      commit(repo, {
        'notes/timer.txt': ovenSpec(RINGS, LOCKS, 'WHEN it rings THE Oven stops')[REQUIREMENTS],
      }),
    );
  });

  test('a path that could pass for two changes', () => {
    const after = { mode: '100644', id: 'a'.repeat(40) };
    assert.equal(commitKey('b'.repeat(40), [{ path: 'a\n:000000 100644', after }]), undefined);
  });
});
