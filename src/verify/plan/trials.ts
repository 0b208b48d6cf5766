import type { Operation } from '../contract/contract.ts';
import type { Context } from './context.ts';
import { namesOwnItem } from './expectations.ts';
import {
  collectionOf,
  creatorOf,
  emptiesList,
  isUpdate,
  keyNameOf,
  leadsToCreated,
} from './items/resources.ts';
import type { Recipe, Step } from './plan.ts';
import { LeftOut } from './plan.ts';
import { ScenarioWriter } from './writer.ts';

/** Why a request was not served. */
export interface Refusal {
  status: number;
  /** The reply's body, as JSON. */
  text: string;
}

const MOST_KEPT = 8;
const MOST_EARLIER = 6;
/** The first of the values in "must be one of: red, green" or "expected 'red' | 'green'". */
const OFFER =
  /(?:one of|expected|allowed|valid|either|be)\b[^:['"]{0,30}[:['"\s\\]+([\w-]+)['"\\]*\s*(?:[,|]|or )/i;

function callerChanges(context: Context, operation: Operation): Recipe[] {
  const others = context.callers.filter(
    (each) =>
      (operation.access === 'public' || each !== context.callerFor(operation)) &&
      context.mayCall(each, operation),
  );
  return ['self' as const, ...others].map((caller) => ({ caller }));
}

/** The writes that share most of its path. */
function earlierRequests(context: Context, operation: Operation): Recipe[] {
  const segments = operation.path.split('/');
  const shared = ({ path }: Operation): number =>
    `${path}/?`.split('/').findIndex((each, at) => each !== segments[at]);
  return context.contract.operations
    .filter((each) => /POST|PUT/.test(each.method) && each !== operation && !each.isDeferred && each.body)
    .filter((each) => each !== context.login && each !== context.registration && !context.touchesCaller(each))
    .toSorted((left, right) => shared(right) - shared(left))
    .slice(0, MOST_EARLIER)
    .map((after) => ({ after }));
}

/** The fullest first. Optional fields go one at a time, then from the end: a contract tends to list the essential ones first. */
function bodyChanges(context: Context, operation: Operation): Recipe[] {
  const optional = context
    .fieldsOf(operation)
    .filter(({ keys, isRequired }) => keys.length === 1 && !isRequired)
    .map(({ name }) => name);
  const first = optional.slice(0, MOST_KEPT);
  const inEachWay = (without?: string[]): Recipe[] =>
    ([undefined, 'generated', 'copied'] as const).map((values) => ({ values, without }));
  return [
    { hasOtherForms: true },
    { isFull: true },
    ...inEachWay(),
    ...first.map((name) => ({ without: [name] })),
    ...first
      .map((_, kept) => optional.slice(kept))
      .reverse()
      .flatMap(inEachWay),
  ];
}

/** Values that the refusal offers for the fields that it names, where the contract lists none. */
export function offeredValues(
  context: Context,
  operation: Operation,
  { text }: Refusal,
): Record<string, string> {
  const entries = context.fieldsOf(operation).flatMap(({ name, schema }) => {
    const at = text.indexOf(name);
    const value =
      at < 0 || schema.enum ? undefined : OFFER.exec(text.slice(at, at + 200).split('","')[0] ?? '')?.[1];
    return value && context.validator.accepts(schema, value) ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** What to change in a refused request, the likeliest first. */
export function changesFor(context: Context, operation: Operation, { status }: Refusal): Recipe[] {
  if (status === 401 || status === 403) return callerChanges(context, operation);
  // An item that was just created must be there. Another request first could hide that it is not.
  const mustExist =
    keyNameOf(operation) &&
    status === 404 &&
    leadsToCreated(context.contract, operation) &&
    creatorOf(context.contract, collectionOf(operation.path));
  const earlier = mustExist ? [] : earlierRequests(context, operation);
  const bodies = bodyChanges(context, operation);
  return status === 404
    ? [...earlier, ...callerChanges(context, operation), ...bodies]
    : [...bodies, ...earlier];
}

/** The steps that call an operation, only to see whether the service takes it. None if that could do harm. */
export function trialOf(context: Context, operation: Operation): Step[] | undefined {
  const scenario = new ScenarioWriter(context, operation);
  try {
    const call = scenario.prepare(operation, 'trial');
    // An item that the test did not create may serve only once, or be someone's.
    const isFound = call.keys.some(({ source }) => source === 'stated');
    const isAimless =
      isUpdate(operation) &&
      context.lessons.recipes.get(operation)?.values === 'copied' &&
      !namesOwnItem(call);
    if (operation.method !== 'GET' && (isFound || isAimless || emptiesList(context.contract, operation)))
      return undefined;
    return scenario.steps;
  } catch (error) {
    if (error instanceof LeftOut) return undefined;
    throw error;
  }
}
