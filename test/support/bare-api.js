import { answer, json, object, openApi } from './plan.js';

const responses = { 200: answer() };
const requestBody = json(object({ name: { type: 'string' }, age: { type: 'number' } }));

export const BARE_SETTINGS = {
  tech: 'openapi.json',
  auth: { ann: { headers: { 'X-Key': 'key-of-ann' } }, bob: { headers: { 'X-Key': 'key-of-bob' } } },
};

/**
 * A contract that gives no reply a schema, and a server with four bugs: it ignores the limit, loses a new age,
 * still serves a deleted pet, and lets a stranger delete one.
 */
export const BARE_FILES = {
  'openapi.json': openApi({
    '/pets': {
      post: { requestBody, responses },
      get: { parameters: [{ name: 'limit', in: 'query', schema: {} }], responses },
    },
    '/pets/{id}': { get: { responses }, put: { requestBody, responses }, delete: { responses } },
  }),
  'server.mjs': `import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
const pets = [];
function answer({ method, url, headers }, { name, age }) {
  const [owner, id] = [headers['x-key'], url.split('/')[2]];
  if (/POST|PUT/.test(method) && (typeof name !== 'string' || typeof age !== 'number')) return [400];
  if (method === 'POST') return [200, pets[pets.push({ id: pets.length, name, age, owner }) - 1]];
  if (!id) return [200, pets.filter((pet) => !pet.isDeleted)];
  const pet = pets[id];
  if (!pet) return [404];
  if (method === 'DELETE') return [200, void (pet.isDeleted = true)];
  if (pet.owner !== owner) return [403];
  return method === 'GET' ? [200, pet] : [200, void (pet.name = name)];
}
createServer(async (request, response) => {
  const [status, data] = answer(request, await json(request).catch(() => ({})));
  response.writeHead(status).end(JSON.stringify({ data }));
}).listen(process.env.PORT, '127.0.0.1');
`,
};
