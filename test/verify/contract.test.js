import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Redactor } from '../../src/verify/callers/redact.ts';
import { Validator } from '../../src/verify/contract/validator.ts';
import { departuresOf } from '../../src/verify/run/conformance.ts';
import { isConclusive } from '../../src/verify/run/diagnose.ts';
import { answer, contractOf, object, openApi } from '../support/plan.js';

const text = { type: 'string' };
const reading = (schema, more) => openApi({ '/a': { get: { responses: { 200: answer(schema) } } } }, more);

async function departures(files, body, status = 200) {
  const contract = await contractOf(files);
  const received = { status, headers: {}, body: Buffer.from(JSON.stringify(body)) };
  const found = departuresOf(contract, new Validator(contract, 'reply'), contract.operations[0], received);
  return found.map(({ expected, isDoubt }) => expected.replace(' in a 200 reply', '') + (isDoubt ? '?' : ''));
}

test('a reply is held against its whole schema, in either dialect', async () => {
  const pet = { $ref: '#/components/schemas/Pet' };
  const schemas = {
    Pet: object({
      id: { ...text, readOnly: true },
      pin: { ...text, writeOnly: true },
      mate: { allOf: [pet], nullable: true },
    }),
  };
  const files = { 'api.json': reading({ type: 'array', items: pet }, { components: { schemas } }) };
  assert.deepEqual(await departures(files, [{ id: 'a', mate: { id: 'b', mate: null } }]), []);
  assert.deepEqual(await departures(files, [{ id: 7, mate: { mate: null } }]), [
    '/*/id to be string',
    '/*/mate/id',
  ]);
  assert.deepEqual(await departures(files, [{ id: 'a', mate: null, pin: '1' }]), ['no /*/pin']);
  assert.deepEqual(await departures(files, [{ id: 'a', mate: null, password: 'x' }]), [
    'no /*/password in the reply',
  ]);
  assert.deepEqual(await departures(files, 'Oops', 503), ['no server error']);
});

test('a field that a design only shows may be absent, but may not have another type', async () => {
  const files = { 'design.md': '### GET /a\n\n**Response (200):** `{ "id": 1, "note": "x" }`\n' };
  assert.deepEqual(await departures(files, { id: '1' }), ['/id to be number or null', '/note?']);
});

test("references to the project's other files are followed, and no others", async () => {
  const files = (target) => ({
    'docs/api.json': reading({ $ref: `${target}#/Pet` }),
    'pet.yaml': 'Pet: { type: string }',
  });
  assert.deepEqual(await departures(files('../pet.yaml'), 7), ['the body to be string']);
  assert.deepEqual((await contractOf(files('../pet.yaml'))).parts, ['pet.yaml']);
  for (const target of ['../../pet.yaml', 'none.yaml', 'https://example.invalid/pet.yaml'])
    await assert.rejects(contractOf(files(target)), /docs\/api\.json: a reference cannot be followed/);
});

test('Swagger 2 is read as OpenAPI 3', async () => {
  const get = { responses: { 200: { description: 'OK', schema: { $ref: '#/definitions/Pet' } } } };
  const files = {
    'api.json': {
      swagger: '2.0',
      basePath: '/v1',
      paths: { '/a': { get } },
      definitions: { Pet: object({ id: text }) },
    },
  };
  assert.equal((await contractOf(files)).operations[0].path, '/v1/a');
  assert.deepEqual(await departures(files, {}), ['/id']);
});

test('a file that is no contract is refused, with its line', async () => {
  const cases = [
    ['paths:\n  - a\n b', /api\.yaml:3: /],
    ['name: a', /api\.yaml:1: Found no "openapi" version/],
    ['openapi: 3.1.0\npaths:\n  /a:\n    $ref: "#/none"', /api\.yaml:4: "#\/none" leads to nothing/],
    ['openapi: 3.1.0\npaths: &a\n  /a: *a', /api\.yaml:1: /],
  ];
  for (const [written, message] of cases) await assert.rejects(contractOf({ 'api.yaml': written }), message);
});

test('a refusal is a violation only where nothing but the service can be its cause', () => {
  const cases = [
    ['behaviour', 201, 400, false],
    ['behaviour', 200, 403, false],
    ['behaviour', 200, 404, true],
    ['attempt', 200, 404, false],
    ['attempt', 201, 200, true],
    ['setup', 200, 404, false],
    ['setup', 200, 500, true],
    ['limit', 201, 400, true],
    ['input', 400, 422, true],
    ['input', 400, 429, false],
    ['security', 401, 200, true],
  ];
  for (const [concern, expected, actual, isViolation] of cases) {
    const failure = { concern, expected: `status ${expected}`, actual: `status ${actual}` };
    assert.equal(isConclusive(failure, true), isViolation, JSON.stringify(failure));
  }
  assert.equal(
    isConclusive({ concern: 'limit', expected: 'status 201', actual: 'status 400' }, false),
    false,
  );
});

test('a secret is hidden however it is spelled, and even if it is cut off', () => {
  const redactor = new Redactor({ PW: 'open "sesame" now', KEY: 'Bearer k-12345' });
  const texts = [
    'open%20%22sesame%22%20now',
    '{"a":"open \\"sesame\\" now"}',
    'it was open "ses',
    'k-12345',
    '{"token":"sesame',
  ];
  for (const each of texts) assert.doesNotMatch(redactor.redact(each), /ses|12345/);
});
