import { isEnglish } from '../../../english/language.ts';
import type { Heading } from './heading.ts';

/** A word and a colon before a name, as in "Requisito: Alarma" or "需求：闹钟". */
const LABEL = /^([\p{L}\p{M} ]{1,20})[:：]\s*(?=\S)/u;
const OWN_SECTION = /^(?:(?:ADDED|MODIFIED|REMOVED|RENAMED) )?Requirements$/i;

const labelOf = ({ title }: Heading): string | undefined => LABEL.exec(title)?.[1];
const isRequirement = ({ depth, title }: Heading): boolean => depth === 3 && /^Requirement:/i.test(title);

export function withoutLabel(title: string): string {
  return title.replace(LABEL, '');
}

/** The "###" headings that open with another language's word for "Requirement", over its word for "Scenario". */
function translatedRequirements(headings: readonly Heading[], text: string): Heading[] {
  const candidates = headings.filter(({ depth }) => depth === 3);
  if (candidates.some(isRequirement)) return [];
  const isScenario = (heading: Heading): boolean => !/^(?:Scenario|)$/i.test(labelOf(heading) ?? '');
  const label = candidates
    .filter(({ children }) => children.some(isScenario))
    .map(labelOf)
    .find(Boolean);
  if (label === undefined || (isEnglish(label) && isEnglish(text))) return [];
  const labelled = candidates.filter((heading) => labelOf(heading) === label);
  return labelled.length * 2 > candidates.length ? labelled : [];
}

export interface Translation {
  /** The first heading that is translated. */
  first: Heading;
  /** The "##" sections that hold requirements under a translated title. */
  sections: Heading[];
}

/**
 * Translated editions of OpenSpec, such as openspec-cn, have its layout under other headings.
 * Gives their requirements the English label, so that the rules read them.
 */
export function adoptTranslation(headings: readonly Heading[], text: string): Translation | undefined {
  const requirements = translatedRequirements(headings, text);
  for (const heading of requirements) heading.title = `Requirement: ${withoutLabel(heading.title)}`;
  const hasOwnSection = headings.some(({ title }) => OWN_SECTION.test(title));
  const sections = headings.filter(
    ({ depth, title, children }) =>
      depth === 2 &&
      !hasOwnSection &&
      children.some(isRequirement) &&
      (requirements.length > 0 || !isEnglish(title)),
  );
  const first = sections[0] ?? requirements[0];
  return first && { first, sections };
}
