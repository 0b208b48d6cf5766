import { CannotCheck } from '../../core/errors.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';
import { quote } from '../../core/words.ts';
import { type Contract, entriesOf, type Gap, isNode, listOf, operationName, routeKey } from './contract.ts';
import { toOneDialect } from './dialect.ts';
import { contractPathOf, designDigest, isOpenApi } from './names.ts';
import { readBasePath, readOperations } from './operations.ts';
import { openApiFault, type Parsed, parseOpenApi, valuesUnder } from './parse.ts';
import { readSchemes } from './security.ts';

function marksIn({ document, lineOf }: Parsed, file: string): Gap[] {
  return (['gap', 'guess'] as const).flatMap((kind) =>
    [...valuesUnder(`x-${kind}`, document)].flatMap(([marks, keys]) => {
      const [, path, method] = keys;
      const place =
        keys[0] === 'paths' && method ? `${method.toUpperCase()} ${readBasePath(document)}${path}: ` : '';
      return listOf(marks).map((mark) => ({ file, line: lineOf(keys), kind, message: place + String(mark) }));
    }),
  );
}

function toContract(parsed: Parsed, origin: string, file: string): Contract {
  const { document } = parsed;
  const gaps = marksIn(parsed, file);
  for (const rule of toOneDialect(document))
    gaps.push({
      file,
      line: 1,
      kind: 'gap',
      message: `${quote(rule)} is not valid in a schema, so it is not checked.`,
    });
  return {
    origin,
    file,
    parts: parsed.parts ?? [],
    document,
    basePath: readBasePath(document),
    operations: readOperations(parsed),
    schemes: [...readSchemes(document).values()],
    seeds: new Map(entriesOf(document['x-seeds']).map(([name, rows]) => [name, listOf(rows).filter(isNode)])),
    gaps,
    missing: [],
  };
}

/** Real files have small faults that do no harm, so OpenAPI's own schema is asked only to explain a failure. */
export async function readContract(
  file: TextFile,
  files: Pick<Snapshot, 'read'>,
  origin = file.path,
): Promise<Contract> {
  try {
    return toContract(await parseOpenApi(file, files), origin, file.path);
  } catch (error) {
    const fault = error instanceof CannotCheck ? undefined : await openApiFault(file);
    throw fault ? new CannotCheck(fault) : error;
  }
}

export async function readDesign(path: string, files: Pick<Snapshot, 'read'>): Promise<TextFile> {
  const file = await files.read(path);
  if (!file)
    throw new CannotCheck(`Found no design at ${quote(path)}: there is no such file, or it is empty.`);
  return file;
}

/** A draft that is not written anywhere, so its lines are the design's. */
async function draftInMemory(design: TextFile): Promise<Contract> {
  const { draftContract } = await import('../design/draft.ts');

  return toContract(draftContract(design), design.path, design.path);
}

/** The contract for a design: the file itself if it is OpenAPI, else the one beside it, else a draft. */
export async function loadContract(path: string, files: Pick<Snapshot, 'read'>): Promise<Contract> {
  const design = await readDesign(path, files);
  if (isOpenApi(path)) return readContract(design, files);
  const written = await files.read(contractPathOf(path));
  if (!written) return draftInMemory(design);
  const contract = await readContract(written, files, path);
  const [recorded, current] = [contract.document['x-design'], designDigest(design)];
  if (recorded === undefined || recorded === current) return contract;

  const known = new Set(contract.operations.map(routeKey));
  const added = (await draftInMemory(design)).operations.filter((each) => !known.has(routeKey(each)));
  const message = `This contract is stale: ${path} has changed. Bring it up to date and set x-design to ${current}, or delete it and run: specgate verify --draft`;
  const stale: Gap = { file: written.path, line: 1, kind: 'stale', message };
  return { ...contract, gaps: [stale, ...contract.gaps], missing: added.map(operationName) };
}
