import { isEnglish } from '../../../english/language.ts';
import { type MarkdownDocument, type Section, withSubsections } from '../../../syntax/markdown/document.ts';
import type { Passage } from '../../../syntax/passage.ts';
import { endOf } from '../../../syntax/passage.ts';

export const MANDATORY = {
  'User Scenarios & Testing': /^user (?:scenarios|stories)\b/i,
  Requirements: /^(?:functional )?requirements\b(?! (?:completeness|traceability|mapping))/i,
  'Success Criteria': /^success criteria\b/i,
} satisfies Record<string, RegExp>;

export type SectionName = keyof typeof MANDATORY;

const INSTRUCTIONS = 'quick guidelines|section requirements|for ai generation|task generation rules|format:';
const CHECKLISTS = 'review (?:&|and) acceptance checklist|validation checklist|progress tracking';
/** Instructions to the model that some of Spec Kit's templates leave in the finished file. */
const GUIDANCE = new RegExp(`^(?:execution (?:flow|status)|${INSTRUCTIONS}|${CHECKLISTS})`, 'i');

/** A title without the number or emoji before it. */
export function wordsOf({ title }: Section): string {
  return title.replace(/^\P{L}+/u, '');
}

export function findSection({ sections }: MarkdownDocument, name: SectionName): Section | undefined {
  const matching = sections.filter((section) => MANDATORY[name].test(wordsOf(section)));
  return (
    matching.find((section) => section.depth === 2) ??
    matching.find((section) => section.depth > 2) ??
    matching[0]
  );
}

/** Each heading with its own body, leaving out the template's guidance. */
export function authoredParts({ root, sections, prose }: MarkdownDocument): Passage[] {
  const guidance = new Set(
    sections.filter((section) => GUIDANCE.test(wordsOf(section))).flatMap(withSubsections),
  );
  return [root, ...sections]
    .filter((section) => !guidance.has(section))
    .map(({ start, body }) => ({ start, text: prose.slice(start, endOf(body)) }));
}

function isMandatory(section: Section): boolean {
  return Object.values(MANDATORY).some((name) => name.test(wordsOf(section)));
}

export function isTemplateChapter(section: Section): boolean {
  return (
    isMandatory(section) ||
    /^(?:clarifications|assumptions|key entities|edge cases)\b/i.test(wordsOf(section))
  );
}

/** Whether a heading that is none of the mandatory ones could be a translation of one. */
export function hasTranslatedHeadings({ sections, prose }: MarkdownDocument): boolean {
  const unknown = sections.filter((section) => section.depth === 2 && !isMandatory(section));
  // Under Chinese or Russian text, a heading in plain Latin letters is English.
  const isOtherLatinLanguage = !isEnglish(prose.slice(0, 20_000).replace(/[\u0370-\uffff]+/g, ' '));
  return unknown.some(({ title }) => isOtherLatinLanguage || /(?![a-z])\p{L}/iu.test(title));
}
