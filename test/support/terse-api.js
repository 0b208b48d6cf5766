import { answer, json, object, openApi } from './plan.js';

const text = (example) => ({ type: 'string', example });
const told = { 200: answer(object({ message: { type: 'string' } })) };

/**
 * A contract whose example the server may refuse, and a server that tells no id on creating and loses a new title.
 * `accepts` is its rule for a body, as code. It has one task of someone else's, and fails if that is touched.
 */
export function terseFiles(accepts) {
  const fields = { title: text('Wash up'), kind: text('ONE OF: chore, errand') };
  const requestBody = json({ type: 'object', properties: fields });
  const task = { type: 'object', properties: { id: { type: 'integer' }, ...fields } };
  return {
    'openapi.json': openApi({
      '/tasks': {
        post: { requestBody, responses: told },
        get: { responses: { 200: answer({ type: 'array', items: task }) } },
      },
      '/tasks/{id}': {
        get: { responses: { 200: answer(task), 404: answer() } },
        put: { requestBody, responses: told },
        delete: { responses: told },
      },
    }),
    'server.mjs': `import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
const tasks = new Map([[2, { id: 2, title: 'Not yours', kind: 'chore' }]]);
let last = 2;
function answer({ method, url }, { title, kind }) {
  const id = url.split('/')[2];
  const isValid = typeof title === 'string' && /string|undefined/.test(typeof kind) && (${accepts});
  if (/POST|PUT/.test(method) && !isValid) return [400, { message: 'Invalid' }];
  if (method === 'POST') tasks.set(++last, { id: last, title, kind });
  if (!id) return [200, method === 'GET' ? [...tasks.values()] : { message: 'Done' }];
  const task = tasks.get(Number(id));
  if (!task) return [404, {}];
  if (method === 'GET') return [200, task];
  if (task.id === 2) return [500, {}];
  if (method === 'DELETE') tasks.delete(task.id);
  task.kind = kind;
  return [200, { message: 'Done' }];
}
createServer(async (request, response) => {
  const [status, body] = answer(request, (await json(request).catch(() => {})) ?? {});
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
}).listen(process.env.PORT, '127.0.0.1');
`,
  };
}

/** Each violation once, without its random part. */
export const faultsOf = ({ violations }) => [
  ...new Set(violations.map(({ endpoint, expected }) => `${endpoint} ${expected.replace(/ ".*/, '')}`)),
];
export const LOST_TITLE = ['GET /tasks/{id} /title to be'];
