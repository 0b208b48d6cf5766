import { collapseSpace } from '../../../../core/words.ts';
import { flatten, tokenize } from './tokens.ts';

const REWORDINGS: [RegExp, string][] = [
  [/[.,:]$/, ''],
  // "1,000" is one number, though not in a list.
  [/(?<=(?:[<>=] ?|[a-z] )\$?\d{1,3}(?:,\d{3})*),(?=\d{3}\b)/g, ''],
  [/\b(is|are|does|do)n['’]t\b/gi, '$1 not'],
  [/&&|\bbut\b/g, ' and '],
  [/\|\|/g, ' or '],
  [/!(?=[\w$(])(?<!\w!)/g, ' not '],
  [/, ?(?=(?:and|or)\b)/gi, ' '],
  [/(?<!not )\b(?:either|both) /gi, ''],
  [/\b(?:less|fewer) than or equal to\b/gi, '<='],
  [/\b(?:greater|more) than or equal to\b/gi, '>='],
  [/\b(?:is|are) (-?[\d.]+) or (?:more|greater|higher|above)(?! than)\b/gi, '>= $1'],
  [/\b(?:is|are) (-?[\d.]+) or (?:less|fewer|lower|below)(?! than)\b/gi, '<= $1'],
  [/\bbetween (\S+) and /gi, 'between $1 .. '],
  [/\b(?:has|have|contains?) no (?:items|elements|entries)\b/gi, 'is empty'],
  [/\b(?:has|have|contains?) no\b/gi, 'does not contain'],
  [/\.(?:is_?empty\(\)|empty\?|empty\(\))/gi, ' is empty'],
  [/\.(?:isBlank\(\)|blank\?)/g, ' is blank'],
  [/\.(?:is_none\(\)|nil\?)/g, ' is null'],
  [/\.(starts|ends)_?with\(([^()]*)\)/gi, ' $1 with $2'],
  [/\.(?:contains|includes|include\?)\(([^()]*)\)/gi, ' contains $1'],
  [/\bempty\((\$\w+)\)/g, '(not $1)'],
  [/\bstring\.IsNullOrEmpty\((\w+)\)/gi, '($1 is null or empty)'],
  [/\bstring\.IsNullOrWhiteSpace\((\w+)\)/gi, '($1 is null or blank)'],
];

/** One spelling for what conditions say in many. Strings stay as they are. */
export function standardWording(text: string): string {
  const strings = flatten(tokenize(text)).filter((token) => token.kind === 'string');
  const masked = strings.reduceRight(
    (rest, { start, end }, index) => `${rest.slice(0, start)}"${index}"${rest.slice(end)}`,
    text,
  );
  const reworded = REWORDINGS.reduce((rest, [from, to]) => rest.replace(from, to), collapseSpace(masked));
  return reworded.replace(/"(\d+)"/g, (whole, index) => strings[Number(index)]?.text ?? whole).trim();
}
