import { PASSWORD } from '../callers/caller.ts';
import type { Operation } from '../contract/contract.ts';
import { successSchema } from '../contract/contract.ts';
import type { Place } from '../contract/schemas.ts';
import { isInside, placesIn, pointerTo } from '../contract/schemas.ts';
import { SERVER_SET } from './bodies.ts';
import type { Context } from './context.ts';
import { USER_FIELD } from './references.ts';
import { DATE, HIDES_ITEM } from './scalars.ts';
import type { Call, Scenario } from './scenario.ts';
import type { Keys } from './values.ts';
import { sentAt, standIn } from './values.ts';
import { nameKey } from './words.ts';

// Which of a request's values must come back in a reply, and where.

/** A service may overrule these: they count changes, are masked, or grant rights that a stranger may not ask for. */
const OVERRULED = /^(?:version|revision|ssn|cvv)$|secret|token|cardnumber/i;
const RIGHTS = /role|admin|superuser|staff|verified/i;
/** Where request and reply share one schema, these are often the service's to set. */
const DERIVED = /slug|stat(?:us|e)|count|total|average|rating|likes|views/i;
/** An envelope may have these of its own. */
const OF_ENVELOPE = /^(?:status|message|code|success|type|data|error)$/;

export function mustBeKept(
  context: Context,
  writer: Operation,
  { name, schema, isRequired }: Place,
): boolean {
  const { $ref } = writer.body?.schema ?? {};
  const isShared = () =>
    $ref &&
    context.contract.operations.some((each) =>
      JSON.stringify(successSchema(each) ?? '').includes(`"${$ref}"`),
    );
  const mayBeDerived = DERIVED.test(name) || (schema.type === 'boolean' && HIDES_ITEM.test(name));
  return !(
    /^(?:object|array)$/.test(schema.type) ||
    /^(?:binary|time)$/.test(schema.format) ||
    [PASSWORD, OVERRULED, SERVER_SET].some((pattern) => pattern.test(name)) ||
    (RIGHTS.test(name) && (writer.access !== 'protected' || context.touchesCaller(writer))) ||
    (!isRequired && (USER_FIELD.test(nameKey(name)) || (mayBeDerived && isShared())))
  );
}

/** Whether the contract leaves open what the reply, or an object in it, holds. */
export function isUnshaped({ contract }: Context, reader: Operation): boolean {
  const places = placesIn(contract.document, successSchema(reader));
  const isOpen = ({ schema, keys }: Place): boolean =>
    keys.length <= 1 && (schema.type ?? 'object') === 'object' && !schema.properties;
  return places.length === 0 || places.some(isOpen);
}

const namesIn = ({ schema }: Place): string[] => Object.keys(schema.properties ?? {});

/** The object in the writer's body and the object in the reader's reply that share the most fields. Either may be in an envelope. */
function counterparts(
  { contract }: Context,
  writer: Operation,
  reader: Operation,
  isList = false,
): [Place, Place] | undefined {
  const objects = (places: Place[], indexes: number): Place[] =>
    places.filter(({ keys }) => keys.length <= 3 && keys.filter((key) => key === 0).length === indexes);
  const written = objects(placesIn(contract.document, writer.body?.schema), 0).filter(
    ({ keys }) => keys.length <= 1,
  );
  const read = objects(placesIn(contract.document, successSchema(reader)), Number(isList)).filter(
    ({ keys }) => !isList || keys.at(-1) === 0,
  );
  const [root, only] = written;
  const from = root && only?.schema.properties && namesIn(root).length === 1 ? only : root;
  const shared = (place: Place): number =>
    from ? namesIn(from).filter((name) => namesIn(place).includes(name)).length : 0;
  // In { status, message }, the status is the request's and not the item's.
  const isEnvelope = (place: Place): boolean =>
    place.keys.length === 0 &&
    namesIn(place).every((name) => OF_ENVELOPE.test(name)) &&
    shared(place) < namesIn(place).length;
  const [to] = read
    .filter((each) => !isEnvelope(each))
    .toSorted((left, right) => shared(right) - shared(left));
  return from && to && shared(to) > 0 ? [from, to] : undefined;
}

/** Each field of the writer's body that the reader's reply has too, with its place in that reply. */
export function sharedFields(
  context: Context,
  writer: Operation,
  reader: Operation,
  isList = false,
): [Place, Keys][] {
  const [from, to] = counterparts(context, writer, reader, isList) ?? [];
  if (!from || !to) return [];
  const replied = new Map(
    placesIn(context.contract.document, successSchema(reader)).map((each) => [
      pointerTo(each.keys),
      each.schema,
    ]),
  );
  const kindOf = (type: string | undefined): string | undefined => type?.replace('integer', 'number');
  return context.fieldsOf(writer).flatMap((field): [Place, Keys][] => {
    const { schema } = field;
    const keys = [...to.keys, ...field.keys.slice(from.keys.length)];
    const read = isInside(field, from) ? replied.get(pointerTo(keys)) : undefined;
    const isSameKind =
      read &&
      !read.writeOnly &&
      kindOf(read.type) === kindOf(schema.type) &&
      (read.format !== 'date-time' || schema.format === 'date-time');
    return isSameKind && mustBeKept(context, writer, field) ? [[field, keys]] : [];
  });
}

/** Expects the reply to hold what `written` sent, apart from the fields that `isReplaced`. */
export function expectWritten(
  scenario: Scenario,
  written: Call,
  read: Call,
  isReplaced?: (field: Place) => boolean,
): void {
  const { context } = scenario;
  const writer = written.operation;
  const shared = sharedFields(context, writer, read.operation);
  const byName = shared.length === 0 && isUnshaped(context, read.operation) ? context.fieldsOf(writer) : [];
  const sought = byName.filter(
    (field) =>
      !field.keys.includes(0) &&
      mustBeKept(context, writer, field) &&
      (read !== written || !OF_ENVELOPE.test(field.name)),
  );
  for (const [field, keys] of [...shared, ...sought.map((each): [Place, undefined] => [each, undefined])]) {
    const value = sentAt(written, field.keys);
    if (value === undefined || (value === null && !keys) || isReplaced?.(field)) continue;
    const isDate = DATE.test(String(standIn(value)));
    // Only the format "date" settles how a date is written back.
    if (keys && (!isDate || field.schema.format === 'date'))
      scenario.expect(read.reply, 'expectField', 'data', pointerTo(keys), value);
    else if (keys && field.schema.format)
      scenario.expect(read.reply, 'expectType', 'data', pointerTo(keys), 'string');
    else if (!keys && !isDate) scenario.expect(read.reply, 'expectKept', 'data', field.name, value);
  }
}
