import { groupBy } from '../../../core/collections.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { criteriaOf, type EarsCriterion } from './criteria.ts';
import { type Heading, type Id, keyOf, readHeading, toId } from './ids.ts';
import type { Item } from './items.ts';
import { hasShall, looksLikeEars } from './keywords.ts';
import { type Objective, objectiveOf } from './objective.ts';
import { isCriteriaLabel, isHeading, type Part, partsWithin } from './outline.ts';
import { WITHDRAWN } from './vocabulary.ts';

export interface EarsRequirement {
  part: Part;
  /** Absent where criteria stand under a heading that has no number. */
  id?: Id;
  title: string;
  objective?: Objective;
  criteriaLabel?: Part;
  criteria: EarsCriterion[];
  /** Withdrawn, or only a heading over other requirements: nothing is asked of it. */
  isExempt: boolean;
}

export function readRequirements(root: Part, { prose }: MarkdownDocument): EarsRequirement[] {
  const headings = new Map<Part, Heading | undefined>();
  findRequirements(root, headings);
  const isRequirement = (part: Part): boolean => headings.has(part);

  // "Property 1" is no second "Requirement 1".
  const plain = [...headings.values()].filter((heading) => heading?.id.family === '') as Heading[];
  const main = plain.some(({ series }) => !series) ? undefined : plain[0]?.series;
  const taken = new Set(plain.filter(({ series }) => series === main).map(({ id }) => id.number));
  for (const heading of plain.filter(({ series, id }) => series !== main && taken.has(id.number))) {
    heading.id = toId(heading.series ?? '', heading.id.written);
  }

  const found = [...headings].map(([part, heading]): EarsRequirement => {
    const parts = partsWithin(part, isRequirement);
    const criteria = criteriaOf(parts, heading?.id.number);
    const isGroup = criteria.length === 0 && parts.some(({ children }) => children.some(isRequirement));
    return {
      part,
      id: heading?.id,
      title: heading?.title ?? part.title.replace(/^requirement ?[:：] ?/i, ''),
      objective: objectiveOf(parts, prose),
      criteriaLabel: parts.find(isCriteriaLabel),
      criteria,
      isExempt: isGroup || WITHDRAWN.test(part.title),
    };
  });
  // A closing checklist may be headed "Acceptance Criteria" too, and a bold id may be a mere mention.
  const isNumbered = found.some(({ id }) => id);
  const firsts = new Map(found.toReversed().map((each) => [each.id && keyOf(each.id), each]));
  return found.filter((requirement) => {
    const { part, id, criteria, objective } = requirement;
    if (!id) return !isNumbered || objective || criteria.some(({ text }) => looksLikeEars(text));
    if (isRemarkOn(firsts.get(keyOf(id)) ?? requirement, requirement)) return false;
    return isHeading(part) || objective || criteria.length > 0;
  });
}

/** "Requirement 1 notes", or a heading in a later chapter such as Traceability, only speaks of the first. */
function isRemarkOn(first: EarsRequirement, later: EarsRequirement): boolean {
  const { part, title, objective, criteriaLabel, criteria } = later;
  if (first === later || objective || criteriaLabel || criteria.length > 0) return false;
  const runsOn = title !== '' && /\d $/.test(part.title.slice(0, -title.length));
  return runsOn || part.parent !== first.part.parent;
}

/** Criteria that are there, as prose or a table, though none can be told from the next. */
export function hasUnreadCriteria({ criteria, criteriaLabel }: EarsRequirement): boolean {
  const parts = criteria.length === 0 && criteriaLabel ? partsWithin(criteriaLabel) : [];
  return parts.some(({ entries }) =>
    entries.some(({ text }) => text.split(/\s+|[，、]/, 4).length > 3 || text.length > 20),
  );
}

function findRequirements(part: Part, found: Map<Part, Heading | undefined>, around?: Heading): void {
  // A bold id among a requirement's numbered criteria only groups them.
  const isGroupLabel =
    around && !isHeading(part) && isCriteriaLabel(part.parent as Part) && part.entries[0]?.number;
  const heading = isCriteriaLabel(part) || isGroupLabel ? undefined : readHeading(part.title);
  const isTitle = part.depth <= 1;
  const hasLabel = part.children.some(isCriteriaLabel);
  const isOwn = heading?.isExplicit
    ? heading.id.written !== around?.id.written || hasLabel
    : !around && !isTitle && (hasLabel || (heading && isHeading(part) && statesCriteria(part, heading)));
  const isLoose = !around && isCriteriaLabel(part) && !found.has(part.parent as Part);
  const isRequirement = isLoose || (isOwn && !(isTitle && !hasLabel));
  if (isRequirement) found.set(part, heading);
  const inner = isRequirement && heading?.isExplicit ? heading : around;
  for (const child of part.children) {
    const isPlain = isRequirement && !inner && !child.children.some(isCriteriaLabel);
    if (!isPlain || partsWithin(child).some(({ title }) => readHeading(title)?.isExplicit))
      findRequirements(child, found, inner);
  }
}

function statesCriteria(part: Part, { id }: Heading): boolean {
  const own = partsWithin(part, (child) => isHeading(child) && readHeading(child.title) !== undefined);
  const isCriterion = ({ isListed, text, number }: Item): boolean =>
    isListed && (hasShall(text) || number === `${id.number}.1`);
  return own.some(({ entries }) => entries.some(isCriterion));
}

/** Kiro's bugfix.md numbers its statements 1.1, 2.1 and so on, under headings that have no number. */
export function readBugfix(root: Part): EarsRequirement[] {
  const numberOf = ({ entries }: Part): string | undefined =>
    entries.find((entry) => entry.number?.includes('.'))?.number?.split('.')[0];
  // Subheadings may divide the statements of one number.
  return [...groupBy(partsWithin(root), numberOf)].flatMap(([number, parts]) => {
    const [part] = parts;
    if (number === undefined || !part) return [];
    const criteria = criteriaOf(parts, number);
    const isDefect = !criteria.some(({ text }) => hasShall(text));
    const marked = criteria.map((criterion) => ({ ...criterion, isInert: criterion.isInert || isDefect }));
    return [{ part, id: toId('', number), title: part.title, criteria: marked, isExempt: true }];
  });
}

/** Whether a file without requirements is only waiting for them, or states them in an unknown shape. */
export function isStub(root: Part): boolean {
  const isPreface = ({ title, depth }: Part): boolean =>
    depth > 1 && /^(?:project |feature )?(?:description|introduction|overview|summary|glossary)/i.test(title);
  const parts = partsWithin(root, isPreface);
  const states = (part: Part): boolean =>
    part.entries.some((entry) => entry.isListed || looksLikeEars(entry.text));
  const home = parts.findLast(({ title, depth }) => depth > 1 && /^requirements$/i.test(title));
  return !(home ? partsWithin(home) : parts).some(states);
}

/** How messages and the baseline name a requirement. */
export function nameOf({ id, title }: EarsRequirement): string {
  if (!id) return `"${title}"`;
  return id.family === '' ? `Requirement ${id.written}` : id.written;
}

/** The id by which tasks and tests cite a requirement, or one of its criteria. */
export function citationOf({ id, title }: EarsRequirement, criterion?: EarsCriterion): string {
  return (id?.written ?? title) + (criterion ? `.${criterion.number}` : '');
}
