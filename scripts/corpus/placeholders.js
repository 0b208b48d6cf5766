// Measures placeholder detection on a folder of real Markdown specs.
// Usage: node --import tsx scripts/corpus/placeholders.js FOLDER
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextFile } from '../../src/core/text-file.ts';
import { findPlaceholders, linkLabels } from '../../src/english/placeholders/find.ts';
import { specOf, TASKS } from '../../src/formats/speckit/rules/examples.ts';
import { parseMarkdown } from '../../src/syntax/markdown/document.ts';
import { linesOf } from '../../src/syntax/passage.ts';
import { faultsIn } from '../../test/support/in-memory.js';
import { splitSeed } from '../../test/support/placeholder-seeds.js';
import { TRIAL } from './placeholder-trial.js';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node --import tsx scripts/corpus/placeholders.js FOLDER');
  process.exit(2);
}

const parse = (path, text) => parseMarkdown(new TextFile(path, text));
const placeholdersOf = ({ prose }) => findPlaceholders({ start: 0, text: prose }, linkLabels(prose));
const documents = readdirSync(folder, { recursive: true })
  .filter((path) => path.endsWith('.md'))
  .sort()
  .map((path) => parse(path, readFileSync(join(folder, path), 'utf8')));

let reported = 0;
for (const document of documents) {
  for (const { start, text, certainty = 'sure' } of placeholdersOf(document)) {
    const line = document.file.lineAt(start);
    console.log(`${document.file.path}:${line}: ${certainty} ${text}\n    ${document.file.lineText(line)}`);
    reported++;
  }
}
console.log(`Reported in ${documents.length} files as they are: ${reported}`);

/** Each seed goes below a line of prose, in files spread evenly over the folder. */
const hosts = documents.filter(({ prose }) => prose.trim() !== '');
const outcomes = TRIAL.map((seed, index) => {
  const { file, prose } = hosts[Math.floor((index * hosts.length) / TRIAL.length)];
  const lines = linesOf({ start: 0, text: prose });
  const at = file.lineEnd(file.lineAt(lines[(index * 7) % lines.length].start));
  const { line, offset } = splitSeed(seed);
  const seeded = parse(file.path, `${file.text.slice(0, at)}\n${line}${file.text.slice(at)}`);
  const found = placeholdersOf(seeded).find(({ start }) => start === at + 1 + offset);
  if (!found) console.log(`Missed: ${line}`);
  return found;
});
const found = outcomes.filter(Boolean);
const sure = found.filter((each) => !each.certainty);
console.log(`Seeded: ${TRIAL.length}. Found: ${found.length}, of which sure: ${sure.length}`);

// Spec Kit blocks only its own templates' text, so there each line is tried again, as a requirement.
const inSpecKit = { error: 0, warning: 0, neither: 0 };
for (const seed of TRIAL) {
  const text = splitSeed(seed).line.replace(/^(?:#+|[-*>]|\d+\.) +/, '');
  const faults = await faultsIn({ ...specOf({ requirements: `- **FR-001**: ${text}` }), ...TASKS });
  const [severity = 'neither'] = faults.find((fault) => fault.includes('template-text'))?.split(' ') ?? [];
  if (severity === 'neither') console.log(`Let through in Spec Kit: ${text}`);
  inSpecKit[severity]++;
}
console.log('As a Spec Kit requirement:', inSpecKit);
