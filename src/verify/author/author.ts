import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';
import { plural } from '../../core/words.ts';
import { writeWithin } from '../../engine/write.ts';
import { decodeFile } from '../../snapshot/file-tree.ts';
import { annotationLines, readAnnotatedTests } from '../../trace/annotations.ts';
import type { RequirementItem, RequirementSource } from '../../trace/requirements/item.ts';
import { isCounted } from '../../trace/requirements/item.ts';
import { traceTests } from '../../trace/trace.ts';
import { contractPathOf, isOpenApi } from '../contract/names.ts';
import { isOnDisk, outputPath, removeUnedited, stampedFiles } from '../emit/folder.ts';
import { EMITTERS } from '../emit/frameworks.ts';
import { stamped } from '../emit/stamp.ts';
import { comments, indented } from '../emit/syntax.ts';
import { designOf, filesOf, type Job } from '../job.ts';
import { askAuthor } from './ask.ts';
import { authorPrompt } from './prompt.ts';

/** Adds each cited requirement's scope and fingerprint, so that a change to it shows the test to be out of date. */
function withFingerprints(file: TextFile, source: RequirementSource, comment: string): string {
  const lines = file.text.split('\n');
  for (const { line, citations } of readAnnotatedTests(file).reverse()) {
    const cited = source.items.filter((item) =>
      citations.some(
        ({ scope = item.scope, id }) => scope === item.scope && [item.id, item.parentId].includes(id),
      ),
    );
    const isScoped = citations.every(({ scope }) => scope !== undefined);
    const added = annotationLines(cited, '').slice(isScoped ? 1 : 0, -1);
    lines.splice(
      line - 1,
      0,
      ...indented(/^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '', comments(comment, added)),
    );
  }
  return lines.join('\n');
}

function collect(job: Job, folder: string, source: RequirementSource): void {
  const { comment, testFile, supportName } = EMITTERS[job.settings.framework];
  const names = readdirSync(folder, { withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && (testFile.test(entry.name) || extname(entry.name) === extname(supportName)),
    )
    .map(({ name }) => name);
  if (names.length === 0)
    job.tell(`The author command wrote no ${job.settings.framework} test into its folder.`);
  for (const name of names) {
    const path = outputPath(job, name);
    if (isOnDisk(job, path)) {
      job.tell(`Left out the author's ${name}: ${path} already exists.`);
      continue;
    }
    const text = withFingerprints(decodeFile(path, readFileSync(join(folder, name))), source, comment);
    writeWithin(
      job.workspace.root,
      path,
      stamped(comment, { maker: 'Authored for', origin: source.file }, text),
    );
    job.tell(`The author wrote ${path}`);
  }
}

async function ask(
  job: Job,
  command: string,
  files: Snapshot,
  source: RequirementSource,
  items: RequirementItem[],
): Promise<void> {
  const design = designOf(job, source);
  const paths = new Map([['requirements.md', source.file]]);
  if (design !== undefined) paths.set(`design${extname(design)}`, design);
  if (design !== undefined && !isOpenApi(design)) paths.set('design.openapi.yaml', contractPathOf(design));
  const given = new Map<string, string>();
  for (const [name, path] of paths) {
    const file = await files.read(path);
    if (file) given.set(name, file.text);
  }
  const taken = (await stampedFiles(files, job.settings.output)).map(({ path }) => nameOf(path));
  job.tell(`Asking the author command to test ${plural(items.length, 'requirement')} of ${source.file}`);
  await askAuthor(job, command, given, authorPrompt(job, items, [...given.keys()], taken), (folder) =>
    collect(job, folder, source),
  );
}

/** Has the author command write tests for what no test covers, in a folder that holds only the specs. */
export async function authorTests(job: Job, command: string): Promise<void> {
  const look = async () => {
    const files = await filesOf(job);
    return { files, ...(await traceTests(files, job.sources)) };
  };
  const before = await look();
  const outdated = new Set(before.problems.filter(({ kind }) => kind === 'outdated').map(({ file }) => file));
  for (const file of await stampedFiles(before.files, job.settings.output)) {
    if (file.maker === 'Authored for' && outdated.has(file.path)) removeUnedited(job, file);
  }
  const { files, requirements } = await look();
  for (const source of job.sources) {
    const uncovered = requirements.filter(
      (item) => item.file === source.file && isCounted(item) && item.tests.length === 0,
    );
    if (uncovered.length > 0) await ask(job, command, files, source, uncovered);
  }
}
