import { partitionPoint, remember } from '../../../core/collections.ts';
import type { Template } from '../../../core/template.ts';
import { findPlaceholders, linkLabels, type Placeholder } from '../../../english/placeholders/find.ts';
import type { MarkdownDocument, Section } from '../../../syntax/markdown/document.ts';
import { endOf, type Passage, startingIn, trimPassage } from '../../../syntax/passage.ts';
import { type Entry, lineEntries, readEntries } from './entries.ts';
import { keyOf, keysOf } from './names.ts';

/** A line with a placeholder still says something if it has this many other words. */
const WORDS_OF_A_STATEMENT = 8;

export function hasWords(text: string): boolean {
  return /[\p{L}\d]/u.test(text.replace(/<\/?(?:br|p|hr|div)\s?\/?>|&nbsp;/gi, ''));
}

/** A document's words, as the checks ask for them. */
export class Content {
  readonly document: MarkdownDocument;
  readonly placeholders: Placeholder[];
  readonly #optional = new Set<Section>();
  readonly #entries = new Map<Section, Entry[]>();

  constructor(document: MarkdownDocument, template: Template, requiredSections: readonly string[]) {
    this.document = document;
    this.placeholders = findPlaceholders({ start: 0, text: document.prose }, linkLabels(document.prose));
    const optional = template.optionalSections.flatMap(keysOf);
    const required = requiredSections.flatMap(keysOf);
    for (const section of document.sections) {
      const key = keyOf(section.title);
      const isInherited = section.parent && this.#optional.has(section.parent) && !required.includes(key);
      if (isInherited || optional.includes(key)) this.#optional.add(section);
    }
  }

  isOptional(section: Section): boolean {
    return this.#optional.has(section);
  }

  sectionAt(offset: number): Section {
    const { sections, root } = this.document;
    return sections[partitionPoint(sections, ({ start }) => start <= offset) - 1] ?? root;
  }

  /** The placeholders that overlap a stretch. */
  placeholdersIn(start: number, end: number): Placeholder[] {
    const { placeholders } = this;
    return placeholders.slice(
      partitionPoint(placeholders, (each) => each.end <= start),
      partitionPoint(placeholders, (each) => each.start < end),
    );
  }

  /** The entries of a section's own body. The root's begin with the front matter. */
  entriesOf(section: Section): Entry[] {
    return remember(this.#entries, section, () => [
      ...(section.parent ? [] : readEntries(this.document.frontMatter)),
      ...readEntries(section.body),
    ]);
  }

  /** A heading as a field: `### Label: value`, or `### Label` above its value. */
  headingEntry({ start, rawTitle, body }: Section): Entry {
    const heading = { start: this.document.prose.indexOf(rawTitle, start), text: rawTitle };
    const [inline] = lineEntries(heading);
    return inline?.label && inline.value.text !== '' ? inline : { label: heading, value: trimPassage(body) };
  }

  /** Whether the section's own body holds more than labels, marks and placeholders. */
  saysSomething(section: Section): boolean {
    const [code] = startingIn(this.document.codeBlocks, section.body.start, endOf(section.body));
    if (code && hasWords(code.code)) return true;
    return this.entriesOf(section).some(
      (entry) => !entry.namesRow && !entry.isHeader && this.#isReal(entry.value),
    );
  }

  #isReal(value: Passage): boolean {
    // Words in brackets may be meant as written, but not when they are all that a section has.
    const gaps = this.placeholdersIn(value.start, endOf(value)).filter(
      (each) => !each.certainty || each.text === value.text,
    );
    const [first] = gaps;
    if (!first) return hasWords(value.text);
    // What follows an opening "TODO:" is the note, not the content.
    if (/^\p{L}/u.test(first.text) && !hasWords(value.text.slice(0, Math.max(0, first.start - value.start))))
      return false;
    const count = (text: string): number => text.match(/\S+/g)?.length ?? 0;
    return gaps.reduce((left, gap) => left - count(gap.text), count(value.text)) >= WORDS_OF_A_STATEMENT;
  }
}
