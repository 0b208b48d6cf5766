import { groupBy } from '../../../core/collections.ts';
import { type MarkdownDocument, type Section, withSubsections } from '../../../syntax/markdown/document.ts';
import { type Entry, entriesOf, openedBy } from '../../../syntax/markdown/entries.ts';
import { endOf, type Passage, slicePassage } from '../../../syntax/passage.ts';
import { findSection } from './sections.ts';

/** A functional requirement or success criterion. The passage is its text, after the id. */
export interface Item extends Passage {
  id: string;
  idStart: number;
  /** Where the heading above it starts. */
  section: number;
}

/** Spanish, Portuguese and French specs translate the letters too. */
const FAMILY = 'N?FR|SC|RN?F|EF|CE|CS';

/** FR-001, and what projects make of it: FR-001a, FR-G1, NFR-P-001, SC-1.2, FR-001-002. */
export const ITEM_ID = new RegExp(
  String.raw`(?:${FAMILY})-(?:[A-Z]{1,12}-?){0,2}\d+(?:\.\d+|-?[a-z]\d*\b|-\d{1,4}\b|-?[A-Z]\d*\b)*`,
);

export function isSuccessCriterion({ id }: Item): boolean {
  return /^(?:SC|CE|CS)/.test(id);
}

const DEFINITION = new RegExp(
  `^(?<lead>(?:#+|\\||\\[[ xX]\\])?\\s?[*_\`]{0,2})(?<id>${ITEM_ID.source})` +
    // A label or note may follow the id. A second id, or a sentence that runs on, makes it a citation.
    `(?:[*_\`]{0,2}(?: ?[(（[][^()（）\\n]{0,80}[)）\\]])?[*_]{0,2} ?(?:[:：|]|[.–—-] )[*_]{0,2}|[*_]{2} (?=[\\p{Lu}\\p{Lo}(（])| [^*\\n]{0,80}\\*\\*[:：]?)`,
  'u',
);

const CITES_IDS = /clarification|traceab|mapping|coverage|change ?log|history|status|summary|^\W*acceptance/i;

/** Each line that defines an id. Clarifications, summaries and tables also name ids, and define none twice. */
export function readItems(document: MarkdownDocument): Item[] {
  const homes = [findSection(document, 'Requirements'), findSection(document, 'Success Criteria')];
  const [requirements, criteria] = homes.map((section) => section && new Set(withSubsections(section)));
  const found = document.sections.flatMap((section) => {
    const own = { start: section.start, text: document.prose.slice(section.start, endOf(section.body)) };
    return entriesOf(own, openedBy(DEFINITION)).flatMap((entry) => {
      const item = definitionIn(entry, section);
      if (!item) return [];
      const isAtHome = (isSuccessCriterion(item) ? criteria : requirements)?.has(section);
      const mayCite = CITES_IDS.test(section.title) || entry.text.startsWith('|');
      // Under translated headings the right section is unknown, so only repeats within one section count.
      return [{ item, section, defines: isAtHome !== false && !mayCite, isAtHome, isListed: !!entry.marker }];
    });
  });
  return [...groupBy(found, ({ item }) => item.id).values()]
    .flatMap((lines) => {
      // Beside a list item, a paragraph with the same id gives its details.
      const isInList = lines.some((line) => line.defines && line.isListed);
      const defining = lines.filter((line) => line.defines && (line.isListed || !isInList));
      const sure = defining.filter((line) => line.isAtHome || line.section === defining[0]?.section);
      return (sure.length > 0 ? sure : lines.slice(0, 1)).map((line) => line.item);
    })
    .sort((left, right) => left.start - right.start);
}

function definitionIn({ start, text, marker, indent }: Entry, section: Section): Item | undefined {
  // A wrapped line may happen to start with an id.
  if (!marker && indent > 0) return undefined;
  const match = DEFINITION.exec(text);
  if (!match?.groups) return undefined;
  const { lead = '', id = '' } = match.groups;
  const [body] = text.startsWith('#') ? entriesOf(section.body) : [];
  // "FR-002 (a)" and "FR-002 (b)" are two parts of one requirement.
  const part = /^\W{0,3}\(([a-z])\)/.exec(match[0].slice(lead.length + id.length))?.[1] ?? '';
  return {
    ...(body ?? slicePassage({ start, text }, match[0].length)),
    id: id + part,
    idStart: start + lead.length,
    section: section.start,
  };
}
