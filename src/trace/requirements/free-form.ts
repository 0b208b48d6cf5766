import type { Requirement } from '../../core/requirement.ts';
import type { TextFile } from '../../core/text-file.ts';
import { clip } from '../../core/words.ts';
import { flattenBlocks } from '../../syntax/markdown/blocks.ts';
import { parseMarkdown } from '../../syntax/markdown/document.ts';
import { plainText } from '../../syntax/markdown/inline.ts';
import { linesOf } from '../../syntax/passage.ts';

const DEFINITION =
  /^(?:#{1,6} |[-*+] |\d+[.)] |\| ?)?(?:\[[ xX]\] )?[*_`[]{0,3}(REQ(?:-[A-Z]+)*-\d+)[*_`\]]{0,3}(?:$|[:.| (–—-])/;
const STATEMENT = /\bshall\b|^As an? .{1,200}\bI (?:want|need)\b/i;

/** Requirements that open with an id such as REQ-F-001, as a heading, a bold line, a list item or a table row. */
export function readStructuredIds(file: TextFile): Requirement[] {
  if (!file.text.includes('REQ-')) return [];
  const { prose, sections } = parseMarkdown(file);
  const headings = new Map(sections.map((section) => [file.lineAt(section.start), section]));
  const requirements = new Map<string, Requirement>();
  let open: { requirement: Requirement; endsAt: number; isOneItem: boolean } | undefined;
  for (const line of linesOf({ start: 0, text: prose })) {
    const heading = headings.get(file.lineAt(line.start));
    const match = DEFINITION.exec(line.text);
    const text = plainText(line.text.replace(/^\s*(?:[-*+] (?:\[[ xX]\] )?)?/, '').replaceAll('|', ' '));
    // An id that comes again, as in a traceability table, is a reference to the first.
    if (match?.[1] && !requirements.has(match[1])) {
      const title = text.slice(text.indexOf(match[1]) + match[1].length).replace(/^[\]:. –—-]+/, '');
      const requirement = {
        file,
        start: line.start,
        id: match[1],
        title: clip(title),
        text: title,
        criteria: [],
      };
      requirements.set(requirement.id, requirement);
      open = { requirement, endsAt: heading?.end ?? -1, isOneItem: /^(?:[-*+|] |\d)/.test(line.text) };
    } else if (
      match ||
      (heading && line.start >= (open?.endsAt ?? 0)) ||
      (open?.isOneItem && /^(?:[-*+|] |\d+[.)] )/.test(line.text))
    ) {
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
      flattenBlocks(document.blocks(section)).map((block) => ({
        section,
        start: block.start,
        text: plainText(block.text),
      })),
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
