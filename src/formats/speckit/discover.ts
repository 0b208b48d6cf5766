import type { Locator } from '../../core/format.ts';
import { folderOf, isArchived } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { specsNamingRemoved } from '../../core/task-readers.ts';

// A date such as 2025-01-31-name is another tool's convention.
// Spec Kit drops all but Latin letters and digits from a name, which can leave just "001-".
const NUMBER = /\d{8}-\d{6}|(?!(?:\d\d){1,2}-\d\d-\d\d)\d{1,6}/;
const FEATURE_FILE = new RegExp(
  String.raw`^((?:.*/)?specs/(?:${NUMBER.source})-[^/]*)/(?:spec|plan|tasks)\.md$`,
);
const OTHER_FORMAT = /(?:^|\/)(?:openspec\/(?:specs|changes)|\.(?:kiro|spec-workflow)\/specs)\//;

/** The feature folder that a spec.md, plan.md or tasks.md belongs to. */
export function featureFolderOf(path: string): string | undefined {
  const folder = path.endsWith('.md') ? FEATURE_FILE.exec(path)?.[1] : undefined;
  return folder === undefined || OTHER_FORMAT.test(folder) || isArchived(folder) ? undefined : folder;
}

/** Spec Kit's scripts write three digits or more. An agent that makes the folder itself may write `1-user-auth`. */
export function hasShortNumber(folder: string): boolean {
  return /(?:^|\/)\d\d?-[^/]*$/.test(folder);
}

/** The feature folders beside this one that have its number and a spec.md, sorted. */
export function featuresNumberedAs(folder: string, files: Snapshot): string[] {
  const start = /^(?:.*\/)?(?:\d{8}-\d{6}|\d+)-(?=[^/]*$)/.exec(folder)?.[0];
  if (start === undefined) return [];
  const folders = files.matching(`${start}*/spec.md`).flatMap((path) => featureFolderOf(path) ?? []);
  return folders.filter((each) => folderOf(each) === folderOf(folder));
}

function featuresThatRead(path: string, files: Snapshot): string[] {
  const folder = featureFolderOf(path.replace(/\/research\.md$/, '/spec.md'));
  return folder === undefined ? [] : featuresNumberedAs(folder, files);
}

export const speckitLocator: Locator = {
  id: 'speckit',
  unit: 'folder',
  homes: ['specs'],
  profiles: ['default'],
  defaultProfile: () => 'default',
  claim: featureFolderOf,
  dependents: {
    find: async (changes, allSpecs, files) => [
      ...changes.flatMap(({ path }) => featuresThatRead(path, files)),
      ...(await specsNamingRemoved(changes, allSpecs, files)),
    ],
    block: false,
  },
  starterKinds: () => ['speckit'],
  open: async () => (await import('./format.ts')).speckitFormat,
};
