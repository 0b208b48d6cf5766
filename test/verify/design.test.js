import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { TextFile } from '../../src/core/text-file.ts';
import { endpointName } from '../../src/verify/design/api.ts';
import { readConstraints } from '../../src/verify/design/constraints.ts';
import { extractDesign } from '../../src/verify/design/extract.ts';

const extract = async (text, path = 'design.md') =>
  JSON.parse(JSON.stringify(await extractDesign(new TextFile(path, text))));
const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;

const NOTATIONS = [
  ['### 4.1 POST `/pets`', ['POST /pets']],
  ['**GET /pets/:id**', ['GET /pets/{id}']],
  ['- `DELETE /pets/{id}` — remove one', ['DELETE /pets/{id}']],
  ['- Adopt a pet: `PUT /pets/<int:id>/owner`', ['PUT /pets/{id}/owner']],
  ['| Method | Path |\n|-|-|\n| GET, POST | `/pets` |', ['GET /pets', 'POST /pets']],
  ['| Route | Purpose |\n|-|-|\n| GET /pets?kind=cat | List |', ['GET /pets']],
  ['- **Method**: PATCH\n- **Path**: `/pets/{id}`', ['PATCH /pets/{id}']],
  [fence('', 'GET    /pets   -> all\nGET /pets/{id}\nGET /pets/42'), ['GET /pets', 'GET /pets/{id}']],
  [fence('ts', '// GET /pets → Pet[]'), ['GET /pets']],
  [fence('', 'GET /index.php?do=pets&kind=cat'), ['GET /index.php?do=pets']],
  [
    'Base URL: `http://localhost:3000/v2`\n\n### GET /pets\n### GET /v2/vets',
    ['GET /v2/pets', 'GET /v2/vets'],
  ],
  [
    fence('', 'GET /cages/{name}\nGET /cages/NORTH\nGET /cages/empty'),
    ['GET /cages/{name}', 'GET /cages/empty'],
  ],
  ['#### POST /api/pets/route.ts', ['POST /api/pets']],
  [fence('mermaid', 'sequenceDiagram\nPOST /pets'), []],
  ['The client calls `GET /pets` at start.\n\nGET /pets is slow.', []],
  ['## Testing Strategy\n- `POST /nowhere` - expect 404', []],
  ['<!--\n### GET /old\n-->', []],
];

for (const [text, expected] of NOTATIONS) {
  test(`endpoints of ${JSON.stringify(text)}`, async () => {
    assert.deepEqual((await extract(`# Pets\n\n${text}\n`)).endpoints.map(endpointName), expected);
  });
}

test('constraints are read as stated, and only those', () => {
  const cases = {
    'string (required, max 8 chars)': { type: 'string', required: true, maxLength: 8 },
    'optional; 3–1,000 characters': { type: 'string', required: false, minLength: 3, maxLength: 1000 },
    'integer, between 1 and 5, default 3': { type: 'integer', minimum: 1, maximum: 5, default: 3 },
    'string, one of cat, dog or bird': { type: 'string', enum: ['cat', 'dog', 'bird'] },
    'a photo, max 5 MB': {},
    'required if kind is dog': {},
  };
  for (const [text, facts] of Object.entries(cases)) assert.deepEqual(readConstraints(text), facts, text);
});

const DESIGN = `# Shelter
## Conventions
Send \`Authorization: Bearer <token>\`. All endpoints except login and health require a token.

Errors have this body:
${fence('json', '{ "error": { "code": "X", "message": "string" } }')}

- 401: no valid token, "Sign in first"

## Data
${fence('sql', 'CREATE TABLE pets (\n  id INTEGER PRIMARY KEY,\n  name VARCHAR(20) NOT NULL\n);')}
${fence('ts', 'interface Vet {\n  name: string; // 2-30 chars\n  rating?: number;\n}')}

## API
### POST /login
**Request:** \`{"user": "ann", "password": "pw"}\`

**Response (200):** \`{"data": {"token": "string"}}\`

### POST /pets
Takes in a pet.

**Access:** ADMIN, KEEPER

**Request body:**
${fence('json', '{\n  "name": "Rex", // required\n  "age": "integer (optional, 0-40)",\n  "role": "guard | pet"\n}')}

**Success Response** (201):
${fence('json', '{ "id": 7, "name": "Rex", "tags": [...] }')}

| Condition | Status | Message |
|---|---|---|
| name is missing | 400 | "Give a \\"name\\"" |

**Validates: Requirements 1.1, 2.3**

### Others
| Method | Endpoint | Request | Response | Errors |
|---|---|---|---|---|
| POST | /vets | Vet | 201 Vet | 400, 409 |
| GET | /health | - | 200 | - |

## Seed data
### Users
| User ID | Password | Role |
|---|---|---|
| \`007\` | pw | ADMIN |
`;

