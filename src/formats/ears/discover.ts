import type { Locator } from '../../core/format.ts';
import { folderOf, isArchived } from '../../core/paths.ts';
import { specsNamingRemoved } from '../../core/task-readers.ts';

const HOME = /(?:^|\/)\.(?:specs|kiro\/specs|spec-workflow\/specs)\//;
const SPEC_FILE = new RegExp(`${HOME.source}.+/(?:requirements|bugfix|design|tasks)\\.md$`);

export const earsLocator: Locator = {
  id: 'ears',
  unit: 'folder',
  homes: ['.specs', '.kiro', '.spec-workflow'],
  profiles: ['strict', 'kiro'],
  defaultProfile: (path) => (/(?:^|\/)\.(?:kiro|spec-workflow)\//.test(path) ? 'kiro' : 'strict'),
  // The spec's own name may be "archive": only the folders above it say that it is archived.
  claim: (path) =>
    path.endsWith('.md') && SPEC_FILE.test(path) && !isArchived(folderOf(path)) ? folderOf(path) : undefined,
  dependents: {
    find: async (changes, allSpecs, files) => [
      ...changes
        .filter(({ path }) => path.endsWith('/spec.json'))
        .map(({ path }) => folderOf(path))
        .filter((folder) => allSpecs().includes(folder)),
      ...(await specsNamingRemoved(changes, allSpecs, files)),
    ],
    block: false,
  },
  starterKinds: () => ['ears', 'kiro'],
  open: async () => (await import('./format.ts')).earsFormat,
};
