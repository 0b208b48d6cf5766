import { clip } from '../../core/words.ts';
import { hasWord } from '../../english/word-list.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { isCounted } from '../../trace/requirements/item.ts';
import { answerOf, type Contract, listOf, type Operation, routeKey } from '../contract/contract.ts';
import { nounOf } from './items/resources.ts';
import type { Claim } from './plan.ts';
import { describes } from './situations.ts';
import { mentions } from './words.ts';

/** Behaviour that no planned test observes, whatever the contract cites. */
const UNOBSERVED =
  hasWord(String.raw`expir*, hash*, encrypt*, sort*, order(?:ed)? (?:\w+ )?by, newest, oldest,
  rate.limit*, notif*, e-?mail to, publish(?:es)? an?, emits?, audit*, shall (?:also|log), cascad*, calculat*,
  comput*, cach*, retry, concurren*, (?:milli)?seconds?, minutes?, lock*`);
const REFUSAL = hasWord(
  'reject*, refus*, den(?:y|ies), errors?, forbid*, prevent*, shall (?:not|limit|require), only an?',
);
const BEFORE_STATUS = /\b(?:returns?|responds? with|with|status(?: code)?|HTTP)/;
const STATUS = new RegExp(`${BEFORE_STATUS.source} (?:an? )?([2-5]\\d\\d)\\b(?! ?(?:char|item))`, 'gi');
const ROUTE = /\b(GET|POST|PUT|PATCH|DELETE) `?(\/[\w/{}:.-]*[\w}])/g;
/** The whole response is a status, as in "SHALL return 200". */
const ONLY_A_STATUS = /\bshall (?:return|respond with) (?:status )?(2\d\d)(?: OK)?\.?$/i;

export function isCitedAs(item: RequirementItem, ids: readonly string[]): boolean {
  return ids.some((id) => [item.id, item.parentId, item.reference].includes(id));
}

/** Those that cite the criterion, that it names, or the only one that fits a criterion which asks for nothing but a status. */
function operationsOf({ operations, basePath }: Contract, item: RequirementItem, text: string): Operation[] {
  const named = Array.from(text.matchAll(ROUTE)).flatMap(([, method, written = '']) =>
    ['', basePath].map((prefix) =>
      routeKey({ method, path: prefix + written.replace(/:\w+/g, '{}') } as Operation),
    ),
  );
  const cited = operations.filter(
    (each) => isCitedAs(item, each.requirementIds) || named.includes(routeKey(each)),
  );
  const status = Number(ONLY_A_STATUS.exec(text)?.[1]);
  const fitting = operations.filter((each) => answerOf(each, status) && mentions(text, nounOf(each.path)));
  return cited.length === 0 && fitting.length === 1 ? fitting : cited;
}

/** Gives the criteria that a claim exercises. In doubt it gives none: unverified is the safer error. */
export function linker(
  contract: Contract,
  items: readonly RequirementItem[],
): (claim: Claim) => RequirementItem[] {
  const criteria = items
    .filter(isCounted)
    .map((item) => {
      const text = clip(item.text, 2000).replace(/"[^"]* [^"]*"/g, '""');
      const statuses = Array.from(text.matchAll(STATUS), ([, status]) => Number(status));
      const isRefusal = statuses.length > 0 ? statuses.some((each) => each >= 400) : REFUSAL.test(text);
      return { item, text, statuses, isRefusal, operations: operationsOf(contract, item, text) };
    })
    .filter(({ text }) => !UNOBSERVED.test(text.replace(/\b(?:or|and) expired\b/gi, '')));

  return (claim) =>
    criteria
      .filter(({ item, text, statuses, isRefusal, operations }) => {
        const { operation, situation, status } = claim;
        const isOnAnswer = listOf(status && answerOf(operation, status)).some((each) =>
          isCitedAs(item, each.requirementIds),
        );
        if (!isOnAnswer && !operations.includes(operation)) return false;
        if (statuses.length > 0 && (status === undefined || !statuses.includes(status))) return false;
        if (situation === 'success')
          return !isRefusal && !/\b(?:default|without|filter\w*|only|pages?)\b/i.test(text);
        const isAccepted = ['default', 'filter', 'page-size', 'allowed'].includes(situation);
        if (isAccepted)
          return (
            !isRefusal &&
            describes(text, { ...claim, field: situation === 'page-size' ? undefined : claim.field })
          );
        return (
          (isOnAnswer && claim.field === undefined) || ((isRefusal || isOnAnswer) && describes(text, claim))
        );
      })
      .map(({ item }) => item);
}
