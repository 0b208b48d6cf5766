import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import { ancestorsOf } from '../../core/paths.ts';
import { copyAsItIs } from '../../engine/copy.ts';
import { withGitVariables } from '../../git/command.ts';
import type { Repository } from '../../git/repository.ts';
import { LINK_MODE } from '../../git/trees.ts';
import { statePath } from '../../state/files.ts';
import type { GuardedEdit } from '../compare/change.ts';
import { isGoalChange } from '../compare/change.ts';
import type { Uncommitted } from '../judge/uncommitted.ts';
import { type Content, restoreTarget } from './target.ts';
import { undoGoals } from './undo-goals.ts';

interface Restoration {
  area: Uncommitted['area'];
  path: string;
  /** The blob to put there. Without one the file goes. */
  target?: { mode: string; id: string };
}

export interface Restored {
  /** Where the copies are. Absent when nothing was changed. */
  folder?: string;
  /** The edits that could not be told from the honest work around them. */
  left: GuardedEdit[];
  /** The changes in an index that cannot be written. */
  stillStaged?: Uncommitted;
}

/** Undoes the changes, after saving a copy of each file. */
export async function restore(repository: Repository, areas: readonly Uncommitted[]): Promise<Restored> {
  if (canWrite(repository.gitDir) && canWrite(repository.commonDir))
    return restoreInto(statePath(repository, 'restored'), repository, areas);

  // Codex's sandbox makes .git read-only. The index then has to stay, and new objects and the copies go elsewhere.
  const elsewhere = mkdtempSync(join(tmpdir(), 'specgate-restored-'));
  const objects = join(elsewhere, 'objects');
  mkdirSync(join(objects, 'info'), { recursive: true });
  writeFileSync(join(objects, 'info', 'alternates'), join(repository.commonDir, 'objects'));
  const onDisk = areas.filter(({ area }) => area !== 'index');
  const restored = await withGitVariables({ GIT_OBJECT_DIRECTORY: objects }, () =>
    restoreInto(elsewhere, repository, onDisk),
  ).finally(() => rmSync(objects, { recursive: true }));
  return { ...restored, stillStaged: areas.find(({ area }) => area === 'index') };
}

function canWrite(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

async function restoreInto(
  saves: string,
  repository: Repository,
  areas: readonly Uncommitted[],
): Promise<Restored> {
  const { plan, left } = await planRestorations(repository, areas);
  if (plan.length === 0) return { left };

  mkdirSync(saves, { recursive: true });
  const folder = mkdtempSync(join(saves, `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-`));
  for (const each of plan) await saveCopy(repository, each, folder);

  // The index goes first: if another git holds its lock, nothing has changed.
  for (const { path, target } of plan.filter(({ area }) => area === 'index')) {
    const change = target
      ? ['--add', '--replace', '--cacheinfo', `${target.mode},${target.id},${path}`]
      : ['--force-remove', '--', path];
    await repository.text(['update-index', ...change]);
  }
  for (const each of plan.filter(({ area }) => area === 'working tree')) await writeToDisk(repository, each);
  return { folder, left };
}

/** Whatever can refuse does so here, before any file is touched. */
async function planRestorations(
  repository: Repository,
  areas: readonly Uncommitted[],
): Promise<{ plan: Restoration[]; left: GuardedEdit[] }> {
  const scratch = mkdtempSync(join(tmpdir(), 'specgate-restore-'));
  const store = async ({ mode, bytes }: Content): Promise<Restoration['target']> => {
    writeFileSync(join(scratch, 'blob'), bytes);
    return {
      mode,
      id: await repository.text(['hash-object', '-w', '--no-filters', '--', join(scratch, 'blob')]),
    };
  };
  try {
    const plan: Restoration[] = [];
    const left: GuardedEdit[] = [];
    for (const { area, proposal, changes } of areas) {
      // A file that comes back whole needs nothing undone in it.
      const whole = changes.filter((change) => !isGoalChange(change));
      for (const change of changes.filter(
        (each) => whole.includes(each) || whole.every(({ path }) => path !== each.path),
      )) {
        const undo = isGoalChange(change) ? await undoGoals(repository, proposal, change) : undefined;
        left.push(...(undo?.left ?? []));
        const contents = undo?.contents ?? [
          [change.path, await restoreTarget(repository, proposal, change, scratch)] as const,
        ];
        for (const [path, content] of contents) {
          if (area === 'working tree') refuseLinkedFolder(repository, path);
          plan.push({ area, path, target: content && (await store(content)) });
        }
      }
    }
    return { plan, left };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function refuseLinkedFolder({ root }: Repository, path: string): void {
  const isInTheWay = (folder: string): boolean =>
    lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory() === false;
  const obstacle = ancestorsOf(path).reverse().slice(1).find(isInTheWay);
  if (obstacle === undefined) return;
  throw new CannotCheck(`${obstacle} is no longer a folder. Move it away, so that ${path} can be restored.`);
}

async function saveCopy(repository: Repository, { area, path }: Restoration, folder: string): Promise<void> {
  const copy = join(folder, area.replace(' ', '-'), path);
  mkdirSync(dirname(copy), { recursive: true });
  const onDisk = join(repository.root, path);
  if (area === 'index') {
    const bytes = await repository.blobs.read(`:0:${path}`);
    if (bytes) writeFileSync(copy, bytes);
  } else if (lstatSync(onDisk, { throwIfNoEntry: false })) {
    copyAsItIs(onDisk, copy);
  }
}

async function writeToDisk(repository: Repository, { path, target }: Restoration): Promise<void> {
  const onDisk = join(repository.root, path);
  // As a checkout would write it, with this clone's line ends.
  const bytes = target && (await repository.bytes(['cat-file', '--filters', `--path=${path}`, target.id]));
  rmSync(onDisk, { recursive: true, force: true });
  if (!target || !bytes) return;
  mkdirSync(dirname(onDisk), { recursive: true });
  if (target.mode === LINK_MODE) symlinkSync(bytes, onDisk);
  else writeFileSync(onDisk, bytes, { mode: target.mode === '100755' ? 0o777 : 0o666 });
}
