import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { test } from 'node:test';
import { application, FILLED, PENDING, UNFILLED } from '../support/applications.js';
import { Watch } from '../support/daemon.js';
import { findingsOf, rulesOf, scratchFolder, scratchRepo } from '../support/repo.js';

const GOOD = '2026-03-02-Tidewater-Engineer';
const DRAFT = '2026-03-09-Draft';
const both = (t, more = {}) =>
  scratchRepo(t, { ...application(GOOD), ...application(DRAFT, UNFILLED), ...more });
const pathsOf = (report) => report.specs.map((spec) => spec.path);
const adviceOf = (report) => findingsOf(report).find((finding) => finding.rule === 'document/unpopulated');

function assertOffersOthers(result, status, message) {
  assert.equal(result.status, status, result.output);
  assert.match(result.output, message);
  assert.ok(result.stderr.includes(`Available:\n  ${PENDING}/${GOOD}\n`), result.stderr);
  assert.ok(result.stderr.includes(`Example: specgate check ${GOOD}`));
}

test('an application is found from inside its folder, by name and by path', (t) => {
  const repo = both(t);
  const folder = `${PENDING}/${GOOD}`;
  assert.deepEqual(pathsOf(repo.check([], { cwd: folder })), [folder]);
  for (const target of [GOOD, folder, `${folder}/`, `${folder}/application.md`, repo.path(folder)]) {
    assert.deepEqual(pathsOf(repo.check([target])), [folder], target);
  }
  assert.deepEqual(pathsOf(scratchFolder(t, application(GOOD)).check([], { cwd: folder })), [folder]);
});

test('a wrong place is named, with the applications that exist', (t) => {
  const repo = both(t, { 'notes/todo.txt': 'call', 'applications/sent/old/application.md': FILLED });
  assertOffersOthers(repo.specgate(['check', '.'], { cwd: 'notes' }), 2, /Found no application in "notes"/);
  assertOffersOthers(repo.specgate(['check'], { cwd: 'applications/sent/old' }), 2, /is in the wrong place/);
  assert.equal(repo.check([], { cwd: 'notes' }).specs.length, 2);
});

test('an unknown name gets a suggestion', (t) => {
  const repo = both(t);
  assertOffersOthers(repo.specgate(['check', 'Nowhere']), 2, /Application not found: Nowhere/);
  assertOffersOthers(repo.specgate(['check', '2026-03-09-Drft']), 2, /Did you mean "2026-03-09-Draft"/);
});

test('an empty applications folder says how to start one', (t) => {
  const repo = scratchRepo(t);
  mkdirSync(repo.path(PENDING), { recursive: true });
  for (const [args, status] of [
    [[], 0],
    [[PENDING], 2],
    [['Acme'], 2],
  ]) {
    const result = repo.specgate(['check', ...args]);
    assert.equal(result.status, status);
    assert.match(
      result.stderr,
      /no application in applications\/pending\/ yet\.\nExample: specgate new application/,
    );
  }
});

test('a missing or unreadable application.md has its own message', (t) => {
  const repo = both(t, {
    [`${PENDING}/lost/input/posting.txt`]: 'Wanted',
    ...application('zip', Buffer.from('PK\x03\x04\0\0')),
  });
  mkdirSync(repo.path(`${PENDING}/bare`));
  const missing = (name) =>
    new RegExp(`No application.md found in ${PENDING}/${name}. This may not be a valid`);
  assertOffersOthers(repo.specgate(['check', 'bare']), 2, missing('bare'));
  assertOffersOthers(repo.specgate(['check'], { cwd: `${PENDING}/bare` }), 2, missing('bare'));
  assertOffersOthers(repo.specgate(['check', 'lost']), 1, missing('lost'));
  assertOffersOthers(repo.specgate(['check', 'zip']), 1, /Found binary data/);
});

