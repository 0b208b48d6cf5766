import type { Problem } from '../../../core/rule.ts';
import { TextFile } from '../../../core/text-file.ts';
import { clip, collapseSpace, quote } from '../../../core/words.ts';
import { endOf } from '../../../syntax/passage.ts';
import { parseYaml, quoteYaml, type YamlFault, type YamlStream } from '../../../syntax/yaml.ts';
import type { YamlEntry } from './yaml-outline.ts';
import { hasIndicator, intendedText, parseAlone, plainValue } from './yaml-values.ts';

interface Repair {
  entry: YamlEntry;
  end: number;
  text: string;
  safe: boolean;
  cause: string;
}

const CAUSES: Record<string, string> = {
  TAB_AS_INDENT: 'tabs are not allowed as indentation',
  FENCE: 'a Markdown code fence',
};

const ADVICE: Record<string, string> = {
  FENCE: 'Delete the two fence lines.',
  TAB_AS_INDENT: 'Indent with spaces instead of tabs.',
  DUPLICATE_KEY: 'Merge the two entries, or delete one.',
  MISSING_CHAR: 'Close the quote or bracket, or line the entry up with those around it.',
};

/** `file` has plain spaces in place of the no-break spaces of `original`. */
export function yamlFaults(
  original: TextFile,
  file: TextFile,
  stream: YamlStream,
  entries: YamlEntry[],
): Problem[] {
  const repairs = stream.faults.length > 0 ? entries.flatMap((entry) => findRepair(file, entry) ?? []) : [];
  const repaired = repairs.length > 0 ? applyRepairs(file, repairs) : file;
  const [remaining] = (repairs.length > 0 ? parseYaml(repaired) : stream).faults;
  const broken = new Set(repairs.map((repair) => repair.entry));
  const cut = entries.filter((entry) => !broken.has(entry)).flatMap((entry) => findCut(entry) ?? []);
  return [
    ...noBreakSpaces(original),
    ...repairs.map((repair) => repairProblem(original, repair)),
    ...(remaining ? [syntaxProblem(original, repaired, remaining)] : []),
    ...cut.map((repair): Problem => ({ ...repairProblem(original, repair), certainty: 'doubtful' })),
  ];
}

function findRepair(file: TextFile, entry: YamlEntry): Repair | undefined {
  const { value, children } = entry;
  if (value.text === '' || /^(?:[|>&!]|\*[\w-]+$)/.test(value.text)) return undefined;
  const [child] = children;
  const source = child ? file.text.slice(value.start, endOf(child.value)) : value.text;
  // The same indentation as in the file, so that wrapped and nested lines keep their meaning.
  const lead = entry.key === undefined ? '' : 'k: ';
  const probe = source.replaceAll(`\n${' '.repeat(entry.indent)}`, entry.key === undefined ? '\n' : '\n  ');
  const opensList = child !== undefined && plainValue(value.text).text.endsWith(':');
  if (parseAlone(file, lead + (opensList ? value.text : probe)).faults.length === 0) return undefined;
  if (child && (entry.key !== undefined || child.indent < entry.indent + 2)) return undefined;

  const written = plainValue(value.text).text;
  const text = intendedText(opensList ? written.slice(0, -1) : written);
  const isRequoted = /^["']/.test(written);
  const isDoubtful = isRequoted
    ? written.length !== text.length + 2 || /\\|''/.test(text)
    : /^[[{]/.test(text);
  return {
    entry,
    end: value.start + written.length,
    text: quoteYaml(text) + (child ? ':' : ''),
    safe: !isDoubtful && !(child && text.includes('\n')),
    cause: `Found invalid YAML: ${causeOf(written, child !== undefined && !opensList)}.`,
  };
}

function causeOf(written: string, lacksColon: boolean): string {
  if (lacksColon) return 'an item that holds a list must be a key that ends in ":"';
  if (/^["']/.test(written)) return 'the quotes do not enclose the whole value, or it has an unknown escape';
  if (/:\s/.test(written)) return 'an unquoted value holds ": ", which starts a mapping';
  return `an unquoted value cannot start with ${quote(written.charAt(0))}`;
}

function findCut(entry: YamlEntry): Repair | undefined {
  const { text, isCutByYaml } = plainValue(entry.value.text);
  if (!isCutByYaml || hasIndicator(text) || entry.children.length > 0) return undefined;
  const cause = 'Found " #" in an unquoted value; YAML drops the rest of the line as a comment.';
  return { entry, end: entry.value.start + text.length, text: quoteYaml(text), safe: false, cause };
}

/** No repair adds or removes a line, so lines in the result are the file's own. */
function applyRepairs(file: TextFile, repairs: readonly Repair[]): TextFile {
  const parts = repairs.map(
    ({ entry, text }, index) => file.text.slice(repairs[index - 1]?.end ?? 0, entry.value.start) + text,
  );
  return new TextFile(file.path, parts.join('') + file.text.slice(repairs.at(-1)?.end));
}

function repairProblem(file: TextFile, { entry, end, text, safe, cause }: Repair): Problem {
  const { start } = entry.value;
  return {
    file,
    start,
    end,
    message: cause,
    subject: entry.value.text,
    fix: clip(collapseSpace(file.text.slice(entry.start, start) + text), 1000),
    rewrites: [{ start, end, text, safe }],
  };
}

function syntaxProblem(file: TextFile, parsed: TextFile, { start, code, message }: YamlFault): Problem {
  const line = parsed.lineAt(Math.min(start, parsed.text.trimEnd().length));
  const written = file.lineText(line);
  const cause = /^ *\t/.test(written) ? 'TAB_AS_INDENT' : written.startsWith('```') ? 'FENCE' : code;
  const found = CAUSES[cause] ?? clip(message);
  return {
    file,
    start: file.lineEnd(line) - written.trimStart().length,
    message: `Found invalid YAML: ${found}.`,
    subject: `${cause} ${written}`,
    fix: ADVICE[cause] ?? 'Line the entry up with those around it, and put its text in quotes.',
  };
}

/** In a line's indentation, or after its dash or key, a no-break space is text to YAML. */
function noBreakSpaces(file: TextFile): Problem[] {
  if (!file.text.includes('\u00a0')) return [];
  const leads = [...file.text.matchAll(/^[ \u00a0]*(?:(?:-|\w{1,40}:)[ \u00a0]+)?/gm)];
  const rewrites = leads
    .filter(([lead]) => lead.includes('\u00a0'))
    .map(({ index, 0: lead }) => ({
      start: index,
      end: index + lead.length,
      text: lead.replaceAll('\u00a0', ' '),
      safe: true,
    }));
  return rewrites.slice(0, 1).map(({ start, end }) => ({
    file,
    start,
    end,
    message: 'Found a no-break space where YAML needs a plain space.',
    subject: 'no-break space',
    fix: 'Replace each no-break space in the indentation with a plain one.',
    rewrites,
  }));
}
