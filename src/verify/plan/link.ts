import type { RequirementItem } from '../../trace/requirements/item.ts';
import type { Api } from '../design/api.ts';
import { isProtected } from './accounts.ts';
import { type Reading, readCriterion } from './criteria.ts';
import type { Claim } from './plan.ts';
import { PROOFS } from './proofs.ts';
import { exactMessage, lacksCredentials, type Rejection } from './rejections.ts';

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

function isAbout(
  api: Api,
  { subject: { endpoints }, text }: Reading,
  { endpoint, situation }: Claim,
): boolean {
  // A rule about tokens often stands under "Login", but applies to the protected endpoints.
  const isAboutTokens = /token|session|cookie|jwt|key|header|authenticat/i.test(text);
  return (
    endpoints.includes(endpoint) ||
    (lacksCredentials(situation) && isAboutTokens && !endpoints.some((each) => isProtected(api, each)))
  );
}

/** Finds the criteria that a claim really exercises. In doubt it finds none: uncovered is the safer error. */
export class Linker {
  readonly #api: Api;
  readonly #readings: Reading[];
  readonly #roles: string[];

  constructor(api: Api, requirements: readonly RequirementItem[]) {
    const seeded = api.seeds.flatMap(({ rows }) => rows.flatMap((row) => row.role ?? []));
    this.#api = api;
    this.#readings = requirements.flatMap((item) => readCriterion(api, item) ?? []);
    this.#roles = [...new Set([...seeded, ...api.endpoints.flatMap(({ access }) => access?.roles ?? [])])];
  }

  requirementsOf(claim: Claim): RequirementItem[] {
    return this.#proven(claim).map(({ item }) => item);
  }

  /** Whether a criterion about this very endpoint, and not about requests in general, names a status for it. */
  isDemanded(claim: Claim): boolean {
    return this.#proven(claim).some(({ subject, statuses }) => !subject.isGeneral && statuses.length > 0);
  }

  /** The answer that the criteria agree on, for a claim on which the design is silent. */
  answerTo(claim: Claim): Rejection {
    const readings = this.#proven(claim);
    const sole = <Item>(items: Item[]): Item | undefined =>
      new Set(items).size === 1 ? items[0] : undefined;
    const statuses = readings.flatMap((reading) => reading.statuses);
    const status = sole(statuses.filter((each) => each < 300 === (claim.situation === 'success')));
    return { status, message: exactMessage(sole(readings.flatMap(({ message }) => message ?? []))) };
  }

  #proven(claim: Claim): Reading[] {
    return this.#readings.filter(
      (reading) =>
        isAbout(this.#api, reading, claim) &&
        agrees(reading, claim) &&
        PROOFS[claim.situation](reading, claim, this.#roles),
    );
  }
}
