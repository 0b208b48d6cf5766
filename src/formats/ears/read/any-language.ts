import { readHeading } from './ids.ts';
import { isHeading, type Part, partsWithin } from './outline.ts';

const NO_REQUIREMENT = /^(?:phase|step|stage|option|appendix|example|sprint|week|milestone|task)\b/i;

/**
 * Finds Kiro's layout without knowing its words: "<word> 1" over a subheading with a numbered list.
 * Marks those subheadings as labels of criteria, and gives the word.
 */
export function markLabelsByPlace(root: Part): string | undefined {
  let word: string | undefined;
  for (const part of partsWithin(root).filter((each) => each.depth > 1 && isHeading(each))) {
    const own = /^\p{L}[\p{L}\p{M}]*/u.exec(readHeading(part.title)?.series ?? '')?.[0];
    const label = part.children.find(({ entries }) => entries.some(({ number }) => number));
    if (!own || !label || NO_REQUIREMENT.test(own) || (word ?? own) !== own) continue;
    label.isLabelByPlace = true;
    word = own;
  }
  return word;
}
