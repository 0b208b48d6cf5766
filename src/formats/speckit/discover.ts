import type { Locator } from '../../core/format.ts';
import { isArchived } from '../../core/paths.ts';

// A date such as 2025-01-31-name is another tool's convention.
const FEATURE_FILE =
  /^((?:.*\/)?specs\/(?:\d{8}-\d{6}|(?!\d{4}-\d\d-\d\d)\d{3,6})-[^/]+)\/(?:spec|plan|tasks)\.md$/;
const OTHER_FORMAT = /(?:^|\/)(?:openspec\/(?:specs|changes)|\.kiro\/specs)\//;

/** The feature folder that a spec.md, plan.md or tasks.md belongs to. */
export function featureFolderOf(path: string): string | undefined {
  const folder = path.endsWith('.md') ? FEATURE_FILE.exec(path)?.[1] : undefined;
  return folder === undefined || OTHER_FORMAT.test(folder) || isArchived(folder) ? undefined : folder;
}

export const speckitLocator: Locator = {
  id: 'speckit',
  unit: 'folder',
  homes: ['specs'],
  profiles: ['default'],
  defaultProfile: () => 'default',
  claim: featureFolderOf,
  starterKinds: () => ['speckit'],
  open: async () => (await import('./format.ts')).speckitFormat,
};
