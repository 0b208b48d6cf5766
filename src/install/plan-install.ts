import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { quote } from '../core/words.ts';
import type { Repository } from '../git/repository.ts';
import { addLines, removeLines, writeNotes } from './clone.ts';
import { Drafts } from './drafts.ts';
import { inside, type Step } from './edits.ts';
import { unsetHooksPath } from './health.ts';
import { addHelperLine, helperLines } from './husky.ts';
import {
  addAtInstall,
  huskyCommand,
  removeAtInstall,
  runsAtInstall,
  SETUP,
  SETUP_WITH_HUSKY,
} from './install-script.ts';
import { addToConfig } from './managers/configs.ts';
import { findManagers } from './managers/find.ts';
import { declaresHusky4 } from './managers/husky4.ts';
import { type Manifest, manifestsToHere, modulesFolder } from './project.ts';
import { otherHooks } from './scripts.ts';
import { activeSite, type HookSite, huskySite, readHooksPath, shownPath } from './site.ts';

export interface HookPlan {
  /** The scripts that git will run. */
  site: HookSite;
  /** The project's node_modules, from the root. */
  modules: string;
  steps: Step[];
  /** What is left for a person to do. */
  advice: string[];
}

export async function planInstall(repository: Repository, wantsHusky: boolean): Promise<HookPlan> {
  const manifests = manifestsToHere(repository);
  const modules = modulesFolder(repository);
  const { active, isSet } = await currentSite(repository);
  const asked =
    wantsHusky && !active.isHusky ? huskyOnRequest(repository, manifests, active, isSet) : undefined;
  const husky = active.isHusky ? active : isSet ? undefined : (huskyInUse(repository, manifests) ?? asked);
  // husky would switch off the hooks that are in .git/hooks. A project that has it gets the lines for later.
  const others = active.isHusky ? [] : otherHooks(active);
  const site = husky && (asked || others.length === 0) ? husky : active;

  const steps = site === active ? [] : removeLines(active);
  if (site !== husky) steps.push(...addLines(site, modules, manifests));
  if (husky) {
    // A cloned repository could have made husky's folder a link to anywhere.
    const helpers = husky.prefix === '' ? helperLines(repository, husky, asked ? others : []) : [];
    for (const name of helpers.flatMap(([hook]) => [hook, '_/h'])) {
      inside(repository.root, shownPath(repository, join(husky.folder, name)));
    }
    steps.push(...addLines(husky, modules, manifests));
    steps.push(...helpers.flatMap(([hook, line]) => addHelperLine(husky, hook, line)));
  }

  const drafts = new Drafts(repository.root);
  const [manager] = husky ? [] : findManagers(repository, site);
  const advice = [
    ...(manager ? addToConfig(drafts, manager, site, modules) : []),
    ...setUpOtherClones(repository, drafts, manifests, husky),
  ];
  return { site, modules, steps: [...steps, ...drafts.steps(), ...writeNotes(repository)], advice };
}

/** Where git looks for hooks now, and whether core.hooksPath says so. */
async function currentSite(repository: Repository): Promise<{ active: HookSite; isSet: boolean }> {
  const hooksPath = await readHooksPath(repository);
  const active = activeSite(repository, hooksPath);
  if (active && hooksPath?.scope !== 'command') return { active, isSet: hooksPath !== undefined };
  const fault = `core.hooksPath is ${quote(hooksPath?.value ?? '')}, so no hook that init installs would run.`;
  throw new CannotCheck(`${fault} First run: ${hooksPath && unsetHooksPath(hooksPath)}`);
}

export function huskyInUse(repository: Repository, manifests: readonly Manifest[]): HookSite | undefined {
  const usesHusky = (manifest: Manifest): boolean =>
    !declaresHusky4(manifest) &&
    (existsSync(join(repository.root, manifest.folder, '.husky')) || runsAtInstall(manifest, 'husky'));
  const manifest = manifests.find(usesHusky);
  return manifest && huskySite(join(repository.root, manifest.folder));
}

function huskyOnRequest(
  repository: Repository,
  manifests: readonly Manifest[],
  active: HookSite,
  isSet: boolean,
): HookSite {
  const refuse = (reason: string): CannotCheck => new CannotCheck(`${reason} Run init without --husky.`);
  const rival = findManagers(repository, active)[0]?.name ?? (manifests.some(declaresHusky4) && 'husky 4');
  if (rival) throw refuse(`This project uses ${rival}, whose hooks husky would switch off.`);
  if (isSet) throw refuse('core.hooksPath is set, and husky would switch off the hooks there.');
  if (!manifests[0]) throw refuse('husky needs a package.json.');
  return huskySite(join(repository.root, manifests[0].folder));
}

/** Has a plain install set up each clone, where the project's packages bring what that takes. */
function setUpOtherClones(
  repository: Repository,
  drafts: Drafts,
  manifests: readonly Manifest[],
  husky?: HookSite,
): string[] {
  const dependent = manifests.find((manifest) => manifest.versionOf('specgate'));
  const owner = manifests.find(({ folder }) => join(repository.root, folder, '.husky') === husky?.folder);
  if (owner && owner === dependent) {
    // The first release wrote huskyCommand here too.
    const hadOurs = !owner.versionOf('husky') && removeAtInstall(drafts, owner, huskyCommand(owner));
    if (hadOurs || !runsAtInstall(owner, 'husky')) {
      removeAtInstall(drafts, owner, SETUP);
      addAtInstall(repository, drafts, owner, SETUP_WITH_HUSKY);
      return [];
    }
  } else if (owner && !runsAtInstall(owner, 'husky'))
    addAtInstall(repository, drafts, owner, huskyCommand(owner));

  if (dependent && !runsAtInstall(dependent, 'specgate setup'))
    addAtInstall(repository, drafts, dependent, SETUP);
  if (dependent || manifests.some((each) => !declaresHusky4(each) && each.versionOf('husky'))) return [];
  return owner
    ? ['Other clones get the hooks from the prepare script, once husky is in devDependencies.']
    : ['specgate is no dependency here. In each other clone, install it and run "specgate init --yes" once.'];
}
