// Measures what of src/ the tests run: `node scripts/coverage.js [arguments of scripts/test.js]`.
// Tests load src/ through tsx, and the commands that they start load the bundle. Counters that are written into a
// copy of the sources are the same in both, so they add up exactly, which ranges of two source maps do not.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import libCoverage from 'istanbul-lib-coverage';
import { createInstrumenter } from 'istanbul-lib-instrument';
import { createContext } from 'istanbul-lib-report';
import reports from 'istanbul-reports';

const PARTS = ['src/', 'src/guard/', 'src/guard/goals/', 'src/proof/'];
const root = join(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'specgate-coverage-'));
const [copy, counts, saver] = ['project', 'counts', 'save-counts.mjs'].map((name) => join(scratch, name));

// The folder is written into the code, because tests start commands with a clean environment.
const SAVE_COUNTS = `import { writeFileSync } from 'node:fs';
process.on('exit', () => {
  const files = Object.values(globalThis.__coverage__ ?? {}).map(({ path, s, f, b }) => ({ path, s, f, b }));
  const name = process.pid + '-' + Math.random();
  // A test may run a command as a user who cannot write there.
  try { writeFileSync(${JSON.stringify(`${counts}/`)} + name, JSON.stringify(files)); } catch {}
});`;

/** Where each counter stands. Only the report needs that, and each of thousands of processes would load it. */
const PLACES = /statementMap:\{.*?\},(?=s:\{)/s;

function copyProject() {
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const paths = execFileSync('git', list, { cwd: root, encoding: 'utf8' })
    .split('\0')
    .filter((path) => path !== '' && existsSync(join(root, path)));
  for (const path of paths) cpSync(join(root, path), join(copy, path));
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  return paths;
}

/** Gives each file's counters, all at zero, so that a file which no test loads counts too. */
function addCounters(paths) {
  const instrumenter = createInstrumenter({
    esModules: true,
    parserPlugins: ['typescript'],
    coverageGlobalScope: 'globalThis',
    coverageGlobalScopeFunc: false,
  });
  const files = new Map();
  for (const path of paths) {
    const original = join(root, path);
    const code = instrumenter.instrumentSync(readFileSync(original, 'utf8'), original);
    writeFileSync(join(copy, path), `import ${JSON.stringify(saver)};${code.replace(PLACES, '')}`);
    files.set(original, instrumenter.lastFileCoverage());
  }
  return files;
}

function addCounts(files) {
  for (const name of readdirSync(counts)) {
    // A process that was killed as it ended leaves an empty file.
    for (const { path, s, f, b } of JSON.parse(readFileSync(join(counts, name), 'utf8') || '[]')) {
      const total = files.get(path);
      for (const key in s) total.s[key] += s[key];
      for (const key in f) total.f[key] += f[key];
      for (const key in b) total.b[key] = b[key].map((count, arm) => count + total.b[key][arm]);
    }
  }
}

function report(files) {
  const coverageMap = libCoverage.createCoverageMap(Object.fromEntries(files));
  const context = createContext({ dir: join(root, 'coverage'), coverageMap });
  for (const format of ['html', 'json']) reports.create(format).execute(context);
  for (const part of PARTS) {
    const summary = libCoverage.createCoverageSummary();
    for (const path of coverageMap.files().filter((each) => each.startsWith(join(root, part))))
      summary.merge(coverageMap.fileCoverageFor(path).toSummary());
    const figures = ['lines', 'branches'].map((kind) => {
      const { pct, covered, total } = summary[kind];
      return `${kind} ${pct.toFixed(1)}% (${covered} of ${total})`;
    });
    console.log(part.padEnd(18), figures.join(', '));
  }
  console.log('Each file is in coverage/index.html.');
}

try {
  mkdirSync(counts);
  writeFileSync(saver, SAVE_COUNTS);
  const files = addCounters(copyProject().filter((path) => /^src\/.*(?<!\.d)\.ts$/.test(path)));
  const inCopy = { cwd: copy, stdio: 'inherit' };
  execFileSync(process.execPath, ['scripts/build.js'], inCopy);
  process.exitCode =
    spawnSync(process.execPath, ['scripts/test.js', ...process.argv.slice(2)], inCopy).status ?? 1;
  addCounts(files);
  report(files);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
