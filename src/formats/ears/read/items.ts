import { type Dialect, type Entry, entriesOf, isDivider } from '../../../syntax/markdown/entries.ts';
import { cellsOf, startsWithBar } from '../../../syntax/markdown/tables.ts';
import type { Passage } from '../../../syntax/passage.ts';
import { hasShall, looksLikeEars, opensWithKeyword } from './keywords.ts';

/** A paragraph or list item of a requirement, with its number and what is nested in it. */
export interface Item extends Passage {
  indent: number;
  isListed: boolean;
  /** Such as `3`, `2.1` or `1a`. */
  number?: string;
  /** At any depth. */
  details: Item[];
}

const BULLET = /[-*+•](?:\s+|$)/.source;
const LIST_NUMBER = /(\d{1,9}[a-hA-H]?)(?:\\?[.)](?:\s+|$|(?=[A-Z*]))|[．、）]\s*)|\((\d{1,3})\)\s+/.source;
const LETTER = /\(?([a-h])[.)]\s+(?=[*_]{0,2}(?:WHEN|WHILE|WHERE|IF|THE|GIVEN)\b)/.source;
const CHECKBOX = /\[[ xX~-]\]\s+/.source;
const ID = /AC[- ]?(\d{1,9}(?:\.\d{1,9}){0,4})|(\d{1,9}(?:(?:\.\d{1,9}){1,4}[a-h]?|\.[a-h]))/.source;
const WRITTEN_ID = String.raw`(?:\*\*)?(?:${ID})[.):]?(?:\*\*)?:?\s+(?![a-z])`;
/** With no list mark before it, an id may also stand before a name in lower case: `2.1 npm SHALL …`. */
const BARE_ID = /(\d{1,9}(?:\.\d{1,9}){1,4})[.):]?\s+(?=[a-z])/.source;
/** Specs number their criteria in ways that Markdown does not take for lists: `2.1 WHEN …`, `1a.`, `AC-3:`. */
const MARK = new RegExp(
  `^(?:${BARE_ID}|(?:${BULLET}|${LIST_NUMBER}|${LETTER})?(?:${CHECKBOX})?(?:${WRITTEN_ID})?)`,
);
const LABEL =
  /^(?:\*\*|__)[^*\n]{1,200}?(?:[:：](?:\*\*|__)|(?:\*\*|__)(?:[:：]|$))|^Acceptance Criteria:?$/i;

export function itemsOf(body: Passage): Item[] {
  const items: Item[] = [];
  for (const item of entriesOf(body, earsDialect()).flatMap((entry) => toItem(entry) ?? [])) {
    const top = items.at(-1);
    (top && isDetail(top, item) ? top.details : items).push(item);
  }
  return items;
}

function earsDialect(): Dialect {
  // Kept from line to line, since searching the whole entry each time would be quadratic.
  const complete = new Map<Entry, boolean>();
  return {
    mark: MARK,
    entersQuotes: true,
    continues(open, line) {
      const isComplete = complete.get(open) ?? hasShall(open.text);
      complete.set(open, isComplete || hasShall(line.text));
      return continues(open, line, isComplete);
    },
  };
}

function toItem(entry: Entry): Item | undefined {
  if (isDivider(entry)) return undefined;
  const cell = startsWithBar(entry) ? cellsOf(entry).find(({ text }) => looksLikeEars(text)) : undefined;
  const { start, text } = cell ?? entry;
  const isListed = cell !== undefined || entry.marker !== undefined;
  return { start, text, indent: entry.indent, isListed, number: numberOf(entry), details: [] };
}

function numberOf({ marker, text }: Entry): string | undefined {
  // MARK looks one character ahead, so it needs the first one of the text.
  return (
    marker &&
    MARK.exec(marker.text + text.charAt(0))
      ?.slice(1)
      .findLast(Boolean)
      // `01` is 1, and `1A` and `1.a` are 1a.
      ?.replace(/(?<!\d)0+(?=\d)|\.(?=[a-h])/g, '')
      .toLowerCase()
  );
}

/** Whether a line is the wrapped rest of the entry before it. */
function continues(open: Entry, line: Entry, isComplete: boolean): boolean {
  if (line.marker) {
    if (isAmount(open, line)) return true;
    // A wrapped line may start with the "404." that ends a sentence, or the "20)" that ends a bracket.
    const isStrayNumber = /^(?!1$)\d+$/.test(numberOf(line) ?? '');
    return isStrayNumber && !!open.marker && line.indent >= open.indent + 2 && !looksLikeEars(line.text);
  }
  if (open.marker && line.indent > open.indent) return true;
  if (LABEL.test(line.text) && !opensWithKeyword(line.text)) return false;
  if (open.marker) return true;
  const isAfterLabel = open.text.length < 210 && LABEL.exec(open.text)?.[0] === open.text;
  return !isAfterLabel && !(isComplete && opensWithKeyword(line.text));
}

/** Whether a wrapped line starts with an amount, such as "1.5 seconds", and not with the next id. */
function isAmount(open: Entry, line: Entry): boolean {
  if (!/^[\d.]+\d\s+$/.test(line.marker?.text ?? '') || !/^[a-z]/.test(line.text)) return false;
  const next = numberOf(open)?.replace(/\d+$/, (last) => String(Number(last) + 1));
  return line.indent >= open.indent && numberOf(line) !== next && !/[:：*]$/.test(open.text.slice(-1));
}

function isDetail(top: Item, item: Item): boolean {
  if (!top.isListed) return false;
  if (item.indent >= top.indent + 2) return true;
  const isBullet = item.isListed && item.number === undefined;
  return top.number !== undefined && isBullet && !opensWithKeyword(item.text);
}

/** The bold label that opens an entry, such as `**Objective:**`. */
export function labelOf(entry: Passage): string | undefined {
  return LABEL.exec(entry.text)?.[0];
}
