import type { Id } from '../read/ids.ts';
import type { EarsModel } from '../read/model.ts';
import { partsWithin } from '../read/outline.ts';
import type { EarsRequirement } from '../read/requirements.ts';

/** The first number of each heading or bold label. */
const HEADED_NUMBER = /^ {0,3}(?:#{1,6} |\*\*)[^\d\n*]{0,40}(\d{1,9})/gm;

/** Whether an id that was not found is absent however the file is counted. */
export function isSurelyAbsent(id: Id, model: EarsModel): boolean {
  const [number = '', criterion = ''] = id.number.split('.');
  const requirement = model.targets.find({ ...id, number })?.requirement;
  if (requirement) return lacksCriterion(requirement, Number.parseInt(criterion, 10), model);
  // The file's own text is searched, since a fence that is never closed hides the headings after it.
  const headed = Array.from(model.file.text.matchAll(HEADED_NUMBER), ([, each]) => Number(each));
  return isOneSeries(id, model) && !headed.includes(Number.parseInt(number, 10));
}

/** Whether the id counts in a series of numbered requirements that the file has, and can be in no other. */
function isOneSeries({ family }: Id, { requirements, file }: EarsModel): boolean {
  const families = new Set(requirements.map(({ id }) => id?.family));
  // A plain number may stand for FR-2, and R2 or REQ-2 for Requirement 2.
  const isOurs =
    families.has(family) ||
    (family === '' ? families.size === 1 : /^R(?:EQ)?$/.test(family) && families.has(''));
  // Under headings such as "3.1 Export", which numbers are requirements is a guess.
  const isNumbered = requirements.some(({ id, part }) => id && !/^[^\p{L}\d]*\d+\.\d/u.test(part.title));
  return isOurs && (isNumbered || file.path.endsWith('/bugfix.md'));
}

function lacksCriterion(
  { part, criteria }: EarsRequirement,
  cited: number,
  { requirements }: EarsModel,
): boolean {
  if (criteria.length === 0) return false;
  const parts = partsWithin(part);
  // Requirements within it have numbers of their own.
  if (requirements.some((other) => other.part !== part && parts.includes(other.part))) return false;
  const entries = parts.flatMap((each) => each.entries);
  const isOneList =
    /^1(?!\d)/.test(criteria[0]?.number ?? '') &&
    criteria.every(({ written }) => written !== undefined) &&
    entries.filter(({ number }) => number !== undefined).length === criteria.length;
  return isOneList || cited > entries.reduce((sum, { details }) => sum + 1 + details.length, 0);
}
