import { nameOf } from '../../core/paths.ts';

export type ManagerName = 'lefthook' | 'pre-commit' | 'simple-git-hooks';

/** Each manager's configs that are data, in the order in which it looks for them. hooks/run.sh names them too. */
export const MANAGER_FILES: Record<ManagerName, readonly string[]> = {
  lefthook: ['yml', 'yaml', 'json', 'jsonc', 'toml'].flatMap((ending) =>
    ['lefthook', '.lefthook', '.config/lefthook'].map((name) => `${name}.${ending}`),
  ),
  'pre-commit': ['.pre-commit-config.yaml'],
  'simple-git-hooks': ['.simple-git-hooks.json', 'simple-git-hooks.json', 'package.json'],
};

/** The manager whose config a file can be. Only simple-git-hooks has one below the root. */
export function managerOf(path: string): ManagerName | undefined {
  if (MANAGER_FILES['simple-git-hooks'].includes(nameOf(path))) return 'simple-git-hooks';
  if (MANAGER_FILES.lefthook.includes(path)) return 'lefthook';
  return MANAGER_FILES['pre-commit'].includes(path) ? 'pre-commit' : undefined;
}
