export interface CitedId {
  scope?: string;
  id: string;
}

/** `login#2.1` */
const SCOPED = /(?<scope>[^\s#,;()[\]*`"']+)#(?<name>[^\s,;()[\]*`"']*[\p{L}\p{N}])/u.source;
/** `2.1`, `1.1a`, `US1.2` or `REQ-F-001`. All that is joined to it belongs to it, so `2.x` is never read as `2`. */
const BARE = /(?<bare>(?:[A-Z]+-)*[A-Z]{0,3}\d\w*(?:\.(?:\w+|\*(?!\*))|-(?:[a-z]\d*|\d+)(?![\w.]\w))*)/
  .source;
const WORD = /(?<word>(?:Req(?:uirement)?s?\.?|req(?:uirement)?s?|REQ|AC) ?)?/.source;
const ID = new RegExp(`[*\`]{0,2}(?:${SCOPED}|${WORD}${BARE})`, 'uy');
const PART_WORD = /(?:acceptance )?(?:criteri(?:on|a)|scenario|AC|AS|S)/;
/** After a requirement or a story: ` AC 2`, `, criterion 2`, `-AS2` or ` acceptance scenario #2`. */
const PART = new RegExp(`[ ,/:(–—-]{1,3}${PART_WORD.source}[ #-]{0,2}(\\d+(?:\\.\\d+)?[a-z]?)\\b`, 'iy');
/** After a requirement, its title and then the criteria that are meant: `: Orders (9.3, 9.4)`. */
const NARROWED = /[^()\n,]{0,120}\((?=(\d+)\.\d)/y;
const LETTER = /\(([a-z])\)/y;
const RANGE =
  /(?:[–—~〜-]|\.{2,3}|(?<spaced> (?:[–—~-]|\.\.|to|through) ))(?<last>(?:[A-Z]+-)*\d+(?:\.\d+)*)\b/y;
/** It may follow a remark in brackets, and may end a line. */
const SEPARATOR = /[*`]{0,2}(?: ?\([^()]{0,200}\))?(?: ?[,;/&+、，](?: and)?| and)\s{0,9}/y;
const LONGEST_RANGE = 500;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Reads a list such as `1.2, login#2.1, REQ-F-001–003`, up to the first part that is no id. */
export function readIdList(text: string, start: number): { ids: CitedId[]; end: number } {
  const ids: CitedId[] = [];
  let [at, end] = [start, start];
  /** In "Requirement 2, criteria 1 and 3", the 3 is a criterion too. */
  let parent: string | undefined;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match;
  };
  do {
    const previous = ids.at(-1);
    const { scope = previous?.scope, name, word, bare } = take(ID)?.groups ?? {};
    let id = name ?? bare;
    if (id === undefined) break;
    const isNumber = /^\d+[a-z]?$/.test(bare ?? '');
    if (isNumber && parent && !/^req/i.test(word ?? '')) id = `${parent}.${id}`;
    else if (isNumber && word?.startsWith('AC')) break;
    else if (previous && bare && !word) id = continued(previous.id, bare, text.slice(at, at + 2));
    if (id === undefined) break;
    if (isNumber && matchAt(NARROWED, text, at)?.[1] === id) {
      const inBrackets = readIdList(text, NARROWED.lastIndex);
      return { ids: [...ids, ...inBrackets.ids], end: inBrackets.end };
    }
    const part = /^(?:US-?)?\d+$/.test(id) ? take(PART)?.[1] : undefined;
    if (part) parent = id;
    else if (!id.startsWith(`${parent}.`)) parent = undefined;
    if (part) id = part.includes('.') ? id.replace(/\d+$/, part) : `${id}.${part}`;
    id += take(LETTER)?.[1] ?? '';

    let [first, last] = splitRange(id);
    const range = last === undefined ? matchAt(RANGE, text, at)?.groups : undefined;
    // In "2.1 - 3 retries", the dash opens a remark.
    if (range?.last && (!range.spaced || stemOf(range.last) === stemOf(id))) last = take(RANGE)?.groups?.last;
    for (const each of expandRange(first, last)) ids.push({ scope, id: each });
    end = at;
  } while (take(SEPARATOR));
  return { ids, end };
}

/** A later entry of a list: `002` after `FR-001` is `FR-002`, and the `3` of "2.1, 3 retries" is no id. */
function continued(previous: string, id: string, after: string): string | undefined {
  if (/^(?:[A-Z]+-|US\d)/.test(id)) return id;
  if (!/^\d+(?:[a-zA-Z]?$|[.-])/.test(id)) return undefined;
  const [, prefix, number = ''] = /^([A-Z-]+)(\d+)[a-z]?$/.exec(previous) ?? [];
  if (id.includes('.')) return prefix ? undefined : id;
  if (/^ \p{L}/u.test(after) && after !== ' a') return undefined;
  if (!prefix) return id;
  return /^\d+/.exec(id)?.[0].length === number.length ? prefix + id : undefined;
}

const stemOf = (id: string): string => id.replace(/(?<!\d)\d+$/, '');

/** A range that was read as one id: `2.1-3`, `2.1–2.3` or `FR-001-003`, but not `FR-001-1`. */
function splitRange(id: string): [first: string, last?: string] {
  const [, first, last] =
    /^(.*\d)[–—](.+)$/.exec(id) ??
    /^([\d.]+)-([\d.]+)$/.exec(id) ??
    /^([A-Z-]+\d{3})-(\d{3})$/.exec(id) ??
    [];
  return first ? [first, last] : [id];
}

function expandRange(first: string, last: string | undefined): string[] {
  if (last === undefined) return [first];
  const [stem, lastStem] = [stemOf(first), stemOf(last)];
  const [from, to] = [first.slice(stem.length), last.slice(lastStem.length)];
  const count = Number(to) - Number(from) + 1;
  if (lastStem !== '' && lastStem !== stem) return [first, last];
  if (from === '' || !(count >= 1 && count <= LONGEST_RANGE)) return [first, stem + to];
  return Array.from(
    { length: count },
    (_item, index) => stem + String(Number(from) + index).padStart(from.length, '0'),
  );
}
