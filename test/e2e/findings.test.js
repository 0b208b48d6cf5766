import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CHANGE,
  deltaOf,
  VALID_SPEC as MAIN_SPEC,
  requirement,
  specOf,
} from '../../src/formats/openspec/rules/examples.ts';
import { FOLDER, VALID_SPEC } from '../../src/formats/speckit/rules/examples.ts';
import { findingsOf, rulesOf, scratchFolder, scratchRepo } from '../support/repo.js';

const list = (count, fields = () => ({})) => ({
  'feature_list.json': Array.from({ length: count }, (_, index) => ({
    id: `f${index}`,
    steps: [`GET /${index} returns 200`, 'It works correctly'],
    passes: false,
    ...fields(index),
  })),
});

function guarded(t, files) {
  const repo = scratchRepo(t).record(files);
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  return repo.record();
}

function commit(repo, files) {
  repo.write(files).git('add', '-A');
  const { status, output } = repo.run('git', ['commit', '--quiet', '-m', 'Work']);
  assert.equal(status, 0, output);
  return output;
}

test('a flip shows one line for the old warnings', (t) => {
  const repo = guarded(t, list(40));
  const output = commit(
    repo,
    list(40, (index) => ({ passes: index === 3 })),
  );
  // The vague step of the feature that now passes has become a note.
  assert.match(
    output,
    /^Not shown: 39 warnings from before this change\. To see all, run: specgate check --all$/m,
  );
  assert.doesNotMatch(output, /vague-step/);
});

test('a commit shows the warning that it brings, though lines have moved', (t) => {
  const tasks = (text) => ({ [`${FOLDER}/tasks.md`]: text });
  const old = '- [x] T001 Create src/bell.c\n';
  const repo = guarded(t, { ...VALID_SPEC, ...tasks(old) });
  const output = commit(repo, tasks(`- [x] T000 Create src/lamp.c\n${old}`));
  assert.match(output, /tasks\.md:1:\d+: warning .*lamp\.c/);
  assert.match(output, /1 warning from before/);
  assert.doesNotMatch(output, /bell\.c/);
});

test('in a plan that others have followed, a missing file is a warning only at the commit that brings it', (t) => {
  const tasks = (text) => ({ [`${FOLDER}/tasks.md`]: text });
  const old = '- [x] T001 Create src/bell.c\n';
  const repo = guarded(t, {
    ...VALID_SPEC,
    ...tasks(old),
    'specs/009-door/spec.md': Object.values(VALID_SPEC)[0],
    'specs/009-door/tasks.md': '- [ ] T001 Hang the door\n',
  });
  const output = commit(repo, tasks(`${old}- [x] T002 Create src/lamp.c\n`));
  assert.match(output, /tasks\.md:2:\d+: warning .*lamp\.c/);
  assert.doesNotMatch(output, /bell\.c/);
  assert.deepEqual(rulesOf(repo.check(), 'warning'), []);
});

test('an uncited requirement in a Kiro spec warns when it comes, when the plan is finished, and on request', (t) => {
  const numbered = (id, verb) =>
    `### Requirement ${id}\n\n#### Acceptance Criteria\n\n1. THE Oven SHALL ${verb}\n\n`;
  const tasks = (first, second) => ({
    '.kiro/specs/oven/tasks.md': `- [${first}] 1. Wire\n  - _Requirements: 1.1_\n- [${second}] 2. Test\n`,
  });
  const repo = guarded(t, { '.kiro/specs/oven/requirements.md': numbered(1, 'ring') + numbered(2, 'stop') });
  const warning = /warning .*cites Requirement 2/i;
  assert.match(commit(repo, tasks(' ', ' ')), warning);
  assert.doesNotMatch(commit(repo, tasks('x', ' ')), warning);
  assert.match(commit(repo, tasks('x', 'x')), warning);
  assert.match(repo.specgate(['check']).stdout, /info .*though every task is ticked/);
  assert.equal(repo.specgate(['check', '--strict']).status, 1);
  repo.write({ 'specgate.config.json': { rules: { 'ears/uncovered': 'error' } } });
  assert.equal(repo.specgate(['check']).status, 1);
});

test('a statement that demands nothing is a note that fails --strict, as it does in OpenSpec', (t) => {
  for (const [statement, severity] of [
    ['See the timers spec.', 'info'],
    ['It SHOULD beep.', 'info'],
    ['It must beep.', 'warning'],
  ]) {
    const folder = scratchFolder(t, specOf(requirement('Alarm', statement)));
    assert.deepEqual(rulesOf(folder.check(), severity), ['openspec/no-keyword']);
    assert.equal(folder.specgate(['check', '--strict']).status, 1);
  }
});

test('a commit rechecks the specs that read what it changes, and the cache follows', (t) => {
  const modifying = (times) => deltaOf('MODIFIED', requirement('Alarm', `The oven SHALL beep ${times}.`));
  const repo = guarded(t, {
    ...VALID_SPEC,
    ...MAIN_SPEC,
    ...modifying('twice'),
    [`${FOLDER}/tasks.md`]: '- [x] T001 Create src/bell.c\n',
    'lib/bell.c': 'void ring(void) {}\n',
  });
  const rival = `${CHANGE.replace('add-alarm', 'a-chime')}/specs/timers/spec.md`;
  for (const [rule, path, before, after] of [
    ['speckit/missing-file', 'lib/bell.c', 'void ring(void) {}\n', null],
    ['speckit/duplicate-number', 'specs/001-bell/spec.md', null, Object.values(VALID_SPEC)[0]],
    ['openspec/overlapping-change', rival, null, Object.values(modifying('once'))[0]],
  ]) {
    assert.deepEqual(rulesOf(repo.check()), []);
    assert.ok(commit(repo, { [path]: after }).includes(`[${rule}]`), rule);
    assert.deepEqual(rulesOf(repo.check()), [rule]);
    repo.record({ [path]: before });
  }
});

test('text puts errors first, stays short, and says how to see the rest', (t) => {
  const folder = scratchFolder(
    t,
    list(40, (index) => (index === 39 ? { id: 'f0' } : {})),
  );
  const { stdout } = folder.specgate(['check']);
  assert.match(stdout.split('\n')[0], / error /);
  assert.equal(stdout.match(/: warning /g).length, 10);
  assert.match(
    stdout,
    /Not shown: 30 more \(30 features\/vague-step\)\. To see all, run: specgate check --all/,
  );
  assert.equal(folder.specgate(['check', '--all']).stdout.match(/: warning /g).length, 40);
});

test('the baseline lists each fault of one cause, so that a new one still blocks', (t) => {
  const untested = (count) => ({
    'features.json': list(count, () => ({ steps: ['GET / returns 200'] }))['feature_list.json'],
  });
  const folder = scratchFolder(t, untested(5));
  assert.deepEqual(
    findingsOf(folder.check(), 'error').map(({ covers }) => covers.length),
    [5],
  );
  assert.equal(folder.specgate(['baseline']).status, 0);
  const { entries } = JSON.parse(folder.read('specgate.baseline.json'));
  assert.deepEqual(
    entries.map(({ subject }) => subject),
    ['f0', 'f1', 'f2', 'f3', 'f4'],
  );
  assert.equal(folder.check().ok, true);
  assert.deepEqual(
    findingsOf(folder.write(untested(6)).check(), 'error').map(({ subject }) => subject),
    ['f5'],
  );
});