test('a complete application passes without input/, and its real brackets are allowed', (t) => {
  const result = both(t).specgate(['check', GOOD, '--format', 'markdown', '--strict']);
  assert.equal(result.status, 0);
  assert.match(result.stdout, /^# ✅ Application Validation: PASSED\n\n## Summary\n/);
  assert.match(
    result.stdout,
    /Organization Name:\*\* Tidewater Labs .*\n.*Job Title:\*\* Platform Engineer\n.*Location:\*\* Bremen/,
  );
  assert.match(result.stdout, /\*\*Next step:\*\* Write/);
  assert.doesNotMatch(result.stdout, /populate/);
});

test('an incomplete application fails with checkboxes by section, quoting each placeholder', (t) => {
  const { status, stdout } = both(t).specgate(['check', DRAFT, '--format', 'markdown']);
  assert.equal(status, 1);
  assert.match(stdout, /^# ❌ Application Validation: FAILED\n\n.*\n\n\*\*Issues found:\*\*/);
  assert.match(
    stdout,
    /## Organization Information\n\n- \[ \] Organization Name: .*"\\\[Organization name\\\]"/,
  );
  assert.match(stdout, /## Job Information\n\n- \[ \] Job Title: .*"To be filled"/);
  assert.match(stdout, /## Job Description Summary\n\n- \[ \] Section: .* only placeholders/);
  assert.match(stdout, /> ⚠️ .*input\/ is empty\. Add the job posting/);
});

test('missing sections are each reported', (t) => {
  const report = scratchRepo(
    t,
    application('a', '# Notes\n\n## job information\n\nJob Title: Pilot\n'),
  ).check();
  assert.deepEqual(
    findingsOf(report, 'error').map(({ rule, subject }) => [rule, subject]),
    [
      ['document/missing-section', 'Organization Information'],
      ['document/missing-section', 'Job Description Summary'],
    ],
  );
});

test('the advice follows input/, even where git ignores it, but the staged verdict does not', (t) => {
  const input = `${PENDING}/${DRAFT}/input`;
  const repo = both(t, { '.gitignore': 'input/\n', [`${input}/.gitkeep`]: '' });
  repo.git('add', '-A');
  const staged = () => findingsOf(repo.check(['--staged']));
  const before = staged();
  assert.match(adviceOf(repo.check([DRAFT])).fix, /^Add the job posting/);

  repo.write({ [`${input}/posting.pdf`]: 'Wanted' });
  assert.match(adviceOf(repo.check([DRAFT])).fix, /^Run \/populate-application/);
  assert.deepEqual(staged(), before);
  repo.git('add', '--force', input);
  assert.match(adviceOf(repo.check(['--staged'])).fix, /^Run \/populate-application/);
});

test('what "new" writes is checked, and fails until it is filled in', (t) => {
  const templates = {
    adr: { path: 'docs/adr/[0-9]*.md', requiredSections: ['Context'], requiredFields: [{ name: 'Status' }] },
  };
  const repo = scratchRepo(t, { 'specgate.config.json': { templates } });
  for (const args of [['application', 'acme'], ['adr', '0001-queue'], ['features']]) {
    assert.equal(repo.specgate(['new', ...args]).status, 0);
  }
  assert.deepEqual(rulesOf(repo.check(['acme']), 'error'), [
    'document/unfilled-field',
    'document/unfilled-field',
    'document/empty-section',
  ]);
  assert.deepEqual(rulesOf(repo.check(['0001-queue'])), [
    'document/unfilled-field',
    'document/empty-section',
  ]);
  assert.ok(rulesOf(repo.check(['features.json']), 'error').includes('features/placeholder'));
  assert.match(repo.specgate(['new', 'adr', 'queue']).stderr, /gives no path that fits/);

  const file = `${PENDING}/acme/application.md`;
  repo.write({ [file]: repo.read(file).replaceAll('[To be filled]', 'Acme') });
  assert.deepEqual(rulesOf(repo.check(['acme'])), []);
});

test('an incomplete application blocks a commit, and turns green in the daemon once it is filled in', async (t) => {
  const repo = scratchRepo(t).record({ '.gitignore': 'input/\n' });
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  repo.write({ ...application(DRAFT, UNFILLED), [`${PENDING}/${DRAFT}/input/posting.txt`]: 'Wanted' });
  const watch = new Watch(t, repo);
  assert.equal((await watch.next()).ok, false);
  const commit = () => {
    repo.git('add', '-A');
    return repo.run('git', ['commit', '-m', 'Apply']);
  };

  const blocked = commit();
  assert.equal(blocked.status, 1);
  assert.match(blocked.output, /"\[Organization name\]" in "Organization Name"/);
  repo.write(application(DRAFT));
  await watch.next(({ ok, specs }) => ok && specs.length === 1);
  assert.equal(commit().status, 0);
  assert.equal(repo.git('log', '-1', '--format=%s'), 'Apply');
});

test("the hook sees the documents of the config's templates", (t) => {
  const templates = { adr: { path: 'docs/adr/*.md', requiredSections: ['Context'] } };
  const repo = scratchRepo(t).record({ 'specgate.config.json': { templates } });
  assert.equal(repo.specgate(['init', '--yes']).status, 0);
  // After one commit the hook passes over unrelated paths without reading the config.
  repo.write({ 'notes.txt': 'unrelated' }).git('add', '-A');
  repo.git('commit', '-m', 'Note');
  repo.write({ 'docs/adr/1.md': '## Context\nTBD\n' }).git('add', '-A');
  const blocked = repo.run('git', ['commit', '-m', 'Decide']);
  assert.equal(blocked.status, 1);
  assert.match(blocked.output, /document\/empty-section/);
});
