import type { Requirement } from '../../core/requirement.ts';
import type { TextFile } from '../../core/text-file.ts';
import { clip } from '../../core/words.ts';
import { checkboxOf } from '../../syntax/markdown/checkboxes.ts';
import { parseMarkdown } from '../../syntax/markdown/document.ts';
import { asWritten, entryLines, startOfEntry } from '../../syntax/markdown/entries.ts';
import { plainText } from '../../syntax/markdown/inline.ts';
import { startsWithBar } from '../../syntax/markdown/tables.ts';

/** The id may follow a heading's marks, a row's bar or a checkbox, and may be in bold, code or brackets. */
const DEFINITION =
  /^(?:#{1,6} |\| ?)?(?:\[[ xX]\] )?[*_`[]{0,3}(REQ(?:-[A-Z]+)*-\d+)[*_`\]]{0,3}(?:$|[:.| (–—-])/;
const STATEMENT = /\bshall\b|^As an? .{1,200}\bI (?:want|need)\b/i;

/** Requirements that open with an id such as REQ-F-001, as a heading, a bold line, a list item or a table row. */
export function readStructuredIds(file: TextFile): Requirement[] {
  if (!file.text.includes('REQ-')) return [];
  const { prose, sections } = parseMarkdown(file);
  const headings = new Map(sections.map((section) => [file.lineAt(section.start), section]));
  const requirements = new Map<string, Requirement>();
  let open: { requirement: Requirement; endsAt: number; isOneItem: boolean } | undefined;
  const whole = { start: 0, text: prose };
  for (const line of entryLines(whole)) {
    const start = startOfEntry(line);
    const heading = headings.get(file.lineAt(start));
    const id = line.indent === 0 ? DEFINITION.exec(line.text)?.[1] : undefined;
    const isItem = line.indent === 0 && (line.marker !== undefined || startsWithBar(line));
    const words = /^\D/.test(line.marker?.text ?? '')
      ? (checkboxOf(line) ?? line).text
      : asWritten(line, whole);
    const text = plainText(words.replaceAll('|', ' '));
    // An id that comes again, as in a traceability table, is a reference to the first.
    if (id && !requirements.has(id)) {
      const title = text.slice(text.indexOf(id) + id.length).replace(/^[\]:. –—-]+/, '');
      const requirement = { file, start, id, title: clip(title), text: title, criteria: [] };
      requirements.set(id, requirement);
      open = { requirement, endsAt: heading?.end ?? -1, isOneItem: isItem };
    } else if (id || (heading && start >= (open?.endsAt ?? 0)) || (open?.isOneItem && isItem)) {
      open = undefined;
    } else if (open && !/^[-=_]*$/.test(text)) open.requirement.text += ` ${text}`;
  }
  return [...requirements.values()];
}

/** EARS sentences and user stories that have no id. They are numbered in order. */
export function readStatements(file: TextFile): Requirement[] {
  const document = parseMarkdown(file);
  return [document.root, ...document.sections]
    .filter((section) => /shall|As an? /i.test(section.body.text))
    .flatMap((section) =>
      document.blocks(section).map(({ start, text }) => ({ section, start, text: plainText(text) })),
    )
    .filter(({ text }) => STATEMENT.test(text.replace(/^(?:user story|objective): /i, '')))
    .map(({ section, start, text }, index) => ({
      file,
      start,
      id: String(index + 1),
      title: section.title,
      text,
      criteria: [],
    }));
}
