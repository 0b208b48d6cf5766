import { posix } from 'node:path';
import { isMap, isScalar, parseDocument } from 'yaml';
import { CannotCheck, messageOf } from '../../core/errors.ts';
import { resolveWithin } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';
import { quote } from '../../core/words.ts';
import { isNode, type Node } from './contract.ts';
import { targetOf } from './schemas.ts';
import { fromSwagger } from './swagger.ts';

export interface Parsed {
  document: Node;
  /** The other files that it refers to. */
  parts?: string[];
  /** The line of the key that these keys lead to, or of the nearest one above it. */
  lineOf(keys: readonly string[]): number;
}

/** YAML or JSON, as plain data. */
export function parseData(file: TextFile): Parsed {
  const yaml = parseDocument(file.text, { uniqueKeys: false, merge: true, prettyErrors: false });
  const [fault] = yaml.errors;
  if (fault) throw new CannotCheck(`${file.path}:${file.lineAt(fault.pos[0])}: ${fault.message}`);
  const lineOf = (keys: readonly string[]): number => {
    let [node, offset]: [unknown, number] = [yaml.contents, 0];
    for (const wanted of keys) {
      const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && String(key.value) === wanted);
      if (!pair || !isScalar(pair.key)) break;
      [node, offset] = [pair.value, pair.key.range?.[0] ?? offset];
    }
    return file.lineAt(offset);
  };
  try {
    // Through JSON, so that an alias becomes a copy, and one that holds itself is refused.
    return { document: JSON.parse(JSON.stringify(yaml.toJS() ?? null)), lineOf };
  } catch (error) {
    throw new CannotCheck(`${file.path}:1: ${messageOf(error).split('\n')[0]}`);
  }
}

/** Each value under the key at any depth, with the keys that lead to its holder. */
export function* valuesUnder(
  wanted: string,
  node: unknown,
  keys: string[] = [],
): Iterable<[unknown, string[]]> {
  if (typeof node !== 'object' || node === null) return;
  for (const [key, value] of Object.entries(node)) {
    if (key === wanted) yield [value, keys];
    else if (key !== 'example') yield* valuesUnder(wanted, value, [...keys, key]);
  }
}

function referencesIn(document: Node): [string, string[]][] {
  return [...valuesUnder('$ref', document)].filter(
    (each): each is [string, string[]] => typeof each[0] === 'string',
  );
}

/** Copies in what the document takes from other files of the project. Nothing is downloaded. */
async function bundled(
  document: Node,
  path: string,
  files: Pick<Snapshot, 'read'>,
  parts: string[],
): Promise<Node> {
  const { bundle } = await import('@apidevtools/json-schema-ref-parser');
  const root = 'project://files/root/';
  const read = async ({ url }: { url: string }): Promise<Node> => {
    const inside = url.startsWith(root)
      ? resolveWithin('', decodeURIComponent(url.slice(root.length)))
      : undefined;
    const file = inside === undefined ? undefined : await files.read(inside);
    if (!file) throw new Error(`${quote(inside ?? url)} is no file of this project`);
    parts.push(file.path);
    return parseData(file).document;
  };
  try {
    const resolve = { file: false, http: false, project: { order: 1, canRead: true, read } } as const;
    return await bundle(root + posix.normalize(path), document, { resolve });
  } catch (error) {
    throw new CannotCheck(
      `${path}: a reference cannot be followed: ${messageOf(error).replaceAll(root, '')}`,
    );
  }
}

export async function parseOpenApi(file: TextFile, files: Pick<Snapshot, 'read'>): Promise<Parsed> {
  const { document: written, lineOf } = parseData(file);
  if (!isNode(written) || !/^[23]\b/.test(String(written.openapi ?? written.swagger)))
    throw new CannotCheck(`${file.path}:1: Found no "openapi" version. Expected OpenAPI 3.0 or 3.1.`);
  const isWhole = referencesIn(written).every(([reference]) => reference.startsWith('#'));
  const parts: string[] = [];
  const document = isWhole ? written : await bundled(written, file.path, files, parts);
  for (const [reference, keys] of referencesIn(document)) {
    if (targetOf(document, reference) !== undefined) continue;
    const fault = `${quote(reference)} leads to nothing`;
    // Without a schema or a response, the operation can still be tested.
    if (keys[0] === 'paths' && keys.length <= 3)
      throw new CannotCheck(`${file.path}:${lineOf([...keys, '$ref'])}: ${fault}.`);
    const holder = keys.reduce((node, key) => node[key], document);
    delete holder.$ref;
    holder['x-gap'] = `${fault}, so it is not checked.`;
  }
  return { document: document.swagger ? fromSwagger(document) : document, parts, lineOf };
}

/** Where and how a file departs from OpenAPI's own schema, if it does. */
export async function openApiFault(file: TextFile): Promise<string | undefined> {
  const { Validator } = await import('@seriousme/openapi-schema-validator');
  const { document, lineOf } = parseData(file);
  const { valid, errors = [] } = await new Validator().validate(isNode(document) ? document : {});
  if (valid) return undefined;
  if (typeof errors === 'string') return `${file.path}:1: ${errors}`;
  const [deepest] = errors.toSorted((left, right) => right.instancePath.length - left.instancePath.length);
  const keys = (deepest?.instancePath ?? '')
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/'));
  return `${file.path}:${lineOf(keys)}: ${quote(keys.at(-1) ?? 'The document')} ${deepest?.message}`;
}
