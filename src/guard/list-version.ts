import { getNodePath, getNodeValue } from 'jsonc-parser';
import { UnreadableFile } from '../core/errors.ts';
import type { TextFile } from '../core/text-file.ts';
import { type Definition, definitionOf } from '../formats/features/definition.ts';
import { type FeatureList, readFeatureList } from '../formats/features/list.ts';
import type { Repository } from '../git/repository.ts';
import { type JsonNode, parseJson } from '../syntax/json.ts';
import { versionsOf } from './history.ts';
import type { Side, Version } from './side.ts';

export type DefinedList = FeatureList & { definition: Definition };

/** What lies at the path of a feature list. */
export interface ListVersion {
  file?: TextFile;
  /** Present when its features can be read. */
  list?: DefinedList;
  /** Equal, as data, for two versions exactly when no guarded change lies between them. */
  identity: unknown;
  /** What is wrong with a file that could be mended into a list. */
  damage?: string;
}

export function readListVersion(version: Version | undefined, mutable: readonly string[]): ListVersion {
  if (!version) return { identity: undefined };
  const { file, oddity } = version;
  const damaged = (damage: string): ListVersion => {
    const text = file.text.replace(/("passes"\s*:\s*)(?:true|false)/g, '$1');
    return { file, damage, identity: { oddity, text } };
  };
  if (oddity) return damaged(`was replaced with ${oddity}`);
  try {
    const list = readFeatureList(file);
    const { root, faults, duplicateKeys } = list ?? parseJson(file);
    if (faults.length > 0 || !root)
      return damaged(file.text.trim() === '' ? 'was emptied' : 'is no longer valid JSON');
    const definition = list && definitionOf(list, mutable);
    if (!definition) return { file, identity: { unrelated: getNodeValue(root) } };
    const identity = { definition, hidden: duplicateKeys.map((key) => hiddenBy(key, mutable)) };
    return {
      file,
      list: { ...list, definition },
      identity,
      damage: duplicateKeys.length > 0 ? 'has a duplicate key' : undefined,
    };
  } catch (error) {
    if (error instanceof UnreadableFile) return damaged('is past a limit of the JSON reader');
    throw error;
  }
}

/** The value that a duplicate key hides from a parser, though a reader of the file sees it first. */
export function hiddenBy(key: JsonNode, mutable: readonly string[]): unknown {
  const property = key.parent as JsonNode;
  const twin = property.parent?.children?.findLast(
    (each) => each.offset < property.offset && each.children?.[0]?.value === key.value,
  );
  const value = mutable.includes(key.value) ? undefined : twin?.children?.[1];
  return [getNodePath(key), value && getNodeValue(value)];
}

/** What a change starts from: the side's list or, if that is damaged, its last sound version. */
export async function lastSoundList(
  repository: Repository,
  start: Side,
  path: string,
  mutable: readonly string[],
): Promise<(ListVersion & { list: DefinedList; side: Side }) | undefined> {
  let readable: Awaited<ReturnType<typeof lastSoundList>>;
  for await (const { side, version } of versionsOf(repository, start, path)) {
    const { list, ...rest } = readListVersion(version, mutable);
    if (!rest.damage) return list ? { ...rest, list, side } : readable;
    readable ??= list && { ...rest, list, side };
  }
  return readable;
}
