import { PASSWORD } from '../callers/caller.ts';
import { answerOf, type Operation, successSchema } from '../contract/contract.ts';
import { isInside, type Place, placesIn, pointerTo } from '../contract/schemas.ts';
import { SERVER_SET } from './bodies.ts';
import type { Context } from './context.ts';
import type { Claim, Concern, Situation } from './plan.ts';
import { isCreator } from './resources.ts';
import { DATE } from './scalars.ts';
import type { Call, Scenario } from './scenario.ts';
import { describes } from './situations.ts';
import { type Keys, sentAt, standIn } from './values.ts';

type About = Omit<Claim, 'operation' | 'status'>;

/** A service may overrule these: they count changes, are masked, or grant rights that a stranger may not ask for. */
const OVERRULED = /^(?:version|revision|ssn|cvv)$|secret|token|cardnumber/i;
const RIGHTS = /role|admin|superuser|staff|verified/i;

/** What a status means when the contract gives its message and no condition. */
const PLAIN_REFUSALS: Situation[] = [
  'not-found',
  'anonymous',
  'bad-login',
  'wrong-role',
  'not-owner',
  'duplicate',
];

export function expectSuccess(
  scenario: Scenario,
  call: Call,
  about: About = { situation: 'success' },
  concern?: Concern,
): void {
  const { operation, reply, keys } = call;
  const statuses = operation.answers.map(({ status }) => Number(status));
  const [direct, redirects] = [2, 3].map((kind) =>
    statuses.filter((each) => Math.floor(each / 100) === kind && each !== 304),
  );
  const stated = (direct?.length ? direct : redirects) ?? [];
  const [lowest, highest] = stated.length > 0 ? [Math.min(...stated), Math.max(...stated)] : [200, 299];
  // A 404 is an honest answer unless everything that the request names is known to exist.
  const mayBeAbsent = call.body
    ? !(isCreator(scenario.context.contract, operation) && !answerOf(operation, 404)) &&
      operation.method === 'POST'
    : keys.length === 0 && answerOf(operation, 404) !== undefined;
  const isSure = !mayBeAbsent && keys.every(({ source }) => source === 'created');
  scenario.expectBetween(reply, concern ?? (isSure ? 'behaviour' : 'attempt'), lowest, highest);
  scenario.claims.push({ ...about, operation, status: lowest === highest ? lowest : undefined });
}

/** Expects those of `statuses` that the contract documents, and any of `otherwise` if it documents none. */
export function expectRefusal(
  scenario: Scenario,
  { operation, reply }: Pick<Call, 'operation' | 'reply'>,
  about: About,
  concern: Concern,
  statuses: number[],
  otherwise: [number, number] = [400, 499],
): void {
  const documented = statuses.filter((status) => answerOf(operation, status));
  const [lowest, highest] =
    documented.length > 0 ? [Math.min(...documented), Math.max(...documented)] : otherwise;
  const claim = { ...about, operation, status: lowest === highest ? lowest : undefined };
  scenario.expectBetween(reply, concern, lowest, highest);
  scenario.claims.push(claim);

  const messages = (lowest === highest && answerOf(operation, lowest)?.messages) || [];
  const [message, another] = messages.filter(({ when }) =>
    when === '' ? PLAIN_REFUSALS.includes(claim.situation) : describes(when, claim),
  );
  if (message && !another && !/[{<]|\.\.\./.test(message.text))
    scenario.expect(reply, 'expectText', 'message', message.text);
}

/** For a request that the contract says nothing about: any answer will do, except a server error. */
export function expectNoCrash(scenario: Scenario, { reply }: Call): void {
  scenario.expectBetween(reply, 'behaviour', 200, 499);
}

function namesIn({ schema }: Place): string[] {
  return Object.keys(schema.properties ?? {});
}

/** The object in the writer's body and the object in the reader's reply that share the most fields. Either may be in an envelope. */
export function counterparts(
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
  const [to] = read.toSorted((left, right) => shared(right) - shared(left));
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
    const { name, schema } = field;
    const keys = [...to.keys, ...field.keys.slice(from.keys.length)];
    const read = isInside(field, from) ? replied.get(pointerTo(keys)) : undefined;
    const isScalar =
      schema.type !== 'object' && schema.type !== 'array' && !/^(?:binary|time)$/.test(schema.format);
    const isKept =
      !PASSWORD.test(name) && !OVERRULED.test(name) && !(writer.access !== 'protected' && RIGHTS.test(name));
    const isSameKind =
      read &&
      !read.writeOnly &&
      kindOf(read.type) === kindOf(schema.type) &&
      (read.format !== 'date-time' || schema.format === 'date-time');
    return isScalar && isKept && isSameKind && !SERVER_SET.test(name) ? [[field, keys]] : [];
  });
}

/** Expects the reply to hold what `written` sent, apart from the fields that `isReplaced`. */
export function expectWritten(
  scenario: Scenario,
  written: Call,
  read: Call,
  isReplaced?: (field: Place) => boolean,
): void {
  for (const [field, keys] of sharedFields(scenario.context, written.operation, read.operation)) {
    const value = sentAt(written.reply, written.body, field.keys);
    if (value === undefined || isReplaced?.(field)) continue;
    // Only the format "date" settles how a date is written back.
    const isLoose = field.schema.format !== 'date' && DATE.test(String(standIn(value)));
    if (!isLoose) scenario.expect(read.reply, 'expectField', 'data', pointerTo(keys), value);
    else if (field.schema.format)
      scenario.expect(read.reply, 'expectType', 'data', pointerTo(keys), 'string');
  }
}
