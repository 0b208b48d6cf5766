/** What stands beside a match on its line, cut short so that a long line stays cheap. */
export interface Surroundings {
  before: string;
  after: string;
  /** Only a list mark or a label stands before it in its line or table cell. */
  opensValue: boolean;
  isWholeValue: boolean;
  /** Inside quotation marks, where a placeholder is only being mentioned. */
  isQuoted: boolean;
  /** Within an object literal or a call's arguments, or after a command's option. */
  isInCode: boolean;
  /** As in "click [Add item]" and "the TBD marker". */
  isNamed: boolean;
}

const REACH = 160;
const LINE_MARKS = /^[\s>#*+-]*(?:\d[\d.]*\)?\s+)?(?:\[[ xX]\]\s+)?$/;
const QUOTED_FIELD = /^[\s*+-]*\p{L}+(?: \p{L}+)? *: *["“]$/u;
const OPERATING = /\b(?:click|press|tap|hit|select)(?:s|es|ed|ing)?(?: on)?(?: the)?$/i;
const NAMED_THING =
  /^\s+(?:button|tab|menu|column|key|tag|label|badge|prefix|marker|placeholder|route|comment)s?\b/i;

export function surroundingsOf({ input, index, 0: match }: RegExpExecArray): Surroundings {
  const end = index + match.length;
  const reached = input.slice(Math.max(0, index - REACH), index);
  let before = reached.slice(reached.lastIndexOf('\n') + 1);
  let after = input.slice(end, end + REACH).split('\n', 1)[0] ?? '';
  // Quotes around all of a field's value only delimit it.
  if (QUOTED_FIELD.test(before) && /^["”]\s*$/.test(after)) [before, after] = [before.slice(0, -1), ''];
  const lead = before.trimEnd();
  const quoteMarks = before.match(/["“”]/g)?.length ?? 0;
  const isQuoted = quoteMarks % 2 === 1 || (/['‘]$/.test(before) && /^['’]/.test(after));
  const opensValue = !isQuoted && (LINE_MARKS.test(before) || /[:：|]$/.test(lead));
  return {
    before,
    after,
    opensValue,
    isWholeValue: opensValue && /^[\s.,;!]*(?:$|\|)/.test(after),
    isQuoted,
    isInCode:
      before.lastIndexOf('{') > before.lastIndexOf('}') ||
      /(?:\s--?[a-z][\w-]*|=|::|\w\((?:[^()]*,)?)$/.test(lead),
    isNamed: OPERATING.test(lead) || NAMED_THING.test(after),
  };
}
