import { statedWords } from '../../../syntax/markdown/inline.ts';
import type { Item } from './items.ts';

/** A title such as "Scenario: cold start" may stand in front. */
const GIVEN = /(?:^|[:：\n–—)\]]|\. )\s{0,9}given\b/i;
const THEN = /\bthen\b/i;
const NEXT_STEP = /^\s*(?:when|then|and|but)\b/i;

/** The items that are a whole scenario, or a step of one that has an item for each. */
export function gherkinAmong(items: readonly Item[]): Set<Item> {
  const found = new Set<Item>();
  let steps: Item[] = [];
  let hasResult = false;
  for (const item of items) {
    const written = [item, ...item.details].map(({ text }) => text).join('\n');
    if (steps.length === 0 && !/given/i.test(written)) continue;
    const stated = statedWords(written);
    // After the result, a WHEN opens the next criterion.
    const goesOn = steps.length > 0 && NEXT_STEP.test(stated) && !(hasResult && /^\s*when/i.test(stated));
    if (!goesOn) [steps, hasResult] = [[], false];
    if (!goesOn && !GIVEN.test(stated)) continue;
    steps.push(item);
    if (!hasResult && !THEN.test(stated)) continue;
    for (const step of hasResult ? [item] : steps) found.add(step);
    hasResult = true;
  }
  return found;
}
