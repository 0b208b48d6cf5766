import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { node } from '../../src/verify/emit/javascript.ts';
import { planOf } from '../support/plan.js';
import { sample } from '../support/verify.js';

const LIBRARY = sample('library', 'api.md');

const LINKS = {
  'WHEN a librarian adds a new book THE System SHALL return 201 and the created book': [
    'POST /api/books stores valid input',
  ],
  'WHEN POST /api/books is called with a valid body THEN the API SHALL create the book': [
    'POST /api/books stores valid input',
  ],
  'The system shall allow members to view a review.': ['GET /api/reviews/{id} returns the review'],
  'As a librarian, I want to remove a book': ['DELETE /api/books/{id} removes the book'],
  'WHEN a book is created without copies THE System SHALL use 1': ['POST /api/books defaults copies'],
  'IF the genre of a new book is not one of the known genres THEN THE System SHALL reject it': [
    'POST /api/books rejects an invalid genre',
  ],
  'WHEN a review is submitted THE System SHALL require a comment of at most 200 characters': [
    'POST /api/reviews accepts comment of 200 characters',
    'POST /api/reviews rejects comment of 201 characters',
  ],
  'WHEN a review is created THE System SHALL require authentication': [
    'POST /api/reviews refuses a caller without credentials',
  ],
  'WHEN a member tries to delete a book THE System SHALL respond with 403': [
    'DELETE /api/books/{id} refuses a caller without the role',
  ],
  'WHEN login credentials are invalid THE System SHALL return a 401 error': [
    'POST /api/auth/login rejects a wrong password',
  ],
  'IF a requested review is not found THEN THE System SHALL return 404': [
    'GET /api/reviews/{id} reports an unknown review',
  ],
  // No test proves any of these, though each names a thing and an action that some test has.
  'WHEN a review is submitted THE System SHALL reject a comment longer than 500 characters': [],
  'IF a book is created without a title THEN THE System SHALL respond with 422': [],
  'IF a book is created without a title THEN THE System SHALL respond with "Name the book"': [],
  'WHEN books are listed THE System SHALL sort them by title': [],
  'WHEN a book is created THE System SHALL notify the members': [],
  'WHEN a book is created THE System SHALL set its genre to fiction': [],
  'WHEN a token is expired THE System SHALL return 401': [],
  'WHEN books are listed THE System SHALL NOT require authentication': [],
  'IF validation fails THEN THE System SHALL roll back the changes': [],
  'WHEN a book is deleted THE System SHALL move its cover to the archive bucket': [],
};

for (const [criterion, titles] of Object.entries(LINKS)) {
  test(`links: ${criterion}`, async () => {
    const { tests } = await planOf(LIBRARY, criterion);
    assert.deepEqual(
      tests.filter(({ requirements }) => requirements.length > 0).map(({ title }) => title),
      titles,
    );
  });
}

const notes = (body, more = '') =>
  `### POST /notes\n\n**Request Body:**\n\n\`\`\`json\n${body}\n\`\`\`\n\n**Response (201):** {"id": 1, "text": "Hi"}\n\n${more}`;

const UNSUPPORTED = [
  ['### POST /notes\n\nCreates a note.', /no JSON request body/],
  [notes('{"due": "string (required, YYYY-MM-DD)"}'), /no valid value for "due"/],
  [notes('{"currency": "string (required)"}'), /no valid value for "currency"/],
  [notes('{"folderId": 7}'), /"folderId" refers to something that no endpoint creates/],
  [
    '### GET /notes (admin only)\n\n## Auth\n\nSend `Authorization: Bearer <token>`.',
    /no credentials with the role admin/,
  ],
  [
    '### DELETE /notes/{id}\n\n## Seed data\n\n### Notes\n\n| Id |\n|---|\n| 1 |',
    /only what they have created/,
  ],
  ['### DELETE /notes\n\n- 204: all are gone', /other tests rely on/],
];

for (const [design, reason] of UNSUPPORTED) {
  test(`the happy path is left out: ${reason.source}`, async () => {
    const { tests, skips } = await planOf(design);
    assert.match(skips[0].reason, reason);
    assert.deepEqual(
      tests.filter(({ claims }) => claims.some(({ situation }) => situation === 'success')),
      [],
    );
  });
}

test('a status or message is expected only where the design or a criterion states it', async () => {
  const design = notes('{"text": "string (required)"}');
  const title = 'POST /notes rejects a missing text';
  assert.match((await planOf(design)).codeOf(title), /expectStatusBetween\("input", 400, 422\);\n {2}}/);
  const stated = await planOf(
    design,
    'IF a note has no text THEN THE System SHALL answer 422 with the message "Say something"',
  );
  assert.match(
    stated.codeOf(title),
    /expectStatus\("input", 422\);\n.*expectText\("message", "Say something"\)/,
  );
});

test('bodies that the design gives by pointing at another are used', async () => {
  const more =
    '### GET /notes/{id}\n\n**Response (200):** the note\n\n### PUT /notes/{id}\n\n**Request Body:** same as `POST /notes`';
  const { codeOf } = await planOf(notes('{"text": "Buy milk"}', more));
  assert.match(
    codeOf('PUT /notes/{id} saves changes'),
    /stored\.expectField\("data", "\/text", "Buy milk two"\)/,
  );
});

test('a table of logins serves under any heading', async () => {
  const design = LIBRARY.replace('## Seed Data', '## People').replace('| Email |', '| Login |');
  assert.deepEqual((await planOf(design)).skips, []);
});

test('without seed data, a test registers its own user', async () => {
  const design = sample('boards', 'api.md').replace(/## 4\..*/s, '');
  const code = (await planOf(design)).codeOf('POST /v2/projects stores valid input');
  assert.match(
    code,
    /accounts\/register", null, { username: unique\(.*username: registered\.sent\("\/username"\)/s,
  );
});

test('a pattern that backtracks, and references in a circle, end in a skip', async () => {
  const slow = `| Field | Type | Required | Rules | Example |\n|---|---|---|---|---|\n| text | string | yes | ^(a+)+$ | ${'a'.repeat(60)}! |`;
  assert.match(
    (await planOf(`### POST /notes\n\n**Request Body:**\n\n${slow}`)).skips[0].reason,
    /no valid value/,
  );
  const circle = notes('{"tagId": 1}') + notes('{"noteId": 1}').replace('/notes', '/tags');
  assert.match((await planOf(circle)).skips[0].reason, /in a circle/);
});

test('any part of a design gives tests that parse and use only replies that they have', async () => {
  const blocks = [LIBRARY, sample('boards', 'api.md')].flatMap((design) => design.split('\n\n'));
  const property = fc.asyncProperty(fc.subarray(blocks, { minLength: 80 }), async (kept) => {
    for (const suite of (await planOf(kept.join('\n\n'))).suites) {
      new Function(node.suite(suite).join('\n'));
      for (const { steps } of suite.tests) {
        const known = new Set();
        for (const step of steps) {
          if (step.kind === 'request') known.add(step.reply);
          for (const [, reply] of JSON.stringify(step).matchAll(/"reply":"(\w+)"/g))
            assert.ok(known.has(reply), reply);
        }
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});
