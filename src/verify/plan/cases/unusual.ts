import type { Operation } from '../../contract/contract.ts';
import { listOf } from '../../contract/contract.ts';
import type { Place } from '../../contract/schemas.ts';
import { pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { mustBeKept } from '../items/kept.ts';
import { isUpdate, keyNameOf, siblingOf } from '../items/resources.ts';
import { expectWritten, sharedFields } from '../items/stored.ts';
import { LeftOut } from '../plan.ts';
import type { Case, Scenario } from '../scenario.ts';
import { bodyFor } from '../values/requests.ts';
import { HIDES_ITEM } from '../values/scalars.ts';
import type { Sample } from '../values/values.ts';
import { fromReply, Live, valueAt, withValue } from '../values/values.ts';
import { ID } from '../words.ts';
import { keysAfter } from './actions.ts';
import { readFromList } from './reading.ts';

// Values that an update or a creation takes, and then fails to store.

/** A value that other tests do not send, and that code often takes for "not given" or leaves at its default. */
function unusualValue(
  context: Context,
  writer: Operation,
  field: Place,
): [title: string, (usual: Sample) => Sample] | undefined {
  const { schema } = field;
  const choices = listOf<Sample>(schema.enum).filter((each) => each !== null);
  if (schema.type === 'boolean') return ['when it is switched', (usual) => !usual];
  if (choices.length > 1)
    return [
      'with another choice',
      (usual) => choices.find((each) => each !== usual && each !== schema.default) ?? usual,
    ];
  const isAmount = (each: Place): boolean => /integer|number/.test(each.schema.type) && !ID.test(each.name);
  if (!isAmount(field)) return undefined;
  if (context.validator.accepts(schema, 0) && (isUpdate(writer) || schema.minimum === 0))
    return ['of 0', () => 0];
  // Numbers often have the same example, which would hide that one is stored in another's place.
  const next = (usual: Sample): Sample =>
    context.validator.accepts(schema, Number(usual) + 1) ? Number(usual) + 1 : usual;
  return context.fieldsOf(writer).filter(isAmount).length > 1 ? ['with another number', next] : undefined;
}

export function unusualValues(context: Context, writer: Operation): Case[] {
  return context.fieldsOf(writer).flatMap((field) => {
    const { name, keys } = field;
    const [title, from] = unusualValue(context, writer, field) ?? [];
    if (!from || !mustBeKept(context, writer, field)) return [];
    const write = (scenario: Scenario): void => {
      const valid = bodyFor(scenario, writer, { including: keys });
      const usual = valueAt(valid, keys);
      const isOwn = scenario.keysFor(writer).every(({ source }) => source === 'created');
      if (usual === undefined || usual instanceof Live || from(usual) === usual || !isOwn)
        throw new LeftOut();
      const earlier = isUpdate(writer) ? scenario.prepare(writer, 'earlier', { body: valid }) : undefined;
      const request = {
        keys: earlier && keysAfter(scenario, earlier),
        body: withValue(valid, keys, from(usual)),
      };
      const call = scenario.prepare(writer, 'written', request);
      const mayHide = HIDES_ITEM.test(`${name} ${from(usual)}`);
      const reader = earlier && !mayHide && siblingOf(context.contract, writer, 'GET');
      const replies = reader
        ? [call, scenario.prepare(reader, 'read', { keys: keysAfter(scenario, call) })]
        : [call];
      for (const each of replies) expectWritten(scenario, call, each, (other) => other !== field);
    };
    return [{ name: `stores ${name} ${title}`, write }];
  });
}

/** A service may ignore an empty text, but then its reply must not claim to have stored it. */
export function emptiedText(context: Context, updater: Operation): Case[] {
  const [field, replied] =
    sharedFields(context, updater, updater).find(
      ([{ name, keys, schema, isRequired }]) =>
        !isRequired &&
        !keys.includes(0) &&
        /descri|note|comment|bio|summary/i.test(name) &&
        context.validator.accepts(schema, ''),
    ) ?? [];
  if (!field || !replied || !keyNameOf(updater)) return [];
  const write = (scenario: Scenario): void => {
    const valid = bodyFor(scenario, updater, { including: field.keys });
    const keys = keysAfter(scenario, scenario.prepare(updater, 'earlier', { body: valid }));
    const call = scenario.prepare(updater, 'emptied', { keys, body: withValue(valid, field.keys, '') });
    const claimed = {
      ...call,
      body: withValue({}, field.keys, fromReply(call.reply, 'at', [pointerTo(replied)])),
    };
    const reader = siblingOf(context.contract, updater, 'GET');
    if (reader)
      expectWritten(scenario, claimed, scenario.prepare(reader, 'read', { keys: keysAfter(scenario, call) }));
    else readFromList(scenario, claimed, 'data');
  };
  return [{ name: `stores what it answers when ${field.name} is emptied`, write }];
}
