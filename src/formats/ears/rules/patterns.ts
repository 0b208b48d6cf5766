import { collapseSpace } from '../../../core/words.ts';

/** What must follow each opening keyword, in order. `WHILE … WHEN …` is a case of `WHILE …`. */
const PATTERNS: Record<string, string[]> = {
  THE: [' SHALL '],
  WHEN: [' THE ', ' SHALL '],
  WHILE: [' THE ', ' SHALL '],
  WHERE: [' THE ', ' SHALL '],
  IF: [' THEN THE ', ' SHALL '],
};

/** The six patterns exactly. As regular expressions they would backtrack on a long criterion. */
export function matchesPattern(stated: string): boolean {
  const text = collapseSpace(stated);
  const opening = text.slice(0, Math.max(0, text.indexOf(' ')));
  if (!Object.hasOwn(PATTERNS, opening)) return false;
  let end = opening.length + 1;
  for (const keywords of PATTERNS[opening] ?? []) {
    const at = text.indexOf(keywords, end + 1);
    if (at < 0) return false;
    end = at + keywords.length;
  }
  return true;
}

export function shapeOf(opening: string | undefined): string {
  const condition = {
    when: 'WHEN <event> ',
    while: 'WHILE <state> ',
    where: 'WHERE <option> ',
    if: 'IF <condition> THEN ',
  };
  return `${condition[opening as keyof typeof condition] ?? ''}THE <system> SHALL <response>`;
}
