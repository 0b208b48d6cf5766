import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planOf } from '../support/plan.js';

const fenced = (code) => `\`\`\`ts\n${code}\n\`\`\`\n`;
const KILNS = `# Kilns\n\n## Routes\n\n- \`POST /kilns\` - Create a kiln\n- \`GET /kilns/:id\` - Get a kiln\n- \`PUT /kilns/:id\` - Update a kiln\n\n## Types\n\n${fenced(
  `interface Kiln {\n  id: number;\n  label: string;\n  shelves: number;\n  passwordHash: string;\n}
type CreateKilnRequest = Omit<Kiln, 'id' | 'passwordHash'>;
type UpdateKilnRequest = Partial<CreateKilnRequest>;`,
)}`;
const RETURNS = 'WHEN a kiln is created THEN the API SHALL return 201 with the created kiln';
const titlesOf = async (...given) => (await planOf(...given)).tests.map(({ title }) => title).join('\n');

test('types that are named after an endpoint are its request', async () => {
  const titles = await titlesOf(KILNS, RETURNS);
  assert.match(titles, /POST \/kilns rejects a missing label/);
  assert.match(titles, /PUT \/kilns\/{id} saves changes/);
  assert.doesNotMatch(titles, /missing (?:id|passwordHash)|PUT .* missing/);
});

test('the entity is the reply only where a criterion says so and no envelope is in sight', async () => {
  const codeOf = async (...given) => (await planOf(...given)).codeOf('POST /kilns stores valid input');
  assert.match(
    await codeOf(KILNS, RETURNS),
    /expectStatus\("behaviour", 201\).*stored\.expectField\("data", "\/label"/s,
  );
  assert.doesNotMatch(await codeOf(KILNS, RETURNS), /passwordHash/);
  assert.doesNotMatch(await codeOf(KILNS), /expectField/);
  assert.doesNotMatch(await codeOf(`${KILNS}\nEach reply is wrapped in an object.`, RETURNS), /expectField/);
});

const LIMITS = {
  'IF the label exceeds 12 characters THEN the API SHALL return 400': ['label of 13 characters'],
  'IF the label is shorter than 3 characters THEN the API SHALL reject it': ['label of 2 characters'],
  'THE API SHALL limit the label to 12 characters': ['label of 13 characters'],
  'WHEN a kiln is created THE API SHALL validate that shelves is between 2 and 6': [
    'shelves of 1',
    'shelves of 7',
  ],
  'IF shelves is not between 2 and 6 THEN the API SHALL return 400': ['shelves of 1', 'shelves of 7'],
  'IF the label exceeds 12 characters THEN the API SHALL truncate it': [],
  'IF the label exceeds 12 characters THEN the API SHALL return 400 unless the kiln is shared': [],
  'IF shelves is more than 4 and the kiln is small THEN the API SHALL return 400': [],
  'THE API SHALL accept at most 9 kilns with equal shelves': [],
  'IF the label has fewer than 2 words THEN the API SHALL return 400': [],
};

for (const [criterion, refused] of Object.entries(LIMITS)) {
  test(`limits: ${criterion}`, async () => {
    const titles = await titlesOf(KILNS, criterion);
    assert.deepEqual(titles.match(/(?<=POST \/kilns rejects )\w+ of .*/g) ?? [], refused);
  });
}

test('a field is unique only where the criterion says that of the field', async () => {
  const refusal = (trigger) => titlesOf(KILNS, `IF ${trigger} THEN the API SHALL return 409`);
  assert.match(await refusal('a kiln is created with an existing label'), /duplicate label/);
  assert.doesNotMatch(await refusal('an existing kiln is updated without a label'), /duplicate/);
});

test('a role code is used once it is explained, and until then is taken for no outsider', async () => {
  const design = `# A\n\n### GET /logs (admin only)\n\n## Auth\n\nSend X-Api-Key.\n\n## Seed data\n\n| Key | Type |\n|---|---|\n| k1 | A |\n| k2 | U |\n`;
  assert.doesNotMatch(await titlesOf(design), /without the role/);
  const { codeOf } = await planOf(`${design}\n\`A\` = Admin, \`U\` = User`);
  assert.match(codeOf('GET /logs answers'), /"k1"/);
  assert.match(codeOf('GET /logs refuses a caller without the role'), /"k2"/);
});

test('a general 400 does not say that a query is validated', async () => {
  const design = (meaning) =>
    `# A\n\n## Errors\n\n- 400: ${meaning}\n\n## Routes\n\n### GET /logs\n\n**Query:**\n- \`page\` (integer)\n`;
  assert.doesNotMatch(await titlesOf(design('validation failure')), /invalid page/);
  assert.match(await titlesOf(design('invalid query parameter')), /invalid page/);
});

test('OpenAPI values keep exclusive bounds and steps, and one-way properties go one way', async () => {
  const properties = {
    id: { type: 'integer', readOnly: true },
    ratio: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
    step: { type: 'integer', minimum: 1, multipleOf: 5 },
    answer: { type: 'string', writeOnly: true },
  };
  const holder = { content: { 'application/json': { schema: { properties } } } };
  const text = JSON.stringify({
    paths: { '/dials': { post: { requestBody: holder, responses: { 201: holder } } } },
  });
  const { codeOf, tests } = await planOf({ path: 'api.json', text });
  const code = codeOf('POST /dials stores valid input');
  assert.match(code, /{ ratio: 0\.5, step: 10, answer: "\w+" }/);
  assert.doesNotMatch(code, /"\/answer"/);
  assert.ok(!tests.some(({ title }) => title.endsWith('accepts step of 1')));
});

test('what is written under /admin is read back where everyone reads it', async () => {
  const car = '{"id": 1, "make": "Saab"}';
  const design = `### POST /admin/cars\n\n**Request:** {"make": "Saab"}\n\n**Response (201):** ${car}\n\n### DELETE /admin/cars/{id}\n\n### GET /cars/{id}\n\n**Response (200):** ${car}`;
  const { codeOf } = await planOf(design);
  assert.match(
    codeOf('POST /admin/cars stores valid input'),
    /"\/cars\/{id}".*expectField\("data", "\/make"/s,
  );
  assert.match(codeOf('DELETE /admin/cars/{id} removes the car'), /gone = .*"\/cars\/{id}"/);
});
