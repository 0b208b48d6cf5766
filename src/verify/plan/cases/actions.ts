import type { Operation } from '../../contract/contract.ts';
import { answerOf, successSchema } from '../../contract/contract.ts';
import { placesIn } from '../../contract/schemas.ts';
import { LOGIN_NAME } from '../context.ts';
import { expectSuccess, namesOwnItem } from '../expectations.ts';
import {
  collectionOf,
  creatorOf,
  isCreator,
  itemOperation,
  keyNameOf,
  linkerOf,
  siblingOf,
} from '../items/resources.ts';
import { expectWritten } from '../items/stored.ts';
import type { Concern } from '../plan.ts';
import type { Call, Request, Scenario } from '../scenario.ts';
import type { BodyWish } from '../values/bodies.ts';
import { bodyFor } from '../values/requests.ts';
import { fromReply } from '../values/values.ts';
import { nameKey } from '../words.ts';
import { expectEchoed, readBack, readFromList } from './reading.ts';

// The stages of an item's life. Each checks its own reply, and then that the change has lasted.

/** Creates an item of the collection that an operation is about, if the contract has a way. Paths then lead to it. */
export function itemFor(scenario: Scenario, operation: Operation, name = 'item'): Call | undefined {
  const creator = creatorOf(scenario.context.contract, collectionOf(operation.path));
  if (
    !creator ||
    !isCreator(scenario.context.contract, creator) ||
    linkerOf(scenario.context.contract, operation)
  )
    return undefined;
  // The parents come first, so that the item is created under the ones that the operation's path will name.
  scenario.keysFor({ ...operation, method: 'GET', path: collectionOf(operation.path) });
  const item = scenario.prepare(creator, name, { body: bodyFor(scenario, creator) });
  scenario.fixtures.adopt(item);
  return item;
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
  readBack(scenario, created);
  expectEchoed(scenario, created, itemOperation(scenario.context.contract, creator, 'GET'));
  return created;
}

/** An update may give the item another key, as a new title gives an article a new slug. */
export function keysAfter({ context }: Scenario, { operation, reply, keys }: Call): Call['keys'] {
  const name = keyNameOf(operation);
  const isReplied = placesIn(context.contract.document, successSchema(operation)).some(
    (each) => each.name === name,
  );
  const last = keys.at(-1);
  const takesKey = (writer?: Operation): boolean =>
    !!writer && context.fieldsOf(writer).some((each) => each.name === name);
  const isFixed = takesKey(last?.item?.operation) && !takesKey(operation);
  return name && last && isReplied && !isFixed && !/id$/i.test(name)
    ? keys.with(-1, { ...last, value: fromReply(reply, 'find', [name]) })
    : keys;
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
  scenario.cast.noteChange(updated);
  // Where the body names the item, GET at the same path gives the list.
  const isNamedInBody = !keyNameOf(updater) && namesOwnItem(updated);
  const reader = isNamedInBody
    ? itemOperation(context.contract, updater, 'GET')
    : siblingOf(context.contract, updater, 'GET');
  expectEchoed(scenario, updated, reader);
  if (answerOf(updater, 202)) return { updated };
  if (!reader && namesOwnItem(updated)) readFromList(scenario, updated, 'data');
  if (!reader) return { updated };
  // A new name or password may rightly end the session.
  const endsSession =
    context.touchesCaller(updater) &&
    context.fieldsOf(updater).some(({ name }) => LOGIN_NAME.test(nameKey(name)));
  const read = scenario.call(reader, 'read', isNamedInBody ? {} : { keys: keysAfter(scenario, updated) });
  scenario.expectBetween(read.reply, endsSession ? 'setup' : 'attempt', 200, 299);
  expectWritten(scenario, updated, read);
  return { updated, read };
}
