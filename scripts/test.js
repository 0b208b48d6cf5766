// Runs a suite: `node scripts/test.js [--heavy | --all] [--test-OPTION=VALUE…] [FILE or FOLDER…]`. See docs/testing.md.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

const SUITES = { '--heavy': ['.heavy.js'], '--all': ['.test.js', '.heavy.js'] };

const args = process.argv.slice(2);
const endings = SUITES[args.findLast((arg) => Object.hasOwn(SUITES, arg))] ?? ['.test.js'];
const nodeOptions = args.filter((arg) => arg.startsWith('-') && !Object.hasOwn(SUITES, arg));
const paths = args.filter((arg) => !arg.startsWith('-'));

function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true })
    .filter((name) => endings.some((ending) => name.endsWith(ending)))
    .map((name) => join(path, name));
}

const files = (paths.length > 0 ? paths : ['test']).flatMap(filesAt);
// Given no file, node:test would search for some, and run the helpers in test/ too.
if (files.length === 0) throw new Error(`No file in ${paths.join(', ')} ends in ${endings.join(' or ')}.`);

const { status } = spawnSync(
  process.execPath,
  [
    '--import=tsx',
    '--test',
    '--test-reporter=spec',
    '--test-timeout=900000',
    // Node's default leaves a core idle, and a file often waits for a process or a timer.
    `--test-concurrency=${availableParallelism() + 1}`,
    ...nodeOptions,
    ...files,
  ],
  { stdio: 'inherit' },
);
process.exitCode = status ?? 1;
