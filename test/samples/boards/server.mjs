import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const accounts = new Map([
  ['root', { password: 'keeps-the-keys', isAdmin: true }],
  ['ines', { password: 'plans-the-roof' }],
]);
const sessions = new Map();
const projects = new Map();
let lastCard = 0;

function need(value, status = 422, message = 'Validation failed') {
  if (value) return value;
  throw Object.assign(new Error(message), { status });
}

const isText = (value, least, most = Infinity) =>
  typeof value === 'string' && value.length >= least && value.length <= most;

function register({ username, email, password }) {
  need(isText(username, 3, 20) && /^\S+@\S+$/.test(email) && isText(password, 10));
  need(!accounts.has(username), 409, 'Username is taken');
  accounts.set(username, { password });
  return [201, { id: randomUUID(), username, email }];
}

function logIn({ username, password }) {
  need(isText(username, 1) && isText(password, 1));
  need(accounts.get(username)?.password === password, 401, 'Bad credentials');
  const cookie = `board_sid=${randomUUID()}`;
  sessions.set(cookie, accounts.get(username));
  return [200, { username }, { 'Set-Cookie': [`${cookie}; HttpOnly; Path=/`, `XSRF-TOKEN=${randomUUID()}`] }];
}

function onProjects(method, { name, visibility, home_page = null }, query) {
  if (method === 'GET') {
    const size = Number(query.get('per_page') ?? 2);
    need(size >= 1 && size <= 100);
    return [200, { items: [...projects.values()].slice(0, size), total: projects.size }];
  }
  need(
    isText(name, 3, 40) &&
      ['private', 'team'].includes(visibility) &&
      (home_page === null || URL.canParse(home_page)),
  );
  const project = { project_id: randomUUID(), name, visibility, home_page, cards: [] };
  projects.set(project.project_id, project);
  return [201, project];
}

function onCards(method, { cards }, body, id) {
  if (method === 'GET') return [200, cards];
  if (method === 'DELETE') {
    cards.splice(
      cards.indexOf(
        need(
          cards.find((card) => card.id === Number(id)),
          404,
          'No such card',
        ),
      ),
      1,
    );
    return [204];
  }
  const { text, points = 1, labels = [], done = false, due_on = '2031-01-01' } = body;
  need(
    isText(text, 1) &&
      typeof points === 'number' &&
      points <= 13 &&
      Array.isArray(labels) &&
      labels.every((label) => isText(label, 1)) &&
      typeof done === 'boolean' &&
      Date.parse(due_on),
  );
  cards.push({ id: ++lastCard, text, points, labels, done, due_on });
  return [201, cards.at(-1)];
}

function route({ method, url, headers }, body) {
  const { pathname, searchParams } = new URL(url, 'http://localhost');
  if (pathname === '/v2/accounts/register') return register(body);
  if (pathname === '/v2/session/login') return logIn(body);
  const [session, token] = headers.cookie?.split('; XSRF-TOKEN=') ?? [];
  need(method === 'GET' || (token && headers['x-xsrf-token'] === token), 403, 'Forged request');
  const account = need(sessions.get(session), 401, 'Session required');
  if (pathname === '/v2/session/logout') return sessions.delete(session) && [204];
  const [, id, cards, cardId] = need(
    /^\/v2\/projects(?:\/([\w-]+)(\/cards)?(?:\/(\d+))?)?$/.exec(pathname),
    404,
    'No such route',
  );
  if (!id) return onProjects(method, body, searchParams);
  const project = need(projects.get(id), 404, `No project ${id}`);
  if (cards) return onCards(method, project, body, cardId);
  if (method === 'DELETE')
    return need(account.isAdmin, 403, 'Administrators only') && projects.delete(id) && [204];
  if (method === 'PATCH' && 'name' in body) project.name = need(isText(body.name, 3, 40) && body.name);
  return [200, project];
}

createServer(async (request, response) => {
  try {
    const [status, data, headers] = route(request, await json(request).catch(() => ({})));
    response.writeHead(status, headers).end(JSON.stringify({ ok: true, data }));
  } catch ({ status = 500, message }) {
    response.writeHead(status).end(JSON.stringify({ ok: false, error: { code: String(status), message } }));
  }
}).listen(process.env.PORT, '127.0.0.1');
