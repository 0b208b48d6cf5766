import { endOf, type Passage } from '../../../syntax/passage.ts';
import { gherkinAmong } from './gherkin.ts';
import type { Item } from './items.ts';
import { hasShall, looksLikeEars, opensWithKeyword } from './keywords.ts';
import { isCriteriaLabel, type Part, partsWithin } from './outline.ts';
import { WITHDRAWN_CRITERION } from './vocabulary.ts';

export interface EarsCriterion extends Passage {
  /** What follows the requirement's id when a task cites it: the `1` of `2.1`. */
  number: string;
  /** The number in front of it in the file, which may be `1` for every item. */
  written?: string;
  details: Passage[];
  /** Its text goes on through its sub-bullets, since they hold its SHALL. */
  runsIntoDetails?: true;
  /** A `WHEN …` whose `THEN …` is the next item. */
  isLeadIn: boolean;
  /** A Given, When, Then scenario, or one of its steps. */
  isGherkin?: true;
  /** Withdrawn, or a bug's present behaviour: it can be cited, and demands nothing. */
  isInert: boolean;
}

const NOTES = 'notes?|rationale|examples?|out of scope|dependencies|open questions|assumptions';
const LIMITS =
  '(?:technical|implementation|design) (?:constraints?|notes?|details|considerations)|constraints[*_:]*$';
const ASIDE = new RegExp(`^[*_]*(?:${NOTES}|${LIMITS})(?![a-z])`, 'i');
const MODAL = /\b(?:shall|should|must|will|may)\b/i;

/** The criteria among a requirement's parts: what stands under the label, and lists that are plainly EARS. */
export function criteriaOf(parts: readonly Part[], requirementNumber = ''): EarsCriterion[] {
  const chosen: Item[][] = [];
  const hasLabel = parts.some(isCriteriaLabel);
  const labelled = new Set(parts.filter(isCriteriaLabel).flatMap((label) => partsWithin(label)));
  for (const part of parts.slice(hasLabel ? parts.findIndex(isCriteriaLabel) : 0)) {
    const belongs = (run: Item[]): boolean => {
      const first = chosen[0]?.[0];
      if (!hasLabel)
        return run.some(holdsEars) || run[0]?.number?.startsWith(`${requirementNumber}.`) === true;
      if (!first) return true;
      if (isCriteriaLabel(part)) return run.some(holdsEars);
      // Under another heading, a list must be written as the criteria are.
      if ((first.number === undefined) !== (run[0]?.number === undefined)) return false;
      return labelled.has(part)
        ? run.some(holdsEars)
        : run.every(({ text }) => opensWithKeyword(text)) && run.some(({ text }) => hasShall(text));
    };
    for (const run of runsOf(part.entries)) {
      const goesOn = Number(run[0]?.number) === Number(chosen.at(-1)?.at(-1)?.number) + 1;
      if (goesOn || (!ASIDE.test(part.title) && belongs(run))) chosen.push(run);
    }
  }
  return numbered(chosen.flat(), requirementNumber);
}

function holdsEars(entry: Item): boolean {
  return [entry, ...entry.details].some(({ text }) => looksLikeEars(text));
}

/** The lists among the entries, which paragraphs separate. A paragraph in EARS counts as an item. */
function runsOf(entries: readonly Item[]): Item[][] {
  const hasItems = entries.some((entry) => entry.isListed);
  const runs: Item[][] = [[]];
  let isUnderAside = false;
  for (const entry of entries) {
    // A line such as "Constraints:" heads the bullets below it.
    if (!entry.isListed) isUnderAside = ASIDE.test(entry.text) && entry.text.endsWith(':');
    else if (isUnderAside && entry.number === undefined && !opensWithKeyword(entry.text)) continue;
    if (entry.number === undefined && ASIDE.test(entry.text) && /^[^:]{1,20}:/.test(entry.text)) continue;
    const isStatement = hasItems
      ? opensWithKeyword(entry.text) && MODAL.test(entry.text) && !entry.text.endsWith(':')
      : looksLikeEars(entry.text) && !/^[*_]*As an? /i.test(entry.text);
    if (entry.isListed || isStatement) runs.at(-1)?.push(entry);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

function numbered(entries: readonly Item[], requirementNumber: string): EarsCriterion[] {
  const own = entries.map(({ number = '' }) =>
    number.startsWith(`${requirementNumber}.`) ? number.slice(requirementNumber.length + 1) : number,
  );
  // Markdown lets every item be "1.", and then the position is what a reader sees.
  const trustsWritten = own.every((number) => /^\d/.test(number)) && new Set(own).size === own.length;
  const gherkin = gherkinAmong(entries);
  return entries.flatMap((entry, index) => {
    const number = trustsWritten ? (own[index] as string) : String(index + 1);
    const { text, details } = entry;
    const isBare = !MODAL.test(text);
    const holdsTheRest = isBare && details.some((detail) => MODAL.test(detail.text) && holdsEars(detail));
    if (holdsTheRest && !/^[*_]*(?:when|while|where|if|the|given)\b/i.test(text)) {
      const items = details.filter((detail) => detail.isListed);
      if (items.length > 0) return subCriteria(items, number);
    }
    const isLeadIn = isBare && leadsToThen(entries, index);
    return [
      {
        ...toCriterion(entry, number),
        isLeadIn,
        ...(gherkin.has(entry) && { isGherkin: true as const }),
        ...(holdsTheRest && { text: withDetails(entry), runsIntoDetails: true as const }),
      },
    ];
  });
}

/** The bullets below a title. Those that are nested in a demand, and make none themselves, are its details. */
function subCriteria(items: readonly Item[], number: string): EarsCriterion[] {
  const criteria: EarsCriterion[] = [];
  let demand: { indent: number; details: Passage[] } | undefined;
  for (const [index, item] of items.entries()) {
    const isDemand = MODAL.test(item.text);
    if (demand && item.indent > demand.indent && !isDemand) {
      demand.details.push(item);
      continue;
    }
    const details: Passage[] = [];
    criteria.push({ ...toCriterion(item, `${number}.${index + 1}`), details });
    demand = isDemand ? { indent: item.indent, details } : undefined;
  }
  return criteria;
}

function toCriterion({ start, text, details, number: written }: Item, number: string): EarsCriterion {
  return { start, text, details, number, written, isLeadIn: false, isInert: isWithdrawn(text) };
}

function isWithdrawn(text: string): boolean {
  return /^(?:~~|<(?:del|s|strike)>)/.test(text) || WITHDRAWN_CRITERION.test(text);
}

function leadsToThen(entries: readonly Item[], index: number): boolean {
  const next = entries
    .slice(index + 1, index + 6)
    .find(({ text }) => !/^[*_]*(?:AND|WHEN)\b/i.test(text) || hasShall(text));
  return /^[*_]*THEN\b/i.test(next?.text ?? '');
}

/** One sentence that runs on into sub-bullets, with spaces in place of their marks. */
function withDetails(entry: Item): string {
  let text = entry.text;
  for (const detail of entry.details) {
    text += ' '.repeat(detail.start - entry.start - text.length) + detail.text;
  }
  return text;
}

/** Where the criterion ends, sub-bullets included. */
export function endOfCriterion(criterion: EarsCriterion): number {
  return endOf(criterion.details.at(-1) ?? criterion);
}
