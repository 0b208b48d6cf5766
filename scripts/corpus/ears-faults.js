// Seeds one fault at a time into the corpus's Kiro specs, and counts the errors that appear on its line.
// Faults are placed by plain patterns, not by the reader under test.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isError } from '../../src/core/finding.ts';
import { earsSpec, KIRO } from '../../test/support/ears.js';
import { checkFiles } from '../../test/support/in-memory.js';
import { findingsOf } from '../../test/support/repo.js';

const HEADING = /^(### (?:Requirement|要件|需求) ?)(\d+)/;
const FAULTS = {
  'SHALL made "should"': {
    file: 'requirements',
    rule: 'ears/modal',
    seed: (line) => (/^\d+\. /.test(line) ? line.replace(/\bshall\b/gi, 'should') : line),
  },
  'a link to nothing': {
    file: 'tasks',
    rule: 'ears/dangling-link',
    seed: (line, index) =>
      line.replace(
        /((?:_Requirements:|_需求:|Validates: Requirements) )(\d+)[\d.]*/,
        index % 2 ? '$1$2.99' : '$0199.1',
      ),
  },
  'a repeated requirement number': {
    file: 'requirements',
    rule: 'ears/repeated-id',
    seed(line, index, lines) {
      const previous = lines.slice(0, index).findLast((each) => HEADING.test(each));
      return previous ? line.replace(HEADING, (_, words) => words + HEADING.exec(previous)[2]) : line;
    },
  },
};

const root = join(process.argv[2], 'markdown');
const specs = readdirSync(root, { recursive: true })
  .filter((path) => /\.kiro.specs.[^\\/]+$/.test(path) && existsSync(join(root, path, 'requirements.md')))
  .sort()
  .map((path) => {
    const names = ['requirements', 'tasks'].filter((name) => existsSync(join(root, path, `${name}.md`)));
    return {
      path,
      files: Object.fromEntries(
        names.map((name) => [name, readFileSync(join(root, path, `${name}.md`), 'utf8')]),
      ),
    };
  });

const errorsOf = async (files) => findingsOf(await checkFiles(earsSpec(KIRO, files))).filter(isError);
const failing = [];
for (const { path, files } of specs) if ((await errorsOf(files)).length > 0) failing.push(path);
console.log(`${failing.length} of ${specs.length} specs fail as they are: ${failing.join(', ')}`);

for (const [name, { file, rule, seed }] of Object.entries(FAULTS)) {
  let [seeded, caught] = [0, 0];
  for (const { path, files } of specs) {
    const lines = files[file]?.split('\n') ?? [];
    for (const [index, line] of lines.entries()) {
      const faulty = seed(line, index, lines);
      if (faulty === line) continue;
      const errors = await errorsOf({ ...files, [file]: lines.with(index, faulty).join('\n') });
      seeded++;
      if (errors.some((error) => error.rule === rule && error.line === index + 1)) caught++;
      else console.log(`  missed ${path}/${file}.md:${index + 1}: ${faulty.slice(0, 200)}`);
    }
  }
  console.log(`${name}: ${caught} of ${seeded} caught on the right line`);
  if (caught < seeded * 0.98) process.exitCode = 1;
}
if (failing.length > specs.length / 10) process.exitCode = 1;
