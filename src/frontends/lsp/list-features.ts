import type { FeatureNode } from '../../core/format.ts';
import type { Checker } from '../../engine/checker.ts';
import { specsOf } from '../../engine/discover.ts';
import { featuresLocator } from '../../formats/features/discover.ts';

/** Empty for a file that is no feature list. */
export async function featuresIn(checker: Checker, path: string): Promise<FeatureNode[]> {
  const [list] = specsOf([path], checker.config, [featuresLocator]);
  const loaded = list?.path === path ? await checker.load(list) : undefined;
  return loaded?.format.features?.(loaded.model) ?? [];
}
