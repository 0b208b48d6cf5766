import type { Config } from '../../core/config.ts';
import type { Locator } from '../../core/format.ts';
import { matchesGlobs } from '../../core/globs.ts';
import { isArchived, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';

const NO_GLOBS: readonly string[] = [];
const LIST_NAME = /(?:^|\/)(?:features|feature_list|prd)\.json$/;

/** These two come from tools whose lists have no `tests` field. */
export function hasTestsField(path: string): boolean {
  return !['feature_list.json', 'prd.json'].includes(nameOf(path));
}

/** Whether a file has a feature list's name, wherever it lies. */
export function hasListName(path: string): boolean {
  return LIST_NAME.test(path);
}

/** The names of a progress field, in the order in which they are tried. */
export const PROGRESS_KEYS = [
  'passes',
  'status',
  'state',
  'done',
  'completed',
  'complete',
  'passing',
  'passed',
  'implemented',
];

/** Whether the text has one of these keys, or an escape that could spell one. */
export function mentionsKey({ text }: TextFile, keys: readonly string[] = PROGRESS_KEYS): boolean {
  const escapedKey = /"(?=[\w\\]{9,66}"\s*:)\w*\\u00[67]/;
  return new RegExp(`(?:${keys.join('|')})["'”’]?\\s*:`).test(text) || escapedKey.test(text);
}

/** A file that the config names is meant to be a list, whatever it holds. */
export function isNamedList(path: string, config: Config): boolean {
  return matchesGlobs(path, config.paths.features ?? NO_GLOBS);
}

/** Equal for two texts of a list that differ only by flips. */
export function withoutPassesValues(text: string): string {
  return text.replace(/("passes"\s*:\s*)(?:true|false)/g, '$1');
}

/** Whether a prd.json has a key by which one for a Ralph loop is known. */
export function mentionsRalph(file: TextFile): boolean {
  return (
    nameOf(file.path) === 'prd.json' && mentionsKey(file, ['branchName', 'acceptanceCriteria', 'passes'])
  );
}

/** A refused file may well be a list, and loading it tells. */
async function mayBeList(path: string, files: Snapshot, config: Config): Promise<boolean> {
  return files.read(path).then(
    (file) => file !== undefined && (mentionsKey(file) || mentionsRalph(file) || isNamedList(path, config)),
    () => true,
  );
}

export const featuresLocator: Locator = {
  id: 'features',
  unit: 'file',
  profiles: ['full', 'no-tests'],
  defaultProfile: (path) => (hasTestsField(path) ? 'full' : 'no-tests'),
  claim: (path) => (hasListName(path) && !isArchived(path) ? path : undefined),
  confirm: mayBeList,
  dependents: {
    // A test file can have any name, but only its going can fail a list.
    find: (changes, allSpecs) => (changes.some((change) => change.vacates) ? allSpecs() : []),
    block: true,
  },
  starterKinds: () => ['features'],
  open: async () => (await import('./format.ts')).featuresFormat,
};
