import { partitionPoint } from '../../../core/collections.ts';
import type { MarkdownDocument, Section } from '../../../syntax/markdown/document.ts';
import { endOf, linesOf, type Passage } from '../../../syntax/passage.ts';
import { type Entry, fieldName, REQUIRED_FIELDS } from './written.ts';

export interface Label extends Entry {
  name: string;
  lineStart: number;
  style: 'bold' | 'heading' | 'plain';
  /** What follows it, up to the next label, heading or rule. */
  body: Passage;
}

export interface LabelGroup {
  /** Absent when the spec has no heading to itself. */
  heading?: Section;
  labels: Label[];
}

const LINE_MARKS = /[ \t>]{0,12}(?:[-*+] {1,3}|\d{1,2}[.)] {1,3}|#{1,6} )?/.source;
const OPTIONAL_NAME = /CONSTRAINTS|EDGE(?:\\?_|[ -])CASES|DEPENDENCIES|EXAMPLES|COMPLEXITY/.source;
const NAME = `SIGNATURE|INTENT|BEHAVIOU?R|TESTS|${OPTIONAL_NAME}`;
const CLOSING_MARKS = / ?:[*_]{0,3}|[*_]{1,3} ?:?|$/.source;
const LABEL = new RegExp(`^(${LINE_MARKS})([*_]{0,3})(${NAME})(${CLOSING_MARKS})`, 'i');
const FIELD_END = /^(?: {0,3}(?:-{3,}|\*{3,}|_{3,}) *$|\*\*[A-Z_ ]{3,30}(?::\*\*|\*\*:))/m;

export function isRequired({ name }: Label): boolean {
  return (REQUIRED_FIELDS as readonly string[]).includes(name);
}

/** The labels of each spec. They are found by line, since CommonMark takes one after a bullet for its text. */
export function groupLabels(document: MarkdownDocument): LabelGroup[] {
  const { prose, sections } = document;
  const headingStarts = new Set(sections.map((section) => section.start));
  const labels = linesOf({ start: 0, text: prose }).flatMap((line) => readLabel(line, headingStarts) ?? []);
  const labelStarts = new Set(labels.map((label) => label.lineStart));
  const headings = sections.filter((section) => !labelStarts.has(section.start));

  const groups: (LabelGroup & { section?: Section })[] = [];
  for (const [index, label] of labels.entries()) {
    const next = partitionPoint(headings, (heading) => heading.start < label.start);
    const section = headings[next - 1];
    let group = groups.at(-1);
    const hasLeft =
      section !== group?.section && (label.start >= (group?.section?.end ?? 0) || label.name === 'SIGNATURE');
    const isRepeat = isRequired(label) && group?.labels.some(({ name }) => name === label.name);
    if (!group || hasLeft || isRepeat) {
      group = { section, heading: section === group?.section ? undefined : section, labels: [] };
      groups.push(group);
    }
    // Subheadings may sort the tests into groups.
    const sectionEnd =
      label.name === 'TESTS' && group.section && group.section.depth > 1
        ? group.section.end
        : headings[next]?.start;
    const text = prose.slice(
      label.end,
      Math.min(labels[index + 1]?.lineStart ?? Infinity, sectionEnd ?? Infinity),
    );
    label.body = { start: label.end, text: text.slice(0, FIELD_END.exec(text)?.index) };
    if (!group.labels.some(({ name }) => name === label.name)) group.labels.push(label);
  }
  return groups.filter((group) => isRune(group, document));
}

function readLabel(line: Passage, headingStarts: ReadonlySet<number>): Label | undefined {
  const [whole = '', lead = '', marks = '', text = '', close = ''] = LABEL.exec(line.text) ?? [];
  const style = headingStarts.has(line.start)
    ? 'heading'
    : marks.length >= 2 && /[*_]{2}/.test(close)
      ? 'bold'
      : 'plain';
  if (text === '' || (style === 'plain' && (text !== text.toUpperCase() || !close.includes(':'))))
    return undefined;
  const [start, end] = [line.start + lead.length, line.start + whole.length];
  return {
    name: fieldName(text),
    text,
    start,
    end,
    lineStart: line.start,
    style,
    body: { start: end, text: '' },
  };
}

/** Prompts and manuals have an upper-case INTENT or TESTS too, so two labels need further signs. */
function isRune({ labels }: LabelGroup, { file }: MarkdownDocument): boolean {
  const required = labels.filter((label) => isRequired(label) && label.text === label.text.toUpperCase());
  const bodyOf = (name: string): string => {
    const body = labels.find((label) => label.name === name)?.body;
    return body ? file.text.slice(body.start, endOf(body)) : '';
  };
  const signs = [
    /\w\(/.test(bodyOf('SIGNATURE') + bodyOf('TESTS')),
    /\bWHEN[*_]{0,2}\s/.test(bodyOf('BEHAVIOR')),
  ].filter(Boolean).length;
  const isBold = required.some((label) => label.style === 'bold');
  return required.length >= 2 && signs > 0 && required.length + signs + Number(isBold) >= 4;
}
