import type { Operation } from '../../contract/contract.ts';
import { pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectSuccess } from '../expectations.ts';
import { LeftOut } from '../plan.ts';
import { bodyFor } from '../requests.ts';
import {
  collectionOf,
  creatorOf,
  isCreator,
  isUpdate,
  itemOperation,
  keyNameOf,
  operationAt,
} from '../resources.ts';
import type { Call, Case, Scenario } from '../scenario.ts';
import { expectWritten, mustBeKept, sharedFields } from '../stored.ts';
import { toValue, valueAt, withValue } from '../values.ts';
import { create, keysAfter, update } from './actions.ts';
import { remove } from './removal.ts';

/** Creates the item that an operation is about, if the contract has a way. */
function itemFor(scenario: Scenario, operation: Operation): Call | undefined {
  const creator = creatorOf(scenario.context.contract, collectionOf(operation.path));
  if (!creator || !isCreator(scenario.context.contract, creator)) return undefined;
  // The parents come first, so that the item is created under the ones that the operation's path will name.
  scenario.keysFor({ ...operation, method: 'GET', path: collectionOf(operation.path) });
  const item = scenario.prepare(creator, 'item');
  scenario.fixtures.adopt(item);
  return item;
}

function succeed(scenario: Scenario, operation: Operation, isFull: boolean): void {
  const { contract } = scenario.context;
  if (isCreator(contract, operation)) create(scenario, operation, { isFull, isBare: true });
  else if (isUpdate(operation))
    update(scenario, operation, { body: bodyFor(scenario, operation, { isFull, variant: isFull ? 1 : 0 }) });
  else if (operation.method === 'DELETE' && keyNameOf(operation))
    remove(scenario, operation, itemFor(scenario, operation));
  else act(scenario, operation, isFull);
  checkStatusesLast(scenario);
}

function act(scenario: Scenario, operation: Operation, isFull: boolean): void {
  const { contract } = scenario.context;
  const { method, path } = operation;
  // DELETE /articles/{slug}/favorite undoes the POST at the same path.
  const undone = method === 'DELETE' ? operationAt(contract, 'POST', path) : undefined;
  if (undone && undone !== scenario.context.login) scenario.prepare(undone, 'before');
  const item = method === 'GET' && keyNameOf(operation) ? itemFor(scenario, operation) : undefined;
  const call = scenario.call(operation, 'reply', { body: bodyFor(scenario, operation, { isFull }) });
  expectSuccess(scenario, call);
  if (item) expectWritten(scenario, item, call);
  if (operation === scenario.context.registration) expectWritten(scenario, call, call);
}

function defaults(context: Context, creator: Operation): Case[] {
  const withDefaults = sharedFields(context, creator, creator).filter(
    ([{ schema, isRequired, keys }]) =>
      schema.default !== undefined && schema.default !== null && !isRequired && !keys.includes(0),
  );
  return withDefaults.map(([{ name, keys, schema }, replied]) => ({
    name: `uses the default for ${name}`,
    write(scenario) {
      const call = scenario.call(creator, 'created', {
        body: withValue(bodyFor(scenario, creator), keys, undefined),
      });
      expectSuccess(scenario, call, { situation: 'default', field: name });
      scenario.expect(call.reply, 'expectField', 'behaviour', pointerTo(replied), schema.default);
    },
  }));
}

function partialUpdate(context: Context, patch: Operation): Case[] {
  const fields = context.fieldsOf(patch).filter(({ schema }) => !schema.properties);
  const changed = fields.find((field) => mustBeKept(context, patch, field));
  if (
    !changed ||
    !keyNameOf(patch) ||
    fields.some(({ isRequired, keys }) => isRequired && keys.length <= changed.keys.length)
  )
    return [];
  const write = (scenario: Scenario): void => {
    const value = valueAt(bodyFor(scenario, patch, { isFull: true, variant: 1 }), changed.keys);
    if (value === undefined) throw new LeftOut();
    // Every field goes first, so that a refusal of one alone can only be for want of the others.
    const whole = scenario.prepare(patch, 'whole');
    const request = { body: withValue({}, changed.keys, value), keys: keysAfter(scenario, whole) };
    const { updated, read } = update(scenario, patch, request, 'valid');
    expectWritten(
      scenario,
      whole,
      read ?? updated,
      ({ name, keys }) => keys.includes(changed.name) || /slug/i.test(name),
    );
  };
  return [{ name: `keeps the other fields when ${changed.name} changes`, write }];
}

export function successCases(context: Context, operation: Operation): Case[] {
  const creates = isCreator(context.contract, operation);
  const fields = operation === context.login ? [] : context.fieldsOf(operation);
  const hasChoice =
    fields.some(({ isRequired, keys }) => !isRequired && keys.at(-1) !== 0) ||
    (isUpdate(operation) && fields.length > 0);
  const verb = creates || isUpdate(operation) ? 'stores' : 'accepts';
  return [
    {
      name: operation.body ? `${verb} valid input` : 'succeeds',
      write: (scenario) => succeed(scenario, operation, false),
    },
    ...(hasChoice
      ? [{ name: `${verb} every field`, write: (scenario: Scenario) => succeed(scenario, operation, true) }]
      : []),
    ...(creates ? defaults(context, operation) : []),
    ...(operation.method === 'PATCH' ? partialUpdate(context, operation) : []),
  ];
}

/** So that a 200 in place of a 201 does not hide what goes wrong at a later stage. */
function checkStatusesLast({ steps }: Scenario): void {
  for (const [at, step] of [...steps.slice(0, -1).entries()]) {
    if (step.kind !== 'check' || step.name !== 'expectStatus' || step.concern === 'state') continue;
    const isRedirect = step.args.some((each) => each.kind === 'literal' && Number(each.value) >= 300);
    steps[at] = { ...step, name: 'expectStatusBetween', args: [200, isRedirect ? 399 : 299].map(toValue) };
    steps.push(step);
  }
}

/** Create, read back, update, read back, delete, gone. */
export function lifecycle({ contract }: Context, creator: Operation): Case | undefined {
  const [updater, remover] = [
    itemOperation(contract, creator, 'PUT', 'PATCH'),
    itemOperation(contract, creator, 'DELETE'),
  ];
  if (!isCreator(contract, creator) || !(updater ?? remover ?? itemOperation(contract, creator, 'GET')))
    return undefined;
  return {
    name: `is ${['created', 'read back', updater && 'updated', remover && 'deleted'].filter(Boolean).join(', ')}`,
    write(scenario) {
      const item = create(scenario, creator, {});
      const updated =
        updater && update(scenario, updater, { body: bodyFor(scenario, updater, { variant: 1 }) }).updated;
      const isSameItem =
        updated &&
        remover &&
        keyNameOf(remover) === keyNameOf(updated.operation) &&
        remover.path.split('{').length === updated.keys.length + 1;
      if (remover) remove(scenario, remover, item, isSameItem ? keysAfter(scenario, updated) : undefined);
      checkStatusesLast(scenario);
    },
  };
}
