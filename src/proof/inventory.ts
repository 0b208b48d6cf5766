import type { Config } from '../core/config.ts';
import { digest } from '../core/digest.ts';
import { isUnderGlobs } from '../core/globs.ts';
import { claimedSpec } from '../engine/discover.ts';
import { featuresLocator } from '../formats/features/discover.ts';
import type { Feature, FeatureList } from '../formats/features/read/list.ts';
import { pathEntries } from '../formats/features/read/model.ts';
import { describeNonPath, findTestFile, looksLikeFile } from '../formats/features/read/test-files.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import type { TestTarget } from './runners/run.ts';
import type { ListsInContent } from './tested-content.ts';
import { affectsTests, listAt } from './tested-content.ts';

/** One thing to run: a test file that a feature lists, or the project's test command. */
export type Evidence = { key: string; label: string } & ({ target: TestTarget } | { command: string });

export interface Subject {
  list: FeatureList;
  feature: Feature;
}

/** A feature with what would prove it. Without evidence, nothing can. */
export interface Provable extends Subject {
  evidence: Evidence[];
}

/** The feature lists of a tree, and the config that says how their features are proven. */
export interface Inventory extends ListsInContent {
  files: FileTree;
}

export function inventoryOf(files: FileTree, config: Config): Inventory {
  const lists = files.pathsBelow('').filter((path) => claimedSpec(featuresLocator, path, config) === path);
  return { files, config, lists, definitions: new Map() };
}

/** The lists that the config does not ignore. */
export async function readLists({ files, config, lists }: Inventory): Promise<FeatureList[]> {
  const wanted = lists.filter((path) => !isUnderGlobs(path, config.ignore));
  return (await Promise.all(wanted.map((path) => listAt(files, path, config)))).filter(
    (list) => list !== undefined,
  );
}

export function passingIn(lists: readonly FeatureList[]): Subject[] {
  return lists.flatMap((list) =>
    list.features.filter(({ passes }) => passes).map((feature) => ({ list, feature })),
  );
}

/** The tests that each feature lists, else the project's test command. */
export function withEvidence(
  subjects: readonly Subject[],
  { files, config }: Inventory,
): Promise<Provable[]> {
  const { testCommand: command, featureRunner = '' } = config.verify;
  const fallback = command === undefined ? [] : [{ key: `command ${command}`, label: command, command }];
  return Promise.all(
    subjects.map(async ({ list, feature }) => {
      const entries = pathEntries(feature).filter(({ text }) => !describeNonPath(text, list.file.path));
      const listed = entries.map(async ({ text }): Promise<Evidence[]> => {
        const { path, kind } = await findTestFile(text, list.file.path, files);
        // Some lists describe their tests in words there.
        if (kind === 'folder' || kind === 'outside' || (kind === 'absent' && !looksLikeFile(text))) return [];
        const selector = /::.*/.exec(text)?.[0] ?? '';
        // A test that looks like prose is left out of the stamp, so its text goes into the key.
        const own = affectsTests(path) ? '' : digest((await files.read(path))?.text ?? '');
        return [
          {
            key: `file ${featureRunner} ${path}${selector} ${own}`,
            label: path + selector,
            target: { path, selector },
          },
        ];
      });
      const evidence = (await Promise.all(listed)).flat();
      return { list, feature, evidence: evidence.length > 0 ? evidence : fallback };
    }),
  );
}
