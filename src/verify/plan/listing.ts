import type { Operation } from '../contract/contract.ts';
import { successSchema } from '../contract/contract.ts';
import type { Place } from '../contract/schemas.ts';
import { isInside, placesIn, pointerTo } from '../contract/schemas.ts';
import type { Context } from './context.ts';
import type { Concern } from './plan.ts';
import { collectionOf, itemOperations, keyNameOf, operationAt } from './resources.ts';
import type { Call, Scenario } from './scenario.ts';
import { isUnshaped } from './stored.ts';
import type { Sample } from './values.ts';

const PAGING = /page|limit|offset|cursor|skip|size|count|total|next|more|^(?:take|top|first|after)$/i;
/** A list of "published posts" need not show a new one. */
const SELECTIVE = /\b(?:published|public|active|approved|available|upcoming|latest|recent|top|visible)\b/i;
/** For the support files: the shallowest list, wherever it is. */
export const ANY_LIST = '*';

/** The list in an operation's reply. */
export interface List {
  pointer: string;
  /** Those of each item. None if the contract does not give them. */
  fields: Place[];
  /** Nothing in the contract suggests that a new item could be left out, or on a later page. */
  isWhole: boolean;
  /** It shows only some items, such as those that are published. */
  isSelective: boolean;
}

/** `isUnderNew` says that the list belongs to an item which the test created, so that it is short. */
export function listIn(context: Context, lister: Operation, isUnderNew = false): List | undefined {
  const places = placesIn(context.contract.document, successSchema(lister));
  const [list, another] = places.filter(
    ({ keys, schema }) => schema.type === 'array' && !keys.includes(0) && keys.length <= 2,
  );
  if (!list)
    return isUnshaped(context, lister)
      ? { pointer: ANY_LIST, fields: [], isWhole: false, isSelective: true }
      : undefined;
  if (another) return undefined;
  const query = lister.parameters.filter(({ place }) => place === 'query');
  const isPaged = [...query, ...places.filter((each) => !isInside(each, list))].some(({ name }) =>
    PAGING.test(name),
  );
  const isFiltered = query.some(
    ({ name, isRequired, schema }) => (isRequired || schema.default !== undefined) && !PAGING.test(name),
  );
  const isSelective = isFiltered || SELECTIVE.test(lister.text);
  return {
    isSelective,
    pointer: pointerTo(list.keys),
    fields: places.filter((each) => isInside(each, list) && each.keys.length === list.keys.length + 2),
    isWhole: (!isPaged || isUnderNew) && !isSelective,
  };
}

/** The list that a created item belongs in, and how to spot it there. */
export interface Listing extends List {
  lister: Operation;
  /** The names that its key may have in the list. */
  names: string[];
  key: Sample;
}

/** `item` is the request that created it, or one that names it in its path. */
export function listingOf({ context, fixtures }: Scenario, item: Call): Listing | undefined {
  const { contract } = context;
  const lister = operationAt(contract, 'GET', collectionOf(item.operation.path));
  const own = keyNameOf(item.operation) ? item.keys.at(-1) : undefined;
  const parents = own ? item.keys.slice(0, -1) : item.keys;
  const isUnderNew = parents.length > 0 && parents.every(({ source }) => source === 'created');
  const keyAs = (name: string): Sample => (own ?? fixtures.keyOf(item, name)).value;
  const list = lister && listIn(context, lister, isUnderNew);
  if (!lister || !list) return undefined;
  const [name] = [...itemOperations(contract, item.operation).map(keyNameOf), 'id', '_id'].filter((each) =>
    list.fields.some((field) => field.name === each),
  );
  if (name) return { ...list, lister, names: [name], key: keyAs(name) };
  if (list.fields.length > 0) return undefined;
  return { ...list, isWhole: false, lister, names: ['id', '_id'], key: keyAs('id') };
}

export function expectListed(
  scenario: Scenario,
  { reply }: Call,
  { pointer, names, key, isWhole }: Listing,
  concern: Concern = 'data',
): void {
  if (isWhole) scenario.expect(reply, 'expectSome', concern, pointer, pointerTo(names), key);
}

export function expectUnlisted(
  scenario: Scenario,
  { reply }: Call,
  concern: Concern,
  listing: Listing,
): void {
  for (const name of listing.names)
    scenario.expect(reply, 'expectNone', concern, listing.pointer, pointerTo([name]), listing.key);
}
