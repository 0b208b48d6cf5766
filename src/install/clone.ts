import type { Repository } from '../git/repository.ts';
import { HOOK_NAMES } from '../guard/compare/hook-lines.ts';
import { machineNotes } from '../state/home.ts';
import { type Step, write } from './edits.ts';
import { declaresHusky4, giveBackToHusky4, standInForHusky4 } from './managers/husky4.ts';
import { removeCopiedCall } from './managers/simple-git-hooks.ts';
import type { Manifest } from './project.ts';
import { addLine, removeDisplacedLines, removeLine } from './scripts.ts';
import type { HookSite } from './site.ts';

/** The lines go into a manager's hooks too. There they have the terminal, and nothing that the manager skips skips them. */
export function addLines(site: HookSite, modules: string, manifests: readonly Manifest[]): Step[] {
  const hasHusky4 = !site.isHusky && manifests.some(declaresHusky4);
  return HOOK_NAMES.flatMap((hook) => [
    ...removeDisplacedLines(site, hook),
    ...(standInForHusky4(site, hook, modules, hasHusky4) ?? addLine(site, hook, modules)),
  ]);
}

export function removeLines(site: HookSite): Step[] {
  return HOOK_NAMES.flatMap((hook) => [
    ...removeDisplacedLines(site, hook),
    ...(giveBackToHusky4(site, hook) ?? removeCopiedCall(site, hook) ?? removeLine(site, hook)),
  ]);
}

export function writeNotes(repository: Repository): Step[] {
  return machineNotes(repository).flatMap(([file, text]) =>
    write(file, text, { executable: text.startsWith('#!') }),
  );
}