test('a detailed design gives fields, statuses, messages, auth and seeds', async () => {
  const api = await extract(DESIGN);
  const [, pets, vets, health] = api.endpoints;
  assert.deepEqual(pets.body, [
    { name: 'name', type: 'string', example: 'Rex', required: true, maxLength: 20 },
    { name: 'age', type: 'integer', required: false, minimum: 0, maximum: 40 },
    { name: 'role', type: 'string', enum: ['guard', 'pet'] },
  ]);
  assert.deepEqual(
    pets.responses[0].fields.map(({ name }) => name),
    ['id', 'name', 'tags'],
  );
  assert.deepEqual(pets.responses[1], {
    status: 400,
    condition: 'name is missing',
    message: 'Give a "name"',
  });
  assert.deepEqual(
    [pets.summary, pets.access.roles, pets.requirementIds],
    ['Takes in a pet.', ['ADMIN', 'KEEPER'], ['1.1', '2.3']],
  );
  assert.deepEqual(vets.body[0], {
    name: 'name',
    type: 'string',
    required: true,
    minLength: 2,
    maxLength: 30,
  });
  assert.deepEqual(
    vets.responses.map(({ status }) => status),
    [201, 400, 409],
  );
  assert.deepEqual([vets.access.isPublic, health.access.isPublic], [false, true]);
  assert.deepEqual(
    [api.auth.scheme, api.auth.login.path, api.auth.tokenPath],
    ['bearer', '/login', ['data', 'token']],
  );
  assert.deepEqual(api.commonResponses, [
    { status: 401, condition: 'no valid token', message: 'Sign in first' },
  ]);
  assert.deepEqual(api.errorMessagePath, ['error', 'message']);
  assert.deepEqual(api.seeds, [{ name: 'Users', rows: [{ userId: '007', password: 'pw', role: 'ADMIN' }] }]);
  assert.deepEqual(api.gaps, []);
});

test('what a design leaves out is a gap, not a guess', async () => {
  const api = await extract(
    '# Pets\n## Pets (Protected)\n- `POST /pets` - Add one, max 200 chars\n- `GET /admin/*` - Tools\n',
  );
  assert.deepEqual(api.endpoints[0].responses, []);
  const gaps = api.gaps.map(({ message }) => message).join('\n');
  for (const missing of [
    /not how/,
    /no account/,
    /no success status/,
    /no JSON request body/,
    /several endpoints/,
  ])
    assert.match(gaps, missing);
});

test('OpenAPI gives the same kind of result', async () => {
  const api = await extract(
    `openapi: 3.1.0
servers: [{ url: "https://example.com/v1" }]
security: [{ key: [] }]
paths:
  /pets:
    post:
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } }
      responses:
        "201": { description: Made }
        "400": { description: No name, content: { application/json: { schema: { properties: { message: { type: string } } }, example: { message: Give a name } } } }
components:
  securitySchemes: { key: { type: apiKey, in: header, name: X-Key } }
  schemas:
    Pet:
      required: [name]
      properties:
        name: { type: string, maxLength: 20 }
        age: { type: integer, exclusiveMinimum: 0 }
        mother: { $ref: "#/components/schemas/Pet" }
`,
    'openapi.yaml',
  );
  const [pets] = api.endpoints;
  assert.deepEqual(
    [endpointName(pets), pets.line, api.auth],
    ['POST /v1/pets', 5, { scheme: 'api-key', name: 'X-Key' }],
  );
  assert.deepEqual(pets.body.slice(0, 2), [
    { name: 'name', type: 'string', maxLength: 20, required: true },
    { name: 'age', type: 'integer', minimum: 1, required: false },
  ]);
  assert.equal(pets.responses[1].message, 'Give a name');
  await assert.rejects(extract('paths:\n  - a\n b', 'openapi.yaml'), /openapi\.yaml:3: /);
});

test('any shuffle of design fragments is read without a crash, and yields only methods that it holds', async () => {
  const piece = fc.oneof(
    fc.constantFrom(...DESIGN.split('\n')),
    fc.string({ unit: fc.constantFrom(...'GET /{}[]|:"`*-\n4') }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const text = pieces.join('\n');
      for (const { method } of (await extract(text)).endpoints)
        assert.ok(text.replace(/[`*]/g, '').includes(method));
    }),
    { seed: 7, numRuns: 300 },
  );
});
