import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ovenRequirements, SHALL } from './oven.js';
import { scratchRepo } from './repo.js';

/** Notes each start outside the project, writes a log inside it, and listens once `../hold` is gone. */
export const server = (status) => `const fs = require('fs');
fs.appendFileSync('../starts', process.pid + '\\n');
fs.appendFileSync('app.log', 'started\\n');
const server = require('http').createServer((_, response) =>
  response.writeHead(${status}, { 'content-type': 'application/json' }).end('{"hot":true}'));
const listen = () => (fs.existsSync('../hold') ? setTimeout(listen, 20) : server.listen(process.env.PORT, '127.0.0.1'));
listen();
`;

/** A project that `verify` can test. `starts` gives the pid of each server that was started. */
export function ovenService(t) {
  const repo = scratchRepo(t).record({
    '.specs/oven/requirements.md': ovenRequirements(SHALL),
    '.specs/oven/design.md': '# Design\n\n### GET /oven\n\nResponse 200:\n\n```json\n{ "hot": true }\n```\n',
    'specgate.config.json': {
      verify: { start: 'node server.js', framework: 'node', repair: 'touch repaired' },
    },
    '.gitignore': '*.tmp\n',
    'server.js': server(200),
  });
  const starts = () => readFileSync(join(repo.home, 'starts'), 'utf8').split('\n').slice(0, -1).map(Number);
  return { repo: repo.write({ '../starts': '' }), starts };
}
