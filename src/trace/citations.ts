export interface Citation {
  scope?: string;
  id: string;
}

/** `login#2.1` */
const SCOPED_ID = /([^\s#]+)#([^\s,;()]*[\p{L}\p{N}])/u.source;
/** `Req 1.2` or `REQ-F-001` */
const BARE_ID = /(?:Req(?:uirement)?s? )?((?:[A-Z]+-)*\d+[A-Za-z]?(?:\.\d+)*)/.source;
/** `–003` or `..1.4` */
const RANGE_END = / ?(?:[–—-]|\.\.) ?((?:[A-Z]+-)*[\d.]*\d)/.source;
const CITATION = new RegExp(`^(?:${SCOPED_ID}|${BARE_ID})(?:${RANGE_END})?(?!\\w)`, 'u');
const LONGEST_RANGE = 500;

/** Reads a list such as `1.2, login#2.1, REQ-F-001–003`, up to the first part that is no id. */
export function citationsIn(list: string): Citation[] {
  const citations: Citation[] = [];
  for (const part of list.replace(/\([^()]*\)/g, '').split(/[,;]| and /)) {
    const [, scope, scopedId, bareId, last] = CITATION.exec(part.trim()) ?? [];
    const id = scopedId ?? bareId;
    if (id === undefined) break;
    const [, first = id, end = last] = /^(.*\d)[–—](.+)$/.exec(id) ?? /^([\d.]+)-([\d.]+)$/.exec(id) ?? [];
    for (const each of expandRange(first, end)) citations.push({ scope, id: each });
  }
  return citations;
}

function expandRange(first: string, last: string | undefined): string[] {
  if (last === undefined) return [first];
  const split = (id: string): [string, string] => {
    const stem = id.replace(/(?<!\d)\d+$/, '');
    return [stem, id.slice(stem.length)];
  };
  const [[stem, from], [lastStem, to]] = [split(first), split(last)];
  const count = Number(to) - Number(from) + 1;
  if ((lastStem !== '' && lastStem !== stem) || !(count >= 1 && count <= LONGEST_RANGE)) return [first, last];
  return Array.from(
    { length: count },
    (_item, index) => stem + String(Number(from) + index).padStart(from.length, '0'),
  );
}
