import { getNodePath, getNodeValue } from 'jsonc-parser';
import { unlessRefused } from '../../core/errors.ts';
import { TextFile } from '../../core/text-file.ts';
import { isNamedList, withoutPassesValues } from '../../formats/features/discover.ts';
import { type Definition, definitionOf } from '../../formats/features/read/definition.ts';
import { type FeatureList, mutableFields, readFeatureList } from '../../formats/features/read/list.ts';
import { PASSES } from '../../formats/features/read/progress.ts';
import type { Repository } from '../../git/repository.ts';
import { type JsonDocument, type JsonFault, type JsonNode, parseJson } from '../../syntax/json.ts';
import type { GuardConfig } from './guarded-files.ts';
import { guardedName } from './guarded-files.ts';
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
  faults?: JsonFault[];
}

/** What the config says about the list at a path. */
export interface ListRules {
  mutable: readonly string[];
  isNamed: boolean;
}

export function listRules(path: string, config: GuardConfig): ListRules {
  const name = guardedName(path, config);
  return { mutable: mutableFields(name, config), isNamed: isNamedList(name, config) };
}

/** Finding what each one hides takes a search of its object. */
const MOST_DUPLICATES = 500;

export function readListVersion(version: Version | undefined, { mutable, isNamed }: ListRules): ListVersion {
  if (!version) return { identity: undefined };
  const { file, oddity } = version;
  const damaged = (damage: string): ListVersion => {
    const text = withoutPassesValues(file.text);
    return { file, damage, identity: { oddity, text } };
  };
  if (oddity) return damaged(`was replaced with ${oddity}`);
  const document = unlessRefused(() => readFeatureList(file, isNamed) ?? parseJson(file));
  if (!document) return damaged('is past a limit of the JSON reader');
  const { root, faults, duplicateKeys } = document;
  if (file.text.trim() === '') return damaged('was emptied');
  if (faults.length > 0 || !root) {
    const damage = /^<{7} /m.test(file.text)
      ? 'holds a conflict that is not resolved yet'
      : 'is no longer valid JSON';
    return { ...damaged(damage), faults };
  }
  if (duplicateKeys.length > MOST_DUPLICATES) return damaged('has duplicate keys');
  const list = isList(document) ? document : undefined;
  const definition = list && definitionOf(list, mutable);
  if (!definition) return { file, identity: { unrelated: getNodeValue(root) } };
  // Left out for `passes`, so that the fingerprints in old trailers still match.
  const progress = list.progress === PASSES ? {} : { progress: list.progress.key };
  const identity = {
    definition,
    ...progress,
    hidden: duplicateKeys.map((key) => hiddenBy(key, list, mutable)),
  };
  return {
    file,
    list: { ...list, definition },
    identity,
    damage: duplicateKeys.length > 0 ? 'has a duplicate key' : undefined,
  };
}

function isList(document: JsonDocument): document is FeatureList {
  return 'features' in document;
}

/** The value that a duplicate key hides from a parser, though a reader of the file sees it first. */
export function hiddenBy(key: JsonNode, { progress }: FeatureList, mutable: readonly string[]): unknown {
  const property = key.parent as JsonNode;
  const twin = property.parent?.children?.findLast(
    (each) => each.offset < property.offset && each.children?.[0]?.value === key.value,
  );
  const value = [progress.key, ...mutable].includes(key.value) ? undefined : twin?.children?.[1];
  return [getNodePath(key), value && getNodeValue(value)];
}

/** The side's list or, if that is damaged, its last sound version. Failing that, the last that can be read. */
export async function lastSoundList(
  repository: Repository,
  start: Side,
  path: string,
  rules: ListRules,
): Promise<(ListVersion & { side: Side }) | undefined> {
  let readable: (ListVersion & { side: Side }) | undefined;
  for await (const { side, version } of versionsOf(repository, start, path)) {
    const found = readListVersion(version, rules);
    if (!found.damage) return found.list ? { ...found, side } : readable;
    if (readable) continue;
    const guess = found.faults
      ? readListVersion({ file: withoutFaults(version.file, found.faults) }, rules)
      : found;
    if (guess.list) readable = { ...guess, side };
  }
  return readable;
}

/** A list that has always had comments or trailing commas still says what the goal is. */
function withoutFaults({ path, text }: TextFile, faults: readonly JsonFault[]): TextFile {
  const kept = faults.map(({ start }, index) => text.slice(faults[index - 1]?.end ?? 0, start));
  return new TextFile(path, kept.join('') + text.slice(faults.at(-1)?.end));
}

export function listInVersion(
  version: Version | undefined,
  path: string,
  config: GuardConfig,
): FeatureList | undefined {
  return readListVersion(version, listRules(path, config)).list;
}
