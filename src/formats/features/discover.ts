import type { Locator } from '../../core/format.ts';
import { isArchived, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';

const LIST_NAME = /(?:^|\/)(?:features|feature_list|prd)\.json$/;

/** These two come from tools whose lists have no `tests` field. */
export function hasTestsField(path: string): boolean {
  return !['feature_list.json', 'prd.json'].includes(nameOf(path));
}

/** Whether a file has a feature list's name, wherever it lies. */
export function hasListName(path: string): boolean {
  return LIST_NAME.test(path);
}

/** Whether the text has a key that only a feature list has, or an escape that could spell one. */
export function mentionsListKey(file: TextFile): boolean {
  const key = hasTestsField(file.path) ? /(?:passes|steps)["'”’]?\s*:/ : /passes["'”’]?\s*:/;
  return key.test(file.text) || /"(?=[\w\\]{11,36}"\s*:)\w*\\u00[67]/.test(file.text);
}

/** Equal for two texts of a list that differ only by flips. */
export function withoutPassesValues(text: string): string {
  return text.replace(/("passes"\s*:\s*)(?:true|false)/g, '$1');
}

/** A refused file may well be a list, and loading it reports the refusal. */
async function mayBeList(path: string, files: Snapshot): Promise<boolean> {
  return files.read(path).then(
    (file) => file !== undefined && mentionsListKey(file),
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
