import { hasWord } from '../../english/word-list.ts';
import { type CitedId, readIdList } from './id-list.ts';

export interface Citation extends CitedId {
  /**
   * `claim`: a label, a tag or a title's opening says that the test covers it. `mention`: it stands in a sentence.
   * `possible`: it may be no citation at all, such as `User#save`, so it is dropped unless a spec has it.
   */
  form: 'claim' | 'mention' | 'possible';
  /** For `Property 3: …` of a Kiro design, the words after the colon. */
  propertyTitle?: string;
}

export type Located<Value> = Value & { offset: number };

const LINE_OPENING = /^[ *_-]{0,9}(?:Feature: [^,\n]{0,99}, )?/.source;
const REQUIREMENTS = /(?:Validates:?[ *]+)?Requirements?(?: (?:covered|tested|validated))?/.source;
/** `**Validates: Requirements 1.2, 3.1**` */
const LABEL = `${LINE_OPENING}(?:${REQUIREMENTS}|Validates|Covers)\\b[*_]*:?[ *_]*`;
const BULLET = /[^\n]*\n[ ]*[-*•] +/y;
const REQUIREMENT_WORD = /(?:\b(?:[Rr]eq(?:uirement|uisito)?s?|REQ)\b|要件|需求)/;
const SHORT_WORD = /\b(?:AC[ -]?|R|[Rr]eq)(?=\d+\.\d)/;
/** What stands before a number in `(Req 2.5)`, `requirements 2.1 and 2.2`, `AC 1.2` or `R1.2`. */
const BEFORE_NUMBER = new RegExp(
  `${REQUIREMENT_WORD.source}[.:：#*]{0,3}\\s{0,9}(?=\\d)|${SHORT_WORD.source}`,
);
const BEFORE_PREFIXED = /(?<![\w#/-])(?=(?:REQ|N?FR|SC)-(?:[A-Z]+-?){0,3}\d|US-?\d)/;
const BEFORE_SCOPED = /(?<![^\s([`*])(?=[\w./-]{1,300}#[\p{L}\p{N}])/u;
/** OpenSpec's requirements and scenarios have names in place of ids. */
const BY_NAME = /\b(?:Scenario|Requirement): *["'`]?(\p{L}[^\n"`]*)/gu;
const PROPERTY = /\bProperty (\d+(?:\.\d+)*[a-z]?)\b[:* ]*([^\n]*)/g;
const ID_IN_NAME = /(?:(?<=_)(?:n?fr|sc)|N?FR|SC)_?(\d{3}[a-z]?)/;
const NUMBER_IN_NAME = /(?:_req|Req)_?(\d+)_(\d+[a-z]?)/;
/** `test_fr_004_locks`, `TestFR004` or `test_req_2_1` */
const IN_IDENTIFIER = new RegExp(`(?:${ID_IN_NAME.source}|${NUMBER_IN_NAME.source})(?![a-z\\d])`, 'g');
/** A line with these words names a requirement to say that this test does not cover it. */
const DISCLAIMER =
  hasWord(`FIXME, not (?:yet )?(?:tested|covered|verified|implemented), untested, out of scope,
  (?:tested|covered|verified) (?:elsewhere|separately|manually|in \\S{1,99}(?:test|spec)*)`);

/** The citations in a comment or a title, which has lost its comment marks and may have several lines. */
export function citationsIn(written: string): Located<Citation>[] {
  const text = written
    .replace(/^.+$/gm, (line) => (isDisclaimer(line) ? ' '.repeat(line.length) : line))
    .replace(/\buser story (?=\d)/gi, (words) => 'US'.padStart(words.length));
  const found: Located<Citation>[] = [];
  const isRead = new Uint8Array(text.length + 1);
  const readList = (
    offset: number,
    form: Citation['form'],
    keeps = (_id: CitedId): boolean => true,
  ): void => {
    if (isRead[offset]) return;
    const { ids, end } = readIdList(text, offset);
    if (!ids[0] || !keeps(ids[0])) return;
    isRead.fill(1, offset, end);
    for (const id of ids) found.push({ ...id, form, offset });
  };
  const endsOf = (pattern: RegExp | string, flags = 'gu'): { words: string; end: number }[] =>
    Array.from(text.matchAll(new RegExp(pattern, flags)), (match) => ({
      words: match[0],
      end: match.index + match[0].length,
    }));

  for (const { words, end } of endsOf(LABEL, 'gim')) {
    // "Covers 3 cases" and "Requirements: 2 servers" count things.
    const isCount = /^[\d.]+ (?!and |to |through )[a-z]/.test(text.slice(end, end + 30));
    const isId =
      /requirements? $/i.test(words) || (/^\d+\.\d/.test(text.slice(end, end + 9)) && words.includes(':'));
    if (isCount && !isId) isRead[end] = 1;
    for (const offset of text[end] === '\n' ? bulletsAfter(text, end) : [end])
      readList(offset, 'claim', isIdLike);
  }
  for (const { end } of endsOf(BEFORE_SCOPED)) readList(end, 'possible', ({ id }) => !/^\d+$/.test(id));
  // "req 1" is as often the first request, and "requirements: 1" the start of a numbered list.
  for (const { words, end } of endsOf(BEFORE_NUMBER))
    readList(end, 'mention', ({ id }) => /^\d+\.\d/.test(id) || !/^reqs?\b|[:\n]/.test(words));
  for (const { end } of endsOf(BEFORE_PREFIXED)) readList(end, 'mention');
  for (const { 1: id = '', index } of text.matchAll(BY_NAME))
    found.push({ id: id.trim(), form: 'possible', offset: index });
  for (const { 1: number, 2: propertyTitle, index } of text.matchAll(PROPERTY))
    found.push({ id: `Property ${number}`, propertyTitle, form: 'possible', offset: index });
  return found;
}

const isDisclaimer = (line: string): boolean => /\bTODO\b/.test(line) || DISCLAIMER.test(line);
const isIdLike = ({ scope, id }: CitedId): boolean => !!scope || /^(?:\d|[A-Z]+-|US\d)/.test(id);

function bulletsAfter(text: string, start: number): number[] {
  const offsets: number[] = [];
  BULLET.lastIndex = start;
  while (BULLET.test(text))
    if (!/^\d+(?![.\d]*[.:])/.test(text.slice(BULLET.lastIndex, BULLET.lastIndex + 9)))
      offsets.push(BULLET.lastIndex);
  return offsets;
}

export function citationsInTitle(title: string): Citation[] {
  const opening = readIdList(title, title.startsWith('[') ? 1 : 0);
  // A title such as "404: unknown id" opens with a number that is no requirement.
  const claims = opening.ids.flatMap((cited): Citation[] => {
    const isScoped = !!cited.scope && /^(?:\]|: |$)/.test(title.slice(opening.end));
    const isClaim = isScoped ? /[\d/-]/.test(cited.id) : !cited.scope && /^(?:REQ|N?FR|SC)-/.test(cited.id);
    return isClaim ? [{ ...cited, form: 'claim' }] : [];
  });
  const inName = /^\w+$/.test(title) ? [...title.matchAll(IN_IDENTIFIER)] : [];
  const named = inName.map(([whole, number, requirement, criterion]): Citation => {
    const prefix = /^[a-z]+/i.exec(whole)?.[0].toUpperCase();
    return { id: number ? `${prefix}-${number}` : `${requirement}.${criterion}`, form: 'mention' };
  });
  return [...claims, ...named, ...citationsIn(title)];
}

/** An assertion's message is a sentence, and claims no more than one. */
export function citationsInMessage(message: string): Citation[] {
  return citationsIn(message)
    .filter(({ form, scope }) => form !== 'possible' || scope)
    .map(({ id, scope, form }) => ({ id, scope, form: form === 'possible' ? form : 'mention' }));
}

const TAG = /^(?:@pytest\.mark\.req(?:uirements?)?|@Requirements?|@Tag|\[Trait(?=\("Requirement))\((.*)\)/;

/** The citations of a line of code such as `@Tag("REQ-F-005")`. */
export function citationsInTag(line: string): Citation[] {
  const list = TAG.exec(line)?.[1]?.replace(/^"Requirement", */, '') ?? '';
  // In a tag, `login:2.1` means `login#2.1`.
  return readIdList(list.replace(/["']/g, '').replace(/(?<=\w):(?=\d+\.\d)/g, '#'), 0)
    .ids.filter((cited) => isIdLike(cited) && (!line.startsWith('@Tag') || /^[A-Z]+-/.test(cited.id)))
    .map((cited) => ({ ...cited, form: 'claim' }));
}
