import type { Config } from '../../../core/config.ts';
import type { SpecRef } from '../../../core/format.ts';
import { nameOf } from '../../../core/paths.ts';
import { claimedSpec, specsOf } from '../../../engine/discover.ts';
import { earsLocator } from '../../../formats/ears/discover.ts';
import { openspecLocator } from '../../../formats/openspec/discover.ts';
import { speckitLocator } from '../../../formats/speckit/discover.ts';

const WITH_TASKS = [earsLocator, openspecLocator, speckitLocator];

/** These say how or why, and hold no task or criterion. */
export function isBackground(path: string): boolean {
  return ['design.md', 'plan.md', 'proposal.md'].includes(nameOf(path));
}

/** Whether a file may hold a spec's tasks or criteria. */
export function isGoalPath(path: string, config: Config): boolean {
  if (!/\.md$/i.test(path) || isBackground(path)) return false;
  return WITH_TASKS.some((locator) => claimedSpec(locator, path, config) !== undefined);
}

/** The specs whose goals these files may hold, ignored or not. */
export function goalSpecsOf(paths: readonly string[], config: Config): SpecRef[] {
  const goalPaths = paths.filter((path) => isGoalPath(path, config));
  return specsOf(goalPaths, { ...config, ignore: [] }, WITH_TASKS);
}
