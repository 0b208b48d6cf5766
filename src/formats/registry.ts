import type { Locator } from '../core/format.ts';
import type { Rule } from '../core/rule.ts';
import { documentLocator } from './document/discover.ts';
import { earsLocator } from './ears/discover.ts';
import { featuresLocator } from './features/discover.ts';
import { openspecLocator } from './openspec/discover.ts';
import { runeLocator } from './rune/discover.ts';
import { speckitLocator } from './speckit/discover.ts';

export const LOCATORS: readonly Locator[] = [
  earsLocator,
  featuresLocator,
  runeLocator,
  documentLocator,
  openspecLocator,
  speckitLocator,
];

/** This loads every format and its parser. */
export async function allRules(): Promise<Rule<unknown>[]> {
  const formats = await Promise.all(LOCATORS.map((locator) => locator.open()));
  return formats.flatMap((format) => format.rules);
}
