import type { Locator } from '../../core/format.ts';
import { folderOf, isArchived, nameOf } from '../../core/paths.ts';
import type { Change, Snapshot } from '../../core/snapshot.ts';
import { specsNamingRemoved } from '../../core/task-readers.ts';

/** A path below an `openspec` folder. */
interface Location {
  root: string;
  area: string;
  /** What follows the area's folder. */
  rest: string;
}

const LAYOUT = /^((?:.*?\/)??openspec)\/(specs|changes|schemas|config\.ya?ml$)(?:\/(.+))?$/;

export function locate(path: string): Location | undefined {
  const [, root, area = '', rest = ''] = (path.includes('openspec/') && LAYOUT.exec(path)) || [];
  return root === undefined || isArchived(root) ? undefined : { root, area, rest };
}

/** OpenSpec skips whatever starts with a dot. */
export function isHidden(path: string): boolean {
  return /(?:^|\/)\./.test(path);
}

/** The capability whose spec a path below a `specs` folder is. */
export function capabilityOf(path: string): string | undefined {
  return nameOf(path) === 'spec.md' && path.includes('/') && !isHidden(path) ? folderOf(path) : undefined;
}

function claim(path: string): string | undefined {
  const location = locate(path);
  if (location?.area === 'specs') return capabilityOf(location.rest) && folderOf(path);
  if (location?.area !== 'changes') return undefined;
  const id = /^(?!archive\/)([^./][^/]*)\//.exec(location.rest)?.[1];
  return id && `${location.root}/changes/${id}`;
}

/** The delta of each open change for one capability, sorted. */
export function openDeltasOf(
  root: string,
  capability: string,
  files: Snapshot,
): { change: string; path: string }[] {
  const ending = `/specs/${capability}/spec.md`;
  return files.matching(`${root}/changes/*${ending}`).flatMap((path) => {
    const change = claim(path);
    return change !== undefined && path === change + ending ? [{ change, path }] : [];
  });
}

/** A change reads the base spec of each of its deltas, the other changes' deltas for it, and the files that choose its workflow. */
function changesThatRead({ path }: Change, files: Snapshot): string[] {
  const location = locate(path);
  if (!location) return [];
  const { root, area, rest } = location;
  if (area === 'changes') {
    const capability = capabilityOf(/^[^/]+\/specs\/(.+)/.exec(rest)?.[1] ?? '');
    return capability === undefined ? [] : openDeltasOf(root, capability, files).map(({ change }) => change);
  }
  return files.list(`${root}/changes`).flatMap((file) => {
    const change = area !== 'specs' || file.endsWith(rest) ? claim(file) : undefined;
    return change && (area !== 'specs' || file === `${change}/specs/${rest}`) ? [change] : [];
  });
}

export const openspecLocator: Locator = {
  id: 'openspec',
  unit: 'folder',
  homes: ['openspec'],
  profiles: ['default'],
  defaultProfile: () => 'default',
  claim,
  dependents: {
    find: async (changes, allSpecs, files) => [
      ...changes.flatMap((change) => changesThatRead(change, files)),
      ...(await specsNamingRemoved(changes, allSpecs, files)),
    ],
    block: false,
  },
  starterKinds: () => ['openspec', 'openspec-change'],
  open: async () => (await import('./format.ts')).openspecFormat,
};
