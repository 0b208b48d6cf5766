import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { CannotCheck } from '../../core/errors.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';
import { quote } from '../../core/words.ts';
import { writeWithin } from '../../engine/write.ts';
import { decodeFile } from '../../snapshot/file-tree.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { isCounted } from '../../trace/requirements/item.ts';
import { type Contract, operationName, routeKey } from '../contract/contract.ts';
import { draftText } from '../contract/drafts.ts';
import { loadContract, readContract, readDesign } from '../contract/load.ts';
import { contractPathOf, designDigest, isOpenApi } from '../contract/names.ts';
import { openApiFault } from '../contract/parse.ts';
import { isOnDisk } from '../emit/folder.ts';
import { readStamp, stamped } from '../emit/stamp.ts';
import { designsOf, filesOf, type Job, sourcesOf } from '../job.ts';
import { buildPlan } from '../plan/build.ts';
import { isCitedAs } from '../plan/link.ts';
import { askAuthor } from './ask.ts';
import { contractPrompt } from './prompt.ts';

const NAME = 'design.openapi.yaml';

/** Throws unless the author's file is valid OpenAPI that keeps to the specs. */
async function check(
  file: TextFile,
  draft: Contract,
  specs: string,
  items: RequirementItem[],
): Promise<void> {
  const refuse = (reason: string): never => {
    throw new CannotCheck(reason);
  };
  const contract = await readContract(file, { read: async () => undefined });
  const fault = await openApiFault(file);
  if (fault) refuse(fault);
  const [drafted, given] = [draft, contract].map(({ operations }) => new Set(operations.map(routeKey)));
  for (const each of draft.operations)
    if (!given?.has(routeKey(each))) refuse(`It lacks ${operationName(each)}.`);
  for (const each of contract.operations) {
    const fixedParts = each.path.slice(contract.basePath.length).split(/\/?\{[^{}]*\}/);
    if (!drafted?.has(routeKey(each)) && !fixedParts.every((part) => specs.includes(part)))
      refuse(`The specs do not name ${operationName(each)}.`);
    if (each.isDeferred) refuse(`It defers ${operationName(each)}, which only a person may do.`);
    const ids = [each, ...each.answers].flatMap(({ requirementIds }) => requirementIds);
    const isDrafted = (id: string): boolean =>
      draft.operations.some(({ requirementIds }) => requirementIds.includes(id));
    const unknown = ids.find((id) => !isDrafted(id) && !items.some((item) => isCitedAs(item, [id])));
    if (unknown) refuse(`${operationName(each)} cites ${quote(unknown)}, which is no requirement.`);
  }
  // Planning compiles the schemas of its requests.
  buildPlan(contract, [], items);
}

async function complete(job: Job, command: string, files: Snapshot, origin: string): Promise<void> {
  const path = contractPathOf(origin);
  const [design, stamp] = [await readDesign(origin, files), readStamp((await files.read(path))?.text ?? '')];
  const present = await loadContract(origin, files);
  const isStale = present.gaps.some(({ kind }) => kind === 'stale');
  // What a person has written or edited is never replaced.
  if (isOnDisk(job, path) && (!stamp || stamp.isEdited || (stamp.maker === 'Authored for' && !isStale)))
    return;
  const draft = await loadContract(origin, {
    read: async (each) => (each === path ? undefined : files.read(each)),
  });
  if (draft.operations.length === 0 && !/\b(?:GET|POST|PUT|PATCH|DELETE)\b/.test(design.text)) return;

  const sources = sourcesOf(job, origin);
  const items = sources.flatMap((source) => source.items);
  const requirements = await Promise.all(sources.map(async ({ file }) => (await files.read(file))?.text));
  const specs = new Map([
    ['design.md', design.text],
    ['requirements.md', requirements.join('\n\n')],
  ]);
  const drafted = await draftText(design);
  job.tell(`Asking the author command to complete the contract of ${origin}`);
  const prompt = contractPrompt(NAME, [...specs.keys()], items.filter(isCounted));
  const file = await askAuthor(job, command, new Map([...specs, [NAME, drafted]]), prompt, (folder) => {
    const isFile = lstatSync(join(folder, NAME), { throwIfNoEntry: false })?.isFile();
    return isFile ? decodeFile(NAME, readFileSync(join(folder, NAME))) : undefined;
  });
  if (!file || file.text === drafted) return job.tell('The author left the contract as it was drafted.');
  try {
    await check(file, draft, [...specs.values()].join('\n'), items);
  } catch (error) {
    if (error instanceof CannotCheck)
      throw new CannotCheck(`The author's contract for ${origin} is refused. ${error.message}`);
    throw error;
  }
  const yaml = parseDocument(file.text);
  yaml.set('x-design', designDigest(design));
  writeWithin(
    job.workspace.root,
    path,
    stamped('#', { maker: 'Authored for', origin }, yaml.toString({ lineWidth: 0 })),
  );
  job.tell(`The author wrote ${path}`);
}

/** Has the author command complete the draft of each Markdown design, in a folder that holds only the specs. */
export async function authorContracts(job: Job, command: string): Promise<void> {
  const files = await filesOf(job);
  for (const origin of designsOf(job).filter((path) => !isOpenApi(path)))
    await complete(job, command, files, origin);
}
