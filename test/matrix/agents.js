// Runs the real coding agents against a scripted model, and prints a table of client by case.
// It needs Linux with unshare, ip and script, Node 22, and the npm registry to install the clients.
//   npm run test:agents -- gemini subfolder     only those clients and cases
//   npm run test:agents -- --clients DIR        install the clients there, and keep them
//   npm run test:agents -- --record             also renew the payloads that npm test replays
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ASKING_CASES } from './agents/asking-cases.js';
import { CASES } from './agents/cases.js';
import { CLIENTS } from './agents/clients.js';
import { assertIsolated, runIsolated } from './agents/isolate.js';
import { Project } from './agents/project.js';
import { recordPayloads } from './agents/record.js';
import { SETUP_CASES } from './agents/setup-cases.js';

const { values, positionals: words } = parseArgs({
  options: { clients: { type: 'string' }, record: { type: 'boolean' }, isolated: { type: 'boolean' } },
  allowPositionals: true,
});

/** The entries that the arguments name, or all where they name none. */
function chosen(table) {
  const named = Object.entries(table).filter(([name]) => words.includes(name));
  return named.length > 0 ? named : Object.entries(table);
}

const ALL_CASES = { ...CASES, ...SETUP_CASES, ...ASKING_CASES };
const [clients, cases] = [chosen(CLIENTS), chosen(ALL_CASES)];

function install(folder) {
  const isThere = (wanted) => {
    const [, name, version] = /^(.+)@(.+)$/.exec(wanted);
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const missing = new Set(clients.map(([, client]) => client.package).filter((each) => !isThere(each)));
  mkdirSync(folder, { recursive: true });
  // With no install scripts, nothing of theirs runs before the network is gone.
  if (missing.size > 0)
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', ...missing], {
      stdio: 'inherit',
    });
}

function installAndIsolate() {
  const folder = values.clients ? resolve(values.clients) : mkdtempSync(join(tmpdir(), 'specgate-clients-'));
  try {
    install(folder);
    const own = ['--isolated', '--clients', folder, ...(values.record ? ['--record'] : []), ...words];
    return runIsolated([...process.execArgv, import.meta.filename, ...own]);
  } finally {
    if (!values.clients) rmSync(folder, { recursive: true, force: true });
  }
}

async function tryCase([clientName, client], [caseName, { only, needsHooks = true, run }]) {
  if ((only && !only.includes(clientName)) || (needsHooks && !client.agent)) return '-';
  const project = new Project(client, join(values.clients, 'node_modules'));
  try {
    await run(project);
    if (values.record && caseName === 'basic' && client.agent) recordPayloads(clientName, project);
    return 'ok';
  } catch (error) {
    console.error(`\n=== ${clientName}, ${caseName}\n${error.stack}\n${project.transcript.join('\n')}`);
    return 'FAILED';
  } finally {
    project.remove();
  }
}

async function runMatrix() {
  assertIsolated();
  const table = Object.fromEntries(cases.map(([name]) => [name, {}]));
  const jobs = cases.flatMap((each) => clients.map((client) => [client, each]));
  const work = async () => {
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      const [[client], [name]] = job;
      table[name][client] = await tryCase(...job);
      if (table[name][client] !== '-') console.error(`${table[name][client]} ${client}, ${name}`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() + 1 }, work));
  const names = clients.map(([name]) => name);
  const rows = [['', ...names], ...cases.map(([name]) => [name, ...names.map((each) => table[name][each])])];
  for (const row of rows)
    console.log(
      row
        .map((cell, at) => cell.padEnd(at === 0 ? 18 : 13))
        .join('')
        .trimEnd(),
    );
  console.log([...new Set(clients.map(([, client]) => client.package))].join(', '));
  return rows.flat().includes('FAILED') ? 1 : 0;
}

const unknown = words.find((word) => !(word in CLIENTS || word in ALL_CASES));
if (unknown)
  console.error(`Found "${unknown}". Name some of: ${Object.keys({ ...CLIENTS, ...ALL_CASES }).join(', ')}`);
else if (Number.parseInt(process.versions.node, 10) < 22) console.error('The clients need Node 22 or later.');
else process.exit(values.isolated ? await runMatrix() : installAndIsolate());
process.exitCode = 2;
