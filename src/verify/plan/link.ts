import type { Api } from '../design/api.ts';
import type { RequirementItem } from '../requirements/item.ts';
import { isProtected } from './accounts.ts';
import { type Reading, readCriterion } from './criteria.ts';
import type { Claim } from './plan.ts';
import { PROOFS } from './proofs.ts';

/** Whether the test expects the status and the message that the criterion names, if it names any. */
function agrees(
  { item, statuses, isRefusal, quotesMessage }: Reading,
  { situation, status, message }: Claim,
): boolean {
  if (quotesMessage && isRefusal && message && !item.text.includes(message)) return false;
  return (
    statuses.length === 0 || status === undefined || situation === 'at-limit' || statuses.includes(status)
  );
}

function isAbout(api: Api, { subject: { endpoints } }: Reading, { endpoint, situation }: Claim): boolean {
  // A rule about tokens often stands under "Login", yet it binds the other endpoints.
  const isStranger = situation === 'anonymous' || situation === 'bad-token';
  return endpoints.includes(endpoint) || (isStranger && !endpoints.some((each) => isProtected(api, each)));
}

/** Gives the criteria that a claim really exercises. In doubt it gives none: uncovered is the safer error. */
export function linker(
  api: Api,
  requirements: readonly RequirementItem[],
): (claim: Claim) => RequirementItem[] {
  const readings = requirements.flatMap((item) => readCriterion(api, item) ?? []);
  const seeded = api.seeds.flatMap(({ rows }) => rows.flatMap((row) => row.role ?? []));
  const roles = [...new Set([...seeded, ...api.endpoints.flatMap(({ access }) => access?.roles ?? [])])];
  return (claim) =>
    readings
      .filter(
        (reading) =>
          isAbout(api, reading, claim) &&
          agrees(reading, claim) &&
          PROOFS[claim.situation](reading, claim, roles),
      )
      .map(({ item }) => item);
}
