import { anyOf } from '../../../english/word-list.ts';
import type { EarsCriterion } from '../read/criteria.ts';
import { hasShall } from '../read/keywords.ts';

const KEEPS = anyOf(
  '(?:shall|must) (?:not|never|continue|remain|still), unchanged, identical to, not required',
);
/** Forbids, allows, or keeps things as they are. */
const NEEDS_NO_TASK = new RegExp(String.raw`\b${KEEPS}\b|維持|保持|不变|変更しない|変更なし`, 'i');

export function needsWork({ text, isInert, isLeadIn }: EarsCriterion): boolean {
  return !isInert && !isLeadIn && !NEEDS_NO_TASK.test(text) && (hasShall(text) || !/\bmay\b/i.test(text));
}
