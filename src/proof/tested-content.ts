import type { Config } from '../core/config.ts';
import { digest } from '../core/digest.ts';
import { unlessRefused } from '../core/errors.ts';
import { EDITOR_FILE } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { isNamedList } from '../formats/features/discover.ts';
import { definitionOf } from '../formats/features/read/definition.ts';
import type { FeatureList } from '../formats/features/read/list.ts';
import { mutableFields, readFeatureList } from '../formats/features/read/list.ts';
import type { Repository } from '../git/repository.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import type { Content } from '../state/content-stamp.ts';
import { contentOf, contentOnDisk } from '../state/content-stamp.ts';

const PROSE = /\.(?:md|markdown|txt|rst|adoc)$/i;
const LOG_OR_IMAGE = /\.(?:log|png|jpe?g|gif|webp|svg|ico|bmp|DS_Store)$/i;
/** These only look like prose: a build reads them, or a test compares with them. */
const BUILD_FILE = /(?:^|\/)(?:requirements\/|[^/]*(?:requirements|constraints)[^/]*\.txt$|CMakeLists\.txt$)/;
const TEST_DATA = /(?:^|\/)_*(?:fixtures?|test_?data|snapshots|golden)_*\//i;

const TEST_TEXT = /(?:^|\/)_*tests?_*\/(?:.*\/)?(?!readme)[^/]*\.(?:md|txt)$/i;

/** Whether a file's content can change what the tests say. Agents keep notes, logs and screenshots beside their work. */
export function affectsTests(path: string): boolean {
  if (PROSE.test(path) || LOG_OR_IMAGE.test(path))
    return [BUILD_FILE, TEST_DATA, TEST_TEXT].some((pattern) => pattern.test(path));
  return !EDITOR_FILE.test(path);
}

/** The content of a commit or the index, else that of the disk. */
export function contentIn(repository: Repository, { source }: FileTree): Content | Promise<Content> {
  return source.idOf ? contentOf(source.paths, source.idOf) : contentOnDisk(repository);
}

export interface ListsInContent {
  config: Config;
  /** Every path that may hold a list, ignored or not. */
  lists: readonly string[];
  /** The digest of each list's definition, by path and content id, so that one version is parsed once. */
  definitions: Map<string, string | undefined>;
}

/** The content that tests run on: without prose, logs and images, and with each list apart from its progress. */
export function testedContent(content: Content, files: Snapshot, lists: ListsInContent): Promise<Content> {
  return withoutProgress(new Map([...content].filter(([path]) => affectsTests(path))), files, lists);
}

/** Equal for two contents that differ only in the progress and the mutable fields of their lists. */
export async function withoutProgress(
  content: Content,
  files: Snapshot,
  { lists, config, definitions }: ListsInContent,
): Promise<Content> {
  const steady = new Map(content);
  for (const path of lists.filter((each) => content.has(each))) {
    const version = `${content.get(path)} ${path}`;
    if (!definitions.has(version)) {
      const list = await listAt(files, path, config);
      const definition = list && definitionOf(list, mutableFields(path, config));
      definitions.set(version, definition && digest(JSON.stringify(definition)));
    }
    steady.set(path, definitions.get(version) ?? version);
  }
  return steady;
}

export function differingPaths(left: Content, right: Content): string[] {
  return [...new Set([...left.keys(), ...right.keys()])]
    .filter((path) => left.get(path) !== right.get(path))
    .sort();
}

/** One that cannot be read is left to the spec checks. */
export async function listAt(
  files: Snapshot,
  path: string,
  config: Config,
): Promise<FeatureList | undefined> {
  const file = await files.read(path).catch(() => undefined);
  return file && unlessRefused(() => readFeatureList(file, isNamedList(path, config)));
}
