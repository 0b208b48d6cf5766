import type { Operation } from '../../contract/contract.ts';
import { pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectSuccess } from '../expectations.ts';
import { mustBeKept } from '../items/kept.ts';
import { isCreator, isUpdate, keyNameOf } from '../items/resources.ts';
import { expectWritten, sharedFields } from '../items/stored.ts';
import { LeftOut } from '../plan.ts';
import type { Case, Scenario } from '../scenario.ts';
import { bodyFor } from '../values/requests.ts';
import { valueAt, withValue } from '../values/values.ts';
import { keysAfter, update } from './actions.ts';
import { emptiedText, unusualValues } from './unusual.ts';

// What a write does to each field of its item.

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

export function fieldCases(context: Context, operation: Operation): Case[] {
  const creates = isCreator(context.contract, operation);
  const isWhole = creates || isUpdate(operation);
  return [
    ...(creates ? defaults(context, operation) : []),
    ...(operation.method === 'PATCH' ? partialUpdate(context, operation) : []),
    ...(isUpdate(operation) ? emptiedText(context, operation) : []),
    ...(isWhole && operation.body?.encoding === 'json' ? unusualValues(context, operation) : []),
  ];
}
