import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NOTES_AUTH, NOTES_FILES, NOTES_PASSWORD } from './notes-api.js';
import { PROJECT_ROOT, scratchRepo } from './repo.js';

export const TESTS = 'src/test/specgate';
export const SPEC = '.kiro/specs/library';

export function sample(name, file) {
  return readFileSync(join(PROJECT_ROOT, 'test', 'samples', name, file), 'utf8');
}

/** Each bug is one edit of the library's server: what to find, what to put there, and how it must be reported. */
export const BUGS = {
  'skipped auth': ["'GET /api/books': ['user'", "'GET /api/books': ['public'", 'P1 Security 1.3'],
  'a skipped role': ["['librarian', deleteBook]", "['user', deleteBook]", 'P1 Security 2.6'],
  'any password': [' && each.password === password', '', 'P1 Security 1.2'],
  'a skipped owner': ['reviewers.get(id) === user', 'true', 'P1 Security 4.5'],
  'a lost field': [
    'reviews.set(review.id, review)',
    'reviews.set(review.id, { ...review, comment: undefined })',
    'P1 Data integrity 4.1',
  ],
  'a lost update': ['books.set(id, changed);', '', 'P1 Data integrity 3.4'],
  "a delete that doesn't": ['books.delete(id);', '', 'P2 State 3.5'],
  'a wrong status': ['[201, book]', '[200, book]', 'P2 Behavioural 2.1'],
  'an ignored filter': ["query.get('genre') ?? genre", 'genre', 'P2 Behavioural 3.3'],
  'an accepted duplicate': ['demand(isNew,', 'demand(true,', 'P2 Boundary 2.4'],
  'an off-by-one limit': ['title.length <= 80', 'title.length <= 81', 'P3 Boundary 2.3'],
  'a wrong message': ["'Title is required'", "'Bad title'", 'P3 Behavioural 2.2'],
};

export function serverWith(...bugs) {
  return bugs.reduce(
    (code, bug) => {
      const [right, wrong] = BUGS[bug];
      assert.ok(code.includes(right), bug);
      return code.replace(right, wrong);
    },
    sample('library', 'server.mjs'),
  );
}

export function configWith(verify) {
  return { 'specgate.config.json': { verify: { start: 'node server.mjs', framework: 'node', ...verify } } };
}

export function libraryRepo(t, { bugs = [], verify } = {}) {
  return scratchRepo(t, {
    [`${SPEC}/requirements.md`]: sample('library', 'needs.md'),
    [`${SPEC}/design.md`]: sample('library', 'api.md'),
    'server.mjs': serverWith(...bugs),
    ...configWith(verify),
  });
}

export function notesRepo(t, verify) {
  const repo = scratchRepo(t, {
    ...NOTES_FILES,
    ...configWith({ tech: 'openapi.json', auth: NOTES_AUTH, ...verify }),
  });
  Object.assign(repo.env, { NOTES_PASSWORD });
  return repo;
}

/** Seeds a bug in the notes service. */
export const withBug = (repo, right, wrong) =>
  repo.write({ 'server.mjs': NOTES_FILES['server.mjs'].replace(right, wrong) });

/** The JSON report of a `verify` that reached a verdict, with what it told the user. */
export function verify(repo, args = []) {
  const { status, stdout, stderr, output } = repo.specgate(['verify', ...args, '--format', 'json']);
  assert.ok(status === 0 || status === 1, output);
  const report = JSON.parse(stdout);
  assert.equal(status, report.ok ? 0 : 1);
  return { ...report, stderr };
}

/** What a `verify` that could not check said. */
export function refusal(repo, args = []) {
  const { status, stderr, output } = repo.specgate(['verify', ...args]);
  assert.equal(status, 2, output);
  assert.doesNotMatch(stderr, /crashed/);
  return stderr;
}
