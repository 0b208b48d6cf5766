import { dirname, join } from 'node:path';
import { toRepositoryPath } from '../engine/workspace.ts';
import type { Repository } from '../git/repository.ts';
import { statePath } from '../state/files.ts';
import { removeLines } from './clone.ts';
import { Drafts } from './drafts.ts';
import { remove, type Step } from './edits.ts';
import { holdsOnlyOurs, removeWorktreeLine } from './husky.ts';
import { addAtInstall, huskyCommand, removeAtInstall, SETUP, SETUP_WITH_HUSKY } from './install-script.ts';
import { removeFromConfigs } from './managers/configs.ts';
import { foldersToHere, manifestsIn } from './project.ts';
import { activeSite, defaultSite, huskySite, readHooksPath } from './site.ts';

/** `unsetsHooksPath` holds when husky was there only for specgate, and goes with it. */
export async function planUninstall(
  repository: Repository,
): Promise<{ steps: Step[]; unsetsHooksPath: boolean }> {
  const hooksPath = await readHooksPath(repository);
  const plain = defaultSite(repository);
  const active = activeSite(repository, hooksPath) ?? plain;
  const sites = new Map([plain, active].map((site) => [site.folder, site]));
  const drafts = new Drafts(repository.root);
  const steps: Step[] = [];
  let unsetsHooksPath = false;

  const huskyOwner = active.isHusky ? toRepositoryPath(repository.root, dirname(active.folder)) : undefined;
  for (const manifest of manifestsIn(repository, [...foldersToHere(repository), huskyOwner ?? ''])) {
    const husky = huskySite(join(repository.root, manifest.folder));
    const goes = holdsOnlyOurs(husky) && removeLines(husky).length > 0;
    removeAtInstall(drafts, manifest, SETUP);
    const ranHusky = removeAtInstall(drafts, manifest, SETUP_WITH_HUSKY);
    if (goes && (ranHusky || removeAtInstall(drafts, manifest, huskyCommand(manifest)))) {
      steps.push(...remove(husky.folder));
      sites.delete(husky.folder);
      unsetsHooksPath ||= husky.folder === active.folder && hooksPath?.scope === 'local';
      continue;
    }
    sites.set(husky.folder, husky);
    // The project has put hooks of its own into the husky that init brought.
    if (ranHusky) addAtInstall(repository, drafts, manifest, huskyCommand(manifest));
  }
  for (const site of sites.values()) steps.push(...removeLines(site), ...removeWorktreeLine(site));
  steps.push(...removeFromConfigs(repository, drafts, active));
  const notes = (['home', 'bin', 'command'] as const).flatMap((name) => remove(statePath(repository, name)));
  return { steps: [...steps, ...drafts.steps(), ...notes], unsetsHooksPath };
}
