import { answerOf, type Operation, successSchema } from '../../contract/contract.ts';
import { isInside, type Place, placesIn, pointerTo } from '../../contract/schemas.ts';
import type { BodyWish } from '../bodies.ts';
import { LOGIN_NAME } from '../context.ts';
import { expectSuccess, expectWritten } from '../expectations.ts';
import { bodyFor } from '../requests.ts';
import { collectionOf, itemOperation, itemOperations, keyNameOf, operationAt } from '../resources.ts';
import type { Call, Scenario } from '../scenario.ts';
import { fromReply, type Sample } from '../values.ts';
import { nameKey } from '../words.ts';

// The stages of an item's life. Each checks its own reply, and then that the change has lasted.

const PAGING = /page|limit|offset|cursor|skip|size|count|total|next|more|^(?:take|top|first|after)$/i;

export interface Listing {
  lister: Operation;
  /** Pointers to the list in the reply, and to the key in each of its items. */
  list: string;
  key: string;
  value: Sample;
  /** Nothing in the contract suggests that a new item could be on a later page. */
  isWhole: boolean;
}

export function listIn({ context }: Scenario, lister: Operation): { places: Place[]; list?: Place } {
  const places = placesIn(context.contract.document, successSchema(lister));
  const [list, another] = places.filter(
    ({ keys, schema }) => schema.type === 'array' && !keys.includes(0) && keys.length <= 2,
  );
  return { places, list: another ? undefined : list };
}

/** How to spot a created item in the list at its own path. */
export function listingOf(scenario: Scenario, item: Call): Listing | undefined {
  const { contract } = scenario.context;
  const lister = operationAt(contract, 'GET', collectionOf(item.operation.path));
  const { places, list } = lister ? listIn(scenario, lister) : { places: [] };
  if (!lister || !list) return undefined;
  const names = [...itemOperations(contract, item.operation).map(keyNameOf), 'id', '_id'];
  const fields = places.filter((each) => isInside(each, list) && each.keys.length === list.keys.length + 2);
  const [field] = names.flatMap((name) => fields.filter((each) => each.name === name));
  if (!field) return undefined;
  const around = places.filter((each) => !isInside(each, list));
  const isPaged = [...lister.parameters.filter(({ place }) => place === 'query'), ...around].some(
    ({ name }) => PAGING.test(name),
  );
  return {
    lister,
    list: pointerTo(list.keys),
    key: pointerTo([field.name]),
    value: scenario.fixtures.keyOf(item, field.name).value,
    isWhole: !isPaged || (item.keys.length > 0 && item.keys.every(({ source }) => source === 'created')),
  };
}

export function readBack(scenario: Scenario, written: Call, reader: Operation, keys?: Call['keys']): Call {
  const read = scenario.call(reader, 'read', { keys });
  const isSure = read.keys.every(({ source }) => source === 'created');
  scenario.expectBetween(read.reply, isSure ? 'data' : 'setup', 200, 299);
  expectWritten(scenario, written, read);
  return read;
}

export function create(scenario: Scenario, creator: Operation, wish: BodyWish): Call {
  const created = scenario.call(creator, 'created', { body: bodyFor(scenario, creator, wish) });
  // If the request with every field passes and this one does not, a field is required that the contract calls optional.
  const fields = scenario.context.fieldsOf(creator);
  const isLeast =
    wish.isBare &&
    !wish.isFull &&
    !creator.body?.schema['x-guess'] &&
    fields.some(({ isRequired }) => isRequired) &&
    fields.some(({ isRequired, keys }) => !isRequired && keys.at(-1) !== 0);
  expectSuccess(scenario, created, undefined, isLeast ? 'valid' : undefined);
  expectWritten(scenario, created, created);
  scenario.fixtures.adopt(created);
  // What is only accepted for later need not be there yet.
  if (answerOf(creator, 202)) return created;
  const reader = itemOperation(scenario.context.contract, creator, 'GET');
  const listing = reader ? undefined : listingOf(scenario, created);
  if (reader) readBack(scenario, created, reader);
  if (listing?.isWhole) {
    const { reply } = scenario.prepare(listing.lister, 'listed');
    scenario.expect(reply, 'expectSome', 'data', listing.list, listing.key, listing.value);
  }
  return created;
}

/** An update may give the item another key, as a new title gives an article a new slug. */
export function keysAfter({ context }: Scenario, { operation, reply, keys }: Call): Call['keys'] {
  const name = keyNameOf(operation);
  const isReplied = placesIn(context.contract.document, successSchema(operation)).some(
    (each) => each.name === name,
  );
  const last = keys.at(-1);
  return name && last && isReplied && !/id$/i.test(name)
    ? keys.with(-1, { ...last, value: fromReply(reply, 'find', [name]) })
    : keys;
}

export function update(
  scenario: Scenario,
  updater: Operation,
  body: Sample | undefined,
): { updated: Call; read?: Call } {
  const { context } = scenario;
  const updated = scenario.call(updater, 'updated', { body });
  expectSuccess(scenario, updated);
  expectWritten(scenario, updated, updated);
  const reader = operationAt(context.contract, 'GET', updater.path);
  // A new name or password may rightly end the session.
  const endsSession =
    context.touchesCaller(updater) &&
    context.fieldsOf(updater).some(({ name }) => LOGIN_NAME.test(nameKey(name)));
  if (!reader || answerOf(updater, 202)) return { updated };
  const read = scenario.call(reader, 'read', { keys: keysAfter(scenario, updated) });
  scenario.expectBetween(read.reply, endsSession ? 'setup' : 'attempt', 200, 299);
  expectWritten(scenario, updated, read);
  return { updated, read };
}

export function remove(
  scenario: Scenario,
  remover: Operation,
  item: Call | undefined,
  keys?: Call['keys'],
): void {
  const deleted = scenario.call(remover, 'deleted', { keys });
  expectSuccess(scenario, deleted);
  if (!item || answerOf(remover, 202) || /soft|archiv|deactivat|cancel|disabl|trash/i.test(remover.text))
    return;
  const reader = operationAt(scenario.context.contract, 'GET', remover.path);
  const listing = listingOf(scenario, item);
  if (reader) {
    const { reply } = scenario.call(reader, 'gone', { keys: deleted.keys });
    const isStated = answerOf(reader, 404) && !answerOf(reader, 410);
    scenario.expectBetween(reply, 'state', isStated ? 404 : 400, isStated ? 404 : 499);
  }
  if (listing) {
    const { reply } = scenario.prepare(listing.lister, 'remaining');
    scenario.expect(reply, 'expectNone', 'state', listing.list, listing.key, listing.value);
  }
}
