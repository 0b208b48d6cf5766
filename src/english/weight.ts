/** Whether a loose phrase leaves a statement untestable. The match is in its stated words; `text` is as written. */
export type Matters = (match: RegExpExecArray, text: string) => boolean;

const DEMAND = /\b(?:shall|must|should|then)\b/i;
/** A number, code, quotation or example gives a tester something to compare with. */
const DETAIL = /[\d`"“(:]|\b(?:such as|including|e\.g|without|by (?:not )?\w+ing|using|via|based on)\b/i;
/** "An index for efficient lookups" says why, and the index is what is demanded. */
const PURPOSE =
  /\b(?:for(?! an? )|so that|to (?:ensure|enable|allow|keep|provide|support|maintain))\b[^,;]*$/i;
/** In "stack the filters with proper spacing", something that can be tested has been demanded already. */
const FOLLOWS_DEMAND = /\w (?:with|and|if|when|animate) /i;
const MESSAGE = /^\S+ (?:error|message)/i;
const CONDITION = /^[\s*]*(?:when|while|if|given)\b/i;
const EXAMPLES = /\b(?:e\.g|such as|like|for example)\b/i;
const LONGEST_BARE_DEMAND = 12;

function isInBrackets({ input, index }: RegExpExecArray): boolean {
  return input.lastIndexOf('(', index) > input.lastIndexOf(')', index);
}

/** Where what is demanded starts, or undefined if the phrase stands in the condition. */
function demandStart({ input, index }: RegExpExecArray): number | undefined {
  const start = input.search(DEMAND);
  if (start < 0) return CONDITION.test(input) ? undefined : 0;
  return start <= index ? start : undefined;
}

/** A vague word matters where it is about all that the statement says of the result. */
export const standsForResult: Matters = (match, text) => {
  const start = demandStart(match);
  if (start === undefined || PURPOSE.test(match.input.slice(Math.max(start, match.index - 80), match.index)))
    return false;
  // "The appropriate endpoint" is one that the context fixes.
  if (/\bthe $/i.test(match.input.slice(0, match.index).slice(-5))) return false;
  if (
    FOLLOWS_DEMAND.test(match.input.slice(start, match.index)) &&
    !MESSAGE.test(match.input.slice(match.index))
  )
    return false;
  const demand = text.slice(start);
  return !DETAIL.test(demand) && demand.split(/\s+/).length <= LONGEST_BARE_DEMAND;
};

/** "Where applicable" and "as needed" mostly speak of data that may be absent. "If possible" is a way out. */
export const excusesDemand: Matters = (match) =>
  !/applicable|needed|necessary/i.test(match[0]) &&
  demandStart(match) !== undefined &&
  !/\botherwise\b|\be\.g\b/i.test(match.input.slice(match.index));

/** A list of examples may be open. */
export const leavesDemandOpen: Matters = (match) => {
  const start = demandStart(match);
  return start !== undefined && !isInBrackets(match) && !EXAMPLES.test(match.input.slice(start, match.index));
};
