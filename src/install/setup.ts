import type { Repository } from '../git/repository.ts';
import { notedByInit } from '../state/home.ts';
import { addLines, writeNotes } from './clone.ts';
import { activateHusky, holdsOnlyOurs, keepGuardInStubs } from './husky.ts';
import { huskyInUse } from './plan-install.ts';
import { manifestsToHere, modulesFolder } from './project.ts';
import { otherHooks } from './scripts.ts';
import { activeSite, readHooksPath } from './site.ts';

/** Does for one clone what init did for the first, and writes to no tracked file. False where that is not wanted. */
export async function setUpClone(repository: Repository, withHusky: boolean): Promise<boolean> {
  const manifests = manifestsToHere(repository);
  // A package that was unpacked or installed somewhere inside another project is no clone.
  const tracked = await repository.fields(['ls-files', '-z', '--', `:(literal)${manifests.at(-1)?.path}`]);
  const husky = huskyInUse(repository, manifests);
  if (tracked.length === 0 || (husky && process.env.HUSKY === '0')) return false;

  if (husky && withHusky) {
    // Where husky is there only for specgate, it is not worth switching off this clone's own hooks.
    const current = activeSite(repository, await readHooksPath(repository));
    const wouldHide = current && !current.isHusky && otherHooks(current).length > 0;
    if (!wouldHide || !holdsOnlyOurs(husky)) activateHusky(repository, husky);
  }
  const hooksPath = await readHooksPath(repository);
  const site = activeSite(repository, hooksPath);
  if (site?.isHusky) keepGuardInStubs(site);
  const isUntracked = site && (!hooksPath || site.folder.startsWith(repository.commonDir));
  const lines = isUntracked ? addLines(site, modulesFolder(repository), manifests) : [];
  // All worktrees share the notes, which must not come to depend on one that will soon be removed.
  const keepsNotes = repository.gitDir !== repository.commonDir && notedByInit(repository).hasPackage;
  for (const step of [...lines, ...(keepsNotes ? [] : writeNotes(repository))]) step.apply();
  return true;
}
