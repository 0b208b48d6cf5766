import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { TextFile } from '../../src/core/text-file.ts';
import { operationName } from '../../src/verify/contract/contract.ts';
import { draftText } from '../../src/verify/contract/drafts.ts';
import { openApiFault } from '../../src/verify/contract/parse.ts';
import { readConstraints } from '../../src/verify/design/constraints.ts';
import { draftContract } from '../../src/verify/design/draft.ts';
import { contractOf, planOf } from '../support/plan.js';

const extract = (text) => contractOf({ 'design.md': text });
const draft = (text) => draftContract(new TextFile('design.md', text)).document;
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
    assert.deepEqual((await extract(`# Pets\n\n${text}\n`)).operations.map(operationName), expected);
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

test('a detailed design gives fields, statuses, messages, auth and seeds', () => {
  const { paths, components, 'x-seeds': seeds } = draft(DESIGN);
  const pets = paths['/pets'].post;
  const { properties, required, 'x-guess': guess } = pets.requestBody.content['application/json'].schema;
  assert.deepEqual(properties, {
    name: { type: 'string', examples: ['Rex'] },
    age: { type: 'integer', minimum: 0, maximum: 40 },
    role: { type: 'string', enum: ['guard', 'pet'] },
  });
  assert.deepEqual(
    [required, pets['x-roles'], pets['x-requirements']],
    [['name'], ['ADMIN', 'KEEPER'], ['1.1', '2.3']],
  );
  assert.match(guess, /whether a request needs role\./);
  assert.deepEqual(pets.responses[400]['x-messages'], [{ when: 'name is missing', text: 'Give a "name"' }]);
  assert.deepEqual(Object.keys(paths['/vets'].post.responses), ['201', '400', '401', '409']);
  assert.deepEqual([paths['/health'].get.security, components.securitySchemes.caller.scheme], [[], 'bearer']);
  assert.deepEqual(seeds, { Users: [{ userId: '007', password: 'pw', role: 'ADMIN' }] });
  assert.deepEqual(draft(DESIGN.replaceAll('\n', '\r\n')), draft(DESIGN));
});

test('what a design leaves out is a gap, and a type is no body unless the endpoint names it', async () => {
  const { gaps, operations } = await extract(
    `${fence('ts', 'interface CreatePetRequest {\n  name: string;\n}')}\n\n### POST /pets\n`,
  );
  assert.equal(operations[0].body, undefined);
  assert.deepEqual(
    gaps.map(({ line, message }) => `${line} ${message}`),
    ['7 POST /pets: The design gives no success status.', '7 POST /pets: The design shows no request body.'],
  );
});

test('a role code, and a remark in the name of a seed column, are read', async () => {
  const { codeOf } = await planOf(`Signing in sets the session cookie \`sid\`.

### POST /login
**Request:** \`{"userId": "string", "password": "string"}\`

### PUT /rates
**Access:** Admin only

## Seed data
| userId | password (stored as a hash) | userType |
|-|-|-|
| ADMIN1 | pw-a | A |
| USER1 | pw-u | U |
`);
  assert.match(codeOf('PUT /rates succeeds'), /"pw-a"/);
  assert.match(codeOf('PUT /rates refuses a caller without the role'), /"pw-u"/);
});

test('a word is no role unless it is "admin", or a seeded account has it', () => {
  const rolesIn = (access) =>
    draft(`### PUT /rates\n**Auth:** ${access}\n\n## Seed data\n| key | role |\n|-|-|\n| k | clerk |\n`)
      .paths['/rates'].put['x-roles'];
  assert.deepEqual(
    ['Clerks only', 'ADMIN or EDITOR', 'Internal secret', 'Bearer token (admin)'].map(rolesIn),
    [['Clerk'], ['ADMIN', 'EDITOR'], undefined, ['admin']],
  );
});

test('any shuffle of design fragments drafts valid OpenAPI, with only methods that it holds', async () => {
  const piece = fc.oneof(
    fc.constantFrom(...DESIGN.split('\n')),
    fc.string({ unit: fc.constantFrom(...'GET /{}[]|:"`*-\n4') }),
  );
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const text = pieces.join('\n');
      for (const { method } of (await extract(text)).operations)
        assert.ok(text.replace(/[`*]/g, '').includes(method));
      // Compiling OpenAPI's own schema is slow.
      if (runs++ % 40 > 0) return;
      assert.equal(
        await openApiFault(new TextFile('a.yaml', await draftText(new TextFile('a.md', DESIGN + text)))),
        undefined,
      );
    }),
    { seed: 7, numRuns: 300 },
  );
});
