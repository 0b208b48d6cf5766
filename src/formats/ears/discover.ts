import type { Locator } from '../../core/format.ts';
import { folderOf, isArchived } from '../../core/paths.ts';

const SPEC_FILE = /(?:^|\/)(?:\.specs|\.kiro\/specs)\/.+\/(?:requirements|bugfix|design|tasks)\.md$/;

export const earsLocator: Locator = {
  id: 'ears',
  unit: 'folder',
  homes: ['.specs', '.kiro'],
  profiles: ['strict', 'kiro'],
  defaultProfile: (path) => (/(?:^|\/)\.kiro\//.test(path) ? 'kiro' : 'strict'),
  // The spec's own name may be "archive": only the folders above it say that it is archived.
  claim: (path) =>
    path.endsWith('.md') && SPEC_FILE.test(path) && !isArchived(folderOf(path)) ? folderOf(path) : undefined,
  starterKinds: () => ['ears', 'kiro'],
  open: async () => (await import('./format.ts')).earsFormat,
};
