import { answer, json, object, openApi } from './plan.js';

const text = { type: 'string' };
const fields = {
  title: { ...text, minLength: 1, maxLength: 20 },
  place: object({ shelf: { type: 'integer', minimum: 1 } }),
};
const note = answer(object({ data: object({ id: text, ...fields }) }));
const refusals = { 401: answer(), 403: answer(undefined, 'Not the owner'), 404: answer() };
const form = { 'application/x-www-form-urlencoded': { schema: object({ username: text, password: text }) } };
const upload = {
  'multipart/form-data': { schema: object({ label: text, file: { ...text, format: 'binary' } }) },
};

const login = (username) => ({
  login: {
    request: 'POST /token',
    form: { username, password: `\${NOTES_PASSWORD}` },
    token: '/access_token',
  },
});

export const NOTES_PASSWORD = "o'pen & sesame";
export const NOTES_AUTH = { ann: login('ann'), bob: login('bob') };

/** An OpenAPI file with a form login, owners, an envelope, a nested field and an upload, and a server that obeys it. */
export const NOTES_FILES = {
  'openapi.json': openApi(
    {
      '/token': {
        post: {
          security: [],
          requestBody: { content: form },
          responses: { 200: answer(), 400: answer(), 401: answer() },
        },
      },
      '/notes': {
        post: {
          requestBody: json(object(fields)),
          responses: { 201: answer(), 400: answer(), 401: answer() },
        },
      },
      '/notes/{id}': {
        get: { responses: { 200: note, ...refusals } },
        delete: { responses: { 204: answer(), ...refusals } },
      },
      '/scans': { post: { requestBody: { content: upload }, responses: { 200: answer(), 400: answer() } } },
    },
    {
      servers: [{ url: '/v1' }],
      security: [{ b: [] }],
      components: { securitySchemes: { b: { type: 'http', scheme: 'bearer' } } },
    },
  ),
  'server.mjs': `import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
const [users, notes] = [new Map(), new Map()];
async function answer({ method, url, headers }, body) {
  const fields = () => new Response(body, { headers }).formData();
  if (url === '/v1/token') {
    const { username, password } = Object.fromEntries(await fields());
    if (!username || !password) return [400];
    if (!['ann', 'bob'].includes(username) || password !== process.env.NOTES_PASSWORD) return [401];
    const access_token = 'tok-' + randomUUID();
    users.set('Bearer ' + access_token, username);
    return [200, { access_token }];
  }
  const user = users.get(headers.authorization);
  if (!user) return [401];
  if (url === '/v1/scans') return fields().then((form) => [form.get('file')?.size && form.get('label') ? 200 : 400]);
  if (method === 'POST') {
    const { title, place } = JSON.parse(body);
    if (typeof title !== 'string' || !title || title.length > 20) return [400];
    if (!Number.isInteger(place?.shelf) || place.shelf < 1) return [400];
    const id = randomUUID();
    notes.set(id, { user, data: { id, title, place } });
    return [201, undefined, { Location: '/v1/notes/' + id }];
  }
  const note = notes.get(url.split('/')[3]);
  if (!note) return [404];
  if (note.user !== user) return [403];
  return method === 'GET' ? [200, { data: note.data }] : notes.delete(note.data.id) && [204];
}
createServer(async (request, response) => {
  const [status, body, headers] = await answer(request, await text(request)).catch(() => [500]);
  response.writeHead(status, headers).end(JSON.stringify(body));
}).listen(process.env.PORT, '127.0.0.1');
`,
};
