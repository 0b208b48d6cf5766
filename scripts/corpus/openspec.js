// Compares verdicts with `openspec validate`, on real OpenSpec folders and on seeded mutations of them.
// Usage: npm run differential -- CORPUS [MUTATIONS] [SEED]
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { PROJECT_ROOT, Scratch } from '../../test/support/repo.js';
import { FOLDER_MUTATIONS, TEXT_MUTATIONS } from './openspec-mutations.js';

const [corpus, count = '1000', seed = '1'] = process.argv.slice(2);
if (!corpus) {
  console.error('Usage: npm run differential -- CORPUS [MUTATIONS] [SEED]');
  process.exit(2);
}

const PEER = join(PROJECT_ROOT, 'node_modules', '@fission-ai', 'openspec', 'bin', 'openspec.js');
const NO_TELEMETRY = { OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1' };

/** The differences that docs/openspec.md lists. */
const EXTRA_RULES = [
  'conflict-markers',
  'commented-scenario',
  'scenario-steps',
  'unmatched-header',
  'overlapping-change',
  'open-subtask',
  'missing-file',
  'unknown-dependency',
  'placeholder',
  'vague-term',
  'escape-clause',
  'open-list',
  'several-shalls',
  'duplicate-criterion',
].map((name) => `openspec/${name}`);

const pathsBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => path.split(sep).join('/'))
    .sort();

/** A project's files below its openspec folder, and its specs and active changes, each with its own files. */
function readProject(folder) {
  const paths = pathsBelow(folder).filter(
    (path) => !path.startsWith('changes/archive/') && statSync(join(folder, path)).isFile(),
  );
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
  const items = {};
  for (const path of paths) {
    const item = /^(?:specs\/.+(?=\/spec\.md$)|changes\/[^/]+(?=\/))/.exec(path)?.[0];
    if (item) items[item] = { ...items[item], [path.slice(item.length + 1)]: files[path] };
  }
  return { folder, files, items, mutants: new Map() };
}

function mutate(files, isChange, pick) {
  if (isChange && pick([true, false, false])) {
    const [name, mutation] = pick(Object.entries(FOLDER_MUTATIONS));
    return { name, files: mutation(files, pick) };
  }
  const [name, mutation] = pick(Object.entries(TEXT_MUTATIONS));
  const path = pick(Object.keys(files).filter((each) => each.endsWith('spec.md')));
  return { name, files: path ? { ...files, [path]: mutation(files[path], pick) } : files };
}

/** Each mutant is a further item of its project, so that one run of each tool judges them all. */
function addMutants(projects) {
  const choices = fc.sample(fc.noBias(fc.nat()), { seed: Number(seed), numRuns: count * 40 });
  const pick = (options) => options[choices.pop() % options.length];
  const originals = projects.flatMap((project) =>
    Object.keys(project.items).map((item) => ({ project, item })),
  );
  const areas = ['specs', 'changes']
    .map((area) => originals.filter(({ item }) => item.startsWith(area)))
    .filter((each) => each.length > 0);
  for (let made = 0; made < Number(count); ) {
    const { project, item } = pick(pick(areas));
    const { name, files } = mutate(project.items[item], item.startsWith('changes'), pick);
    if (isDeepStrictEqual(files, project.items[item]) || Object.keys(files).length === 0) continue;
    const mutant = `${item.split('/')[0]}/mutant-${++made}`;
    project.mutants.set(mutant, `${name} in ${item}`);
    for (const [path, text] of Object.entries(files)) project.files[`${mutant}/${path}`] = text;
  }
}

function outcomeOf(theirs, ours, isStrict) {
  if (!ours) return 'MISMATCH';
  const isExtra = ({ rule, file }) =>
    EXTRA_RULES.includes(rule) ||
    (rule === 'openspec/misplaced-delta' && !file.includes(`${ours.path}/specs/`));
  const failing = ours.findings.filter(
    ({ severity }) => severity === 'error' || (isStrict && severity === 'warning'),
  );
  if (theirs.valid) {
    if (ours.ok) return 'both pass';
    return failing.every(isExtra) ? 'only we fail, as documented' : 'MISMATCH';
  }
  // A failure must not rest on an unrelated extra rule.
  if (!ours.ok && failing.some(({ rule }) => !EXTRA_RULES.includes(rule))) return 'both fail';
  return ours.findings.some(({ rule }) => rule === 'openspec/proposal-only')
    ? 'only a proposal: we note it'
    : 'MISMATCH';
}

function compare(project, tally) {
  const scratch = new Scratch();
  try {
    scratch.write(
      Object.fromEntries(Object.entries(project.files).map(([path, text]) => [`openspec/${path}`, text])),
    );
    for (const flags of [[], ['--strict']]) {
      const peer = scratch.run(process.execPath, [PEER, 'validate', '--all', '--json', ...flags], {
        env: NO_TELEMETRY,
      });
      const verdicts = new Map(scratch.check(flags).specs.map((verdict) => [verdict.path, verdict]));
      for (const theirs of JSON.parse(peer.stdout).items) {
        const item = `${theirs.type}s/${theirs.id}`;
        const ours = verdicts.get(`openspec/${item}`);
        const outcome = outcomeOf(theirs, ours, flags.length > 0);
        const row = `${project.mutants.has(item) ? 'mutations' : 'as found'} ${flags}`.trim();
        tally[row] = { ...tally[row], [outcome]: (tally[row]?.[outcome] ?? 0) + 1 };
        if (outcome !== 'MISMATCH') continue;
        process.exitCode = 1;
        console.log(`${dirname(project.folder)} ${flags}: ${project.mutants.get(item) ?? item}`);
        for (const { level, message } of theirs.issues)
          console.log(`  peer ${level} ${message.slice(0, 150)}`);
        for (const { rule, message } of ours?.findings ?? []) console.log(`  ours ${rule} ${message}`);
      }
    }
  } finally {
    scratch.remove();
  }
}

const projects = pathsBelow(corpus)
  .filter((path) => /(?:^|\/)openspec$/.test(path))
  .map((path) => readProject(join(corpus, path)));
if (projects.length === 0) {
  console.error(`Found no openspec folder in ${corpus}.`);
  process.exit(2);
}
addMutants(projects);
const tally = {};
for (const project of projects) compare(project, tally);
console.table(tally);
