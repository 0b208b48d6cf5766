import { answerOf, type Operation, successSchema } from '../../contract/contract.ts';
import { placesIn, pointerTo } from '../../contract/schemas.ts';
import type { BodyWish } from '../bodies.ts';
import { LOGIN_NAME } from '../context.ts';
import { expectSuccess, namesOwnItem, namesWhatExists } from '../expectations.ts';
import { expectListed, listIn, listingOf } from '../listing.ts';
import type { Concern } from '../plan.ts';
import { bodyFor } from '../requests.ts';
import { collectionOf, itemOperation, keyNameOf, operationAt, siblingOf } from '../resources.ts';
import { DATE } from '../scalars.ts';
import type { Call, Request, Scenario } from '../scenario.ts';
import { markOf, pageWith } from '../sighting.ts';
import { expectWritten, sharedFields } from '../stored.ts';
import { fromReply, sentAt, standIn } from '../values.ts';
import { nameKey } from '../words.ts';

// The stages of an item's life. Each checks its own reply, and then that the change has lasted.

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
  if (listing?.isWhole) expectListed(scenario, scenario.prepare(listing.lister, 'listed'), listing);
  if (!reader) return created;
  const read = scenario.call(reader, 'read');
  scenario.expectBetween(read.reply, namesWhatExists(scenario.context, read) ? 'data' : 'setup', 200, 299);
  expectWritten(scenario, created, read);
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

/** For an item that can be read only in a list. */
function readFromList(scenario: Scenario, updated: Call): void {
  const { context } = scenario;
  const { operation, keys } = updated;
  const lister = operationAt(context.contract, 'GET', collectionOf(operation.path));
  if (!lister || !keyNameOf(operation) || !namesWhatExists(context, updated)) return;
  const list = listIn(context, lister, keys.length > 1);
  if (!list?.isWhole) return;
  const { reply } = scenario.prepare(lister, 'listed');
  for (const [field, place] of sharedFields(context, operation, lister, true)) {
    const value = sentAt(updated, field.keys);
    if (value !== undefined && !DATE.test(String(standIn(value))))
      scenario.expect(
        reply,
        'expectSome',
        'data',
        list.pointer,
        pointerTo(place.slice(place.indexOf(0) + 1)),
        value,
      );
  }
}

/** The value that an item was found by is gone once it is replaced. That holds on any page of any list. */
function expectReplaced(scenario: Scenario, updated: Call): void {
  const { context, fixtures } = scenario;
  const { operation } = updated;
  const seen = fixtures.sightingFor(operation);
  if (
    !seen ||
    !namesOwnItem(updated) ||
    markOf(context, updated, seen.listed.operation, seen.pointer) === undefined
  )
    return;
  const { reply } = pageWith(scenario, seen.listed.operation, seen.listed.keys, seen.value);
  scenario.expect(reply, 'expectNone', 'data', seen.list, seen.pointer, seen.value);
}

export function update(
  scenario: Scenario,
  updater: Operation,
  request: Request,
  concern?: Concern,
): { updated: Call; read?: Call } {
  const { context } = scenario;
  const updated = scenario.call(updater, 'updated', request);
  expectSuccess(scenario, updated, undefined, concern);
  expectWritten(scenario, updated, updated);
  // Where the body names the item, GET at the same path gives the list.
  const isNamedInBody = !keyNameOf(updater) && namesOwnItem(updated);
  const reader = isNamedInBody ? undefined : siblingOf(context.contract, updater, 'GET');
  // A new name or password may rightly end the session.
  const endsSession =
    context.touchesCaller(updater) &&
    context.fieldsOf(updater).some(({ name }) => LOGIN_NAME.test(nameKey(name)));
  if (!reader && !answerOf(updater, 202)) readFromList(scenario, updated);
  if (!reader && !answerOf(updater, 202)) expectReplaced(scenario, updated);
  if (!reader || answerOf(updater, 202)) return { updated };
  const read = scenario.call(reader, 'read', { keys: keysAfter(scenario, updated) });
  scenario.expectBetween(read.reply, endsSession ? 'setup' : 'attempt', 200, 299);
  expectWritten(scenario, updated, read);
  return { updated, read };
}
