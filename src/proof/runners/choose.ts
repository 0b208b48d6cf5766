import { folderOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { dependenciesOf, manifestOf, nearestWith, textOf, upFrom } from './project.ts';
import type { Runner } from './runner.ts';

export const RUNNERS = {
  node: async () => (await import('./frameworks/node.ts')).nodeTest,
  vitest: async () => (await import('./frameworks/vitest.ts')).vitest,
  jest: async () => (await import('./frameworks/jest.ts')).jest,
} satisfies Record<string, () => Promise<Runner>>;

/** Files with an equal choice share a call. */
export interface Choice {
  runner: keyof typeof RUNNERS;
  folder: string;
}

const BY_IMPORT = { vitest: 'vitest', '@jest/globals': 'jest', 'node:test': 'node', jest: 'jest' } as const;
/** The runners whose tests need import nothing, by the packages that bring them. */
const BY_PACKAGE = { vitest: 'vitest', jest: 'jest' } as const;

async function javaScriptRunner(files: Snapshot, path: string): Promise<Choice> {
  const source = await textOf(files, path);
  const folder = (await nearestWith(files, folderOf(path), 'package.json')) ?? '';
  for (const [name, runner] of Object.entries(BY_IMPORT))
    if (new RegExp(`\\b(?:from|import|require)[\\s(]*['"]${name}['"]`).test(source))
      return { runner, folder };
  for (const each of upFrom(folder)) {
    const manifest = await manifestOf(files, each);
    const scriptWords = String(manifest.scripts?.test).split(/[^\w-]+/);
    for (const names of [scriptWords, dependenciesOf(manifest)]) {
      const [, runner] = Object.entries(BY_PACKAGE).find(([name]) => names.includes(name)) ?? [];
      if (runner) return { runner, folder: each };
    }
  }
  return { runner: 'node', folder };
}

export async function chooseRunner(files: Snapshot, path: string): Promise<Choice | undefined> {
  if (/\.[cm]?[jt]sx?$/.test(path)) return javaScriptRunner(files, path);
  return undefined;
}
