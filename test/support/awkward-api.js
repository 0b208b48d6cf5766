/** Everything that could end a string or a comment, or be interpolated, in one of the generated languages. */
export const AWKWARD =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
  'a"b\'c\\d\\u000a ${process.exit(9)} `e` %s $1 """ */ </x> &amp; é 😀 \u2028\ufeff\t\n\\';

const content = (properties, more) => ({
  content: { 'application/json': { schema: { type: 'object', properties, ...more } } },
});
const fields = {
  text: { type: 'string', example: AWKWARD },
  'size/"x"': { type: 'integer', example: 5_000_000_000 },
  ratio: { type: 'number', example: 0.5 },
  tags: { type: 'array', example: [null, true, AWKWARD] },
};
const note = content({ id: { type: 'string', example: 'n 1' }, ...fields });
const error = (description, message) => ({
  description,
  content: { 'application/json': { example: { error: message } } },
});

/** An OpenAPI description with an API key, its requirements and a server that obeys it. */
export const AWKWARD_FILES = {
  'needs.md': `- REQ-F-001: When a user creates a note, the system shall store it.\n- REQ-F-002: If the text is missing, the system shall reject it with 400.\n`,
  'openapi.json': {
    openapi: '3.0.3',
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
    'x-seeds': { keys: [{ key: 'k"\\1' }] },
    paths: {
      '/notes': {
        post: {
          'x-requirements': ['REQ-F-001', 'REQ-F-002'],
          requestBody: content(
            { ...fields, [AWKWARD]: { type: 'boolean' } },
            { required: [...Object.keys(fields), AWKWARD] },
          ),
          responses: {
            201: note,
            400: error('text is missing', AWKWARD.replace(/[{<%]/g, '')),
            401: error('no key', 'Who?'),
          },
        },
      },
      '/notes/{id}': { get: { responses: { 200: note } } },
    },
  },
  'awkward.json': JSON.stringify(AWKWARD),
  'server.mjs': `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
const awkward = JSON.parse(readFileSync('awkward.json', 'utf8'));
const notes = new Map();
function answer({ method, url, headers }, body) {
  if (headers['x-key'] !== 'k"\\\\1') return [401, { error: 'Who?' }];
  const note = notes.get(decodeURIComponent(url.slice(7)));
  if (method === 'GET') return [note ? 200 : 404, note];
  const isExact = body.text === awkward && body[awkward] === true && body.tags?.[2] === awkward;
  if (!isExact || body['size/"x"'] !== 5e9 || body.ratio !== 0.5) return [400, { error: awkward.replace(/[{<%]/g, '') }];
  const id = 'n /' + notes.size;
  return [201, notes.set(id, { id, ...body }).get(id)];
}
createServer(async (request, response) => {
  const [status, body] = answer(request, await json(request).catch(() => ({})));
  response.writeHead(status).end(JSON.stringify(body));
}).listen(process.env.PORT, '127.0.0.1');
`,
};
