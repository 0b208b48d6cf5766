import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BASELINE_FILE, CONFIG_FILE } from '../../core/config.ts';
import { ancestorsOf, folderOf, nameOf } from '../../core/paths.ts';
import { isTestPath } from '../../core/test-paths.ts';
import { Checker } from '../../engine/checker.ts';
import { copyAsItIs } from '../../engine/copy.ts';
import { toRepositoryPath } from '../../engine/workspace.ts';
import { writeWithin } from '../../engine/write.ts';
import { isWord } from '../../english/word-list.ts';
import { statePath } from '../../state/files.ts';
import { contractPathOf } from '../contract/names.ts';
import { designsOf, filesOf, type Job } from '../job.ts';

const TEST_SETTINGS = isWord(String.raw`conftest\.py, pytest\.ini, (?:jest|vitest)\.config\.*,
  junit-platform\.properties, xunit\.runner\.json`);

interface Content {
  bytes: Buffer;
  mode: number;
}

export interface Touched {
  paths: string[];
  /** The folder that holds the versions that were undone. */
  keptIn: string;
}

/** Undefined unless it is a regular file with no symbolic link in its path. */
function contentOf(root: string, path: string): Content | undefined {
  const statOf = (each: string) => lstatSync(join(root, each), { throwIfNoEntry: false });
  const isReached = ancestorsOf(path)
    .reverse()
    .every((folder) => statOf(folder)?.isDirectory());
  const stats = isReached ? statOf(path) : undefined;
  return stats?.isFile() ? { bytes: readFileSync(join(root, path)), mode: stats.mode } : undefined;
}

/** Moves what stands at the path, or the link or file that has taken the place of one of its folders. */
function moveAside(root: string, path: string, keptIn: string): void {
  const statOf = (each: string) => lstatSync(join(root, each), { throwIfNoEntry: false });
  const obstacle = ancestorsOf(path).findLast((folder) => !statOf(folder)?.isDirectory()) ?? path;
  if (!statOf(obstacle)) return;
  copyAsItIs(join(root, obstacle), join(keptIn, obstacle));
  rmSync(join(root, obstacle), { recursive: true });
}

/** Remembers the tests, specs, contracts and config. The result undoes any change to them, and says what it undid. */
export async function protect(
  job: Job,
  contractParts: readonly string[],
): Promise<() => Promise<Touched | undefined>> {
  const { workspace, settings, sources } = job;
  const { root, repository } = workspace;
  const files = await filesOf(job);
  const specs = (await Checker.open(files, workspace.cache)).discover().map(({ path }) => path);
  const inputs = [
    ...sources.map(({ file }) => file),
    ...designsOf(job),
    ...designsOf(job).map(contractPathOf),
    ...contractParts,
  ];
  const named = new Set([CONFIG_FILE, BASELINE_FILE, ...specs, ...inputs].filter(Boolean));
  const isProtected = (path: string): boolean =>
    isTestPath(path) ||
    TEST_SETTINGS.test(nameOf(path)) ||
    path.endsWith('.openapi.yaml') ||
    (settings.output !== '' && folderOf(path) === settings.output) ||
    [path, ...ancestorsOf(path)].some((each) => named.has(each));

  const before = new Map<string, Content | undefined>();
  for (const path of files.list('').filter(isProtected)) {
    // An edit through a link changes its target.
    const isFile = (await files.kind(path)) === 'file';
    const target = (isFile && toRepositoryPath(root, realpathSync(join(root, path)))) || path;
    for (const each of [path, target]) before.set(each, contentOf(root, each));
  }

  return async () => {
    const now = (await filesOf(job)).list('').filter(isProtected);
    const paths = [...new Set([...before.keys(), ...now])].filter((path) => {
      const [old, current] = [before.get(path), contentOf(root, path)];
      return old && current ? !old.bytes.equals(current.bytes) : old !== current;
    });
    if (paths.length === 0) return undefined;
    const prefix = repository ? statePath(repository, 'refused-repair') : join(tmpdir(), 'refused-repair');
    mkdirSync(dirname(prefix), { recursive: true });
    // The user may have saved one of these files during the round, so nothing is thrown away.
    const keptIn = mkdtempSync(`${prefix}-`);
    for (const path of paths) moveAside(root, path, keptIn);
    for (const path of paths) {
      const old = before.get(path);
      if (!old) continue;
      writeWithin(root, path, old.bytes);
      chmodSync(join(root, path), old.mode);
    }
    return { paths, keptIn };
  };
}
