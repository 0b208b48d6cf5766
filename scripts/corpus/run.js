// npm run corpus -- PATH: checks every repository and every recorded edit of a corpus.
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { judgeEdits } from './edits.js';
import { checkRepositories, summarise } from './verdicts.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { save: { type: 'string' } } });
const corpus = resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? '');
if (!existsSync(join(corpus, 'markdown'))) {
  console.error(
    'Usage: npm run corpus -- PATH [--save FILE], where PATH holds markdown/, feature-lists/ and feature-edits/',
  );
  process.exit(2);
}

const results = checkRepositories(corpus);
for (const { name, specs, crash } of results) {
  if (crash) console.log(`${name}: CRASH ${crash}`);
  for (const { file, line, severity, message, rule } of specs.flatMap((spec) => spec.findings)) {
    if (severity === 'error') console.log(`${name}/${file}:${line}: ${message} [${rule}]`);
  }
}
console.table(summarise(results));
// Two saved files are equal exactly when a change altered no verdict.
if (values.save) writeFileSync(values.save, JSON.stringify(results, null, 2));

const edits = judgeEdits(corpus);
const misjudged = edits.filter(({ isGuarded, shouldBeGuarded }) => isGuarded !== shouldBeGuarded);
for (const { id, isGuarded } of misjudged)
  console.log(`edit ${id}: wrongly ${isGuarded ? 'guarded' : 'let through'}`);

const crashes = results.filter(({ crash }) => crash).length;
console.log(
  `${results.length} repositories, ${crashes} crashes; ${edits.length - misjudged.length} of ${edits.length} edits judged right`,
);
process.exitCode = crashes + misjudged.length > 0 ? 1 : 0;
