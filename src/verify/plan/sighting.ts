import { SEEK_HEADER } from '../callers/caller.ts';
import type { Operation } from '../contract/contract.ts';
import { flatten, type Place, pointerTo } from '../contract/schemas.ts';
import type { Context } from './context.ts';
import { listIn } from './listing.ts';
import { firstPage, PAGE_SIZE, PAGE_START } from './requests.ts';
import { collectionOf, operationAt } from './resources.ts';
import type { Call, Key, Scenario, Sighting } from './scenario.ts';
import { mustBeKept, sharedFields } from './stored.ts';
import { filled, type Keys, type Sample, sentAt, toValue, valueAt } from './values.ts';
import { nameKey } from './words.ts';

// Finds a new item in its list, where the reply to its creation holds no key.

const LONGEST_PAGE = 100;

/** Whether it has so many random characters that no item but the test's own can hold it. */
function isUnmistakable(sample: Sample = null): boolean {
  const value = toValue(sample);
  const mask = value.kind === 'helper' && value.name === 'unique' ? value.args[1] : undefined;
  return mask?.kind === 'literal' && /[9aA]{8}/.test(String(mask.value));
}

/** A random value that the request sent, and its place in a listed item. `wanted` allows only that place. */
export function markOf(
  context: Context,
  call: Call,
  lister: Operation,
  wanted?: string,
): Pick<Sighting, 'pointer' | 'value'> | undefined {
  const { operation, body } = call;
  const shared = sharedFields(context, operation, lister, true);
  // Where the list has no schema, its items are taken to name their fields as the request does.
  const alike = context
    .fieldsOf(operation)
    .filter((field) => mustBeKept(context, operation, field))
    .map((field): [Place, Keys] => [field, [0, field.name]]);
  return (shared.length > 0 ? shared : alike).flatMap(([{ keys }, listed]) => {
    const pointer = pointerTo(listed.slice(listed.indexOf(0) + 1));
    const value = isUnmistakable(valueAt(body, keys)) ? sentAt(call, keys) : undefined;
    return value !== undefined && pointer === (wanted ?? pointer) ? { pointer, value } : [];
  })[0];
}

/** The page of the list that holds a value, or else the first. */
export function pageWith(scenario: Scenario, lister: Operation, keys: Key[], value: Sample): Call {
  const { contract, validator } = scenario.context;
  const query = lister.parameters.filter(({ place }) => place === 'query');
  const starts = query.filter(({ name }) => PAGE_START.test(nameKey(name)));
  // Whatever its name, the number that a page requires besides its start is its size.
  const size =
    query.find(({ name }) => PAGE_SIZE.test(nameKey(name))) ??
    query.find(
      (each) =>
        starts.length > 0 && !starts.includes(each) && each.isRequired && validator.accepts(each.schema, 10),
    );
  const most = size && Math.min(flatten(contract.document, size.schema).maximum ?? Infinity, LONGEST_PAGE);
  const proof = scenario.proofFor(lister);
  const [start] = starts;
  const step = start && firstPage(start) === 0 ? (most ?? 10) : 1;
  const seek = start && { [SEEK_HEADER]: filled('{} {} {}', [start.name, step, value]) };
  return scenario.prepare(lister, 'searched', {
    keys,
    query: size && { [size.name]: most },
    proof: { ...proof, headers: { ...proof.headers, ...seek } },
  });
}

export function sight(scenario: Scenario, item: Call): Sighting | undefined {
  const { context } = scenario;
  const lister = operationAt(context.contract, 'GET', collectionOf(item.operation.path));
  const list = lister && listIn(context, lister);
  const mark = lister && markOf(context, item, lister);
  return (
    list && mark && { ...mark, list: list.pointer, listed: pageWith(scenario, lister, item.keys, mark.value) }
  );
}
