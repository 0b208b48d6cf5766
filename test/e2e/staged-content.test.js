import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contents, HUSKY, init, installedRepo, requirements, SPEC } from '../support/install.js';
import { scratchRepo } from '../support/repo.js';

const [GOOD, BAD] = [requirements('SHALL', 'open a session'), requirements('should')];
const TASKS = { '.specs/login/tasks.md': '# Tasks\n\n- [ ] 1. Build the form\n  - _Requirements: 1.1_\n' };

function assertBlocked(repo, args = [], { cwd = '', file = SPEC } = {}) {
  const state = () => [
    contents(repo, cwd),
    ...[
      ['ls-files', '-s'],
      ['log', '--all'],
      ['stash', 'list'],
    ].map((each) => repo.run('git', each, { cwd }).stdout),
  ];
  const before = state();
  const result = repo.run('git', ['commit', '-m', 'Change', ...args], { cwd });
  assert.notEqual(result.status, 0, result.output);
  assert.ok(result.output.includes(`${file}:`), result.output);
  assert.deepEqual(state(), before);
}

function stage(repo, files) {
  repo.write(files).git('add', '--', ...Object.keys(files));
  return repo;
}

const commit = (repo, ...args) => repo.git('commit', '-m', 'Change', ...args);

const CASES = {
  plain(repo) {
    assertBlocked(stage(repo, { [SPEC]: BAD }));
    commit(stage(repo, { [SPEC]: GOOD }));
  },
  '-a'(repo) {
    assertBlocked(repo.write({ [SPEC]: BAD }), ['-a']);
    commit(stage(repo, { [SPEC]: BAD }).write({ [SPEC]: GOOD }), '-a');
  },
  '<path>'(repo) {
    assertBlocked(stage(repo, { [SPEC]: GOOD }).write({ [SPEC]: BAD }), [SPEC]);
    commit(stage(repo, { [SPEC]: BAD, 'src/a.txt': 'b' }), 'src/a.txt');
  },
  'partial staging'(repo) {
    assertBlocked(stage(repo, { [SPEC]: BAD }).write({ [SPEC]: GOOD }));
    commit(stage(repo, { [SPEC]: GOOD }).write({ [SPEC]: BAD }));
    assert.equal(repo.read(SPEC), BAD);
  },
  '--amend'(repo) {
    assertBlocked(stage(repo, { [SPEC]: BAD }), ['--amend']);
    commit(stage(repo, { [SPEC]: GOOD }), '--amend');
  },
  deletion(repo) {
    repo.git('rm', '--cached', SPEC);
    assertBlocked(repo, [], { file: 'tasks.md' });
    repo.git('rm', '-r', '.specs');
    commit(repo);
  },
  rename(repo) {
    repo.git('mv', SPEC, 'src/old.md');
    assertBlocked(repo, [], { file: 'tasks.md' });
    repo.git('mv', 'src/old.md', SPEC);
    repo.git('mv', '.specs/login', '.specs/sign-in');
    commit(repo);
    repo.record({ 'drafts/requirements.md': BAD }).git('mv', 'drafts', '.specs/draft');
    assertBlocked(repo, [], { file: '.specs/draft/requirements.md' });
  },
  'a linked worktree'(repo) {
    const cwd = '../linked';
    repo.git('worktree', 'add', '--quiet', cwd);
    assertBlocked(repo.write({ [`${cwd}/${SPEC}`]: BAD }), ['-a'], { cwd });
    stage(repo, { [SPEC]: BAD }).write({ [`${cwd}/${SPEC}`]: GOOD });
    repo.git('-C', `${cwd}/src`, 'commit', '-am', 'Change');
  },
  'a subdirectory'(repo) {
    assertBlocked(stage(repo, { [SPEC]: BAD }), [], { cwd: 'src' });
    repo.write({ [SPEC]: GOOD }).git('-C', 'src', 'commit', '-m', 'Change', `../${SPEC}`);
  },
  'odd paths'(repo) {
    for (const file of ['my app/.specs/büro 登录/requirements.md', `.specs/it's "a" $b/requirements.md`]) {
      assertBlocked(stage(repo, { [file]: BAD }), [], { file });
      commit(stage(repo, { [file]: GOOD }));
    }
  },
};

for (const [kind, files] of Object.entries({ 'plain hooks': {}, husky: HUSKY })) {
  for (const [name, run] of Object.entries(CASES)) {
    test(`${kind} judge what is staged: ${name}`, (t) => {
      run(
        installedRepo(t, { ...files, ...TASKS, [SPEC]: requirements(), 'src/a.txt': 'a' }),
        kind === 'husky',
      );
    });
  }
  test(`${kind} judge what is staged: the first commit`, (t) => {
    const repo = scratchRepo(t, files);
    init(repo);
    assertBlocked(stage(repo, { [SPEC]: BAD }));
    commit(stage(repo, { [SPEC]: GOOD }));
  });
}
