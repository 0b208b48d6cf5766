import type { Operation, Parameter } from '../../contract/contract.ts';
import { successSchema } from '../../contract/contract.ts';
import { placesIn, pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectSuccess } from '../expectations.ts';
import { ANY_LIST, expectListed, expectUnlisted, listIn, listingOf } from '../listing.ts';
import { LeftOut } from '../plan.ts';
import { firstPage, PAGE_SIZE, PAGE_START } from '../requests.ts';
import { collectionOf, creatorOf, isCreator, keyNameOf, listerOf } from '../resources.ts';
import type { Call, Case, Scenario } from '../scenario.ts';
import { fromReply } from '../values.ts';
import { ID, nameKey } from '../words.ts';
import { filterCase } from './filters.ts';

function addItems(scenario: Scenario, creator: Operation | undefined): Call[] {
  return creator ? ['item', 'second item', 'third item'].map((name) => scenario.prepare(creator, name)) : [];
}

function pageSize(
  lister: Operation,
  creator: Operation | undefined,
  size: Parameter,
  start?: Parameter,
): Case {
  const write = (scenario: Scenario): void => {
    const list = listIn(scenario.context, lister);
    if (!list) throw new LeftOut();
    addItems(scenario, creator);
    const query = { [size.name]: 1, ...(start && { [start.name]: firstPage(start) }) };
    const page = scenario.call(lister, 'page', { query });
    expectSuccess(scenario, page, { situation: 'page-size', field: size.name });
    scenario.expect(page.reply, 'expectAtMost', 'behaviour', list.pointer, 1);
  };
  return { name: `returns no more than ${size.name} asks for`, write };
}

function nextPage(lister: Operation, creator: Operation, size: Parameter, start: Parameter): Case {
  const write = (scenario: Scenario): void => {
    const [item] = addItems(scenario, creator);
    const listing = item && listingOf(scenario, item);
    if (listing?.lister !== lister) throw new LeftOut();
    const queryAt = (step: number) => ({ query: { [size.name]: 1, [start.name]: firstPage(start) + step } });
    const first = scenario.prepare(lister, 'page', queryAt(0));
    const next = scenario.call(lister, 'next page', queryAt(1));
    expectSuccess(scenario, next, { situation: 'page-size', field: start.name });
    const { pointer, names } = listing;
    const key =
      pointer === ANY_LIST || names.length > 1
        ? fromReply(first.reply, 'find', names)
        : fromReply(first.reply, 'at', [`${pointer}/0${pointerTo(names)}`]);
    expectUnlisted(scenario, next, 'behaviour', { ...listing, key });
  };
  return { name: `moves on with ${start.name}`, write };
}

function afterAdding(lister: Operation, creator: Operation): Case {
  const write = (scenario: Scenario): void => {
    const listing = listingOf(scenario, scenario.prepare(creator, 'item'));
    const listed = scenario.call(lister, 'listed');
    expectSuccess(scenario, listed);
    if (listing?.lister === lister) expectListed(scenario, listed, listing);
  };
  return { name: 'answers after an item is added', write };
}

/** Where creating an item tells no id, the list is the only way to one. */
function listedItem({ contract }: Context, reader: Operation): Case[] {
  const [creator, lister] = [creatorOf, listerOf].map((find) => find(contract, collectionOf(reader.path)));
  const name = keyNameOf(reader);
  if (!name || !creator || !lister || collectionOf(reader.path).includes('{')) return [];
  const told = placesIn(contract.document, successSchema(creator));
  if (told.length === 0 || told.some((each) => each.name === name || ID.test(each.name))) return [];
  const write = (scenario: Scenario): void => {
    scenario.prepare(creator, 'item');
    const { value } = scenario.fixtures.keyOf(scenario.prepare(lister, 'listed'), name);
    expectSuccess(scenario, scenario.call(reader, 'reply', { keys: [{ value, source: 'listed' }] }));
  };
  return [{ name: 'answers for a listed item', write }];
}

/** The tests of a reader's query, and of a list with something in it. */
export function listCases(context: Context, lister: Operation): Case[] {
  if (lister.method !== 'GET') return [];
  const adder = keyNameOf(lister) ? undefined : creatorOf(context.contract, lister.path);
  const creator = adder && isCreator(context.contract, adder) ? adder : undefined;
  const query = lister.parameters.filter(({ place }) => place === 'query');
  // A "size" that is text is rather a shirt's.
  const takesOne = ({ name, schema }: Parameter): boolean =>
    context.validator.accepts(schema, 1) || (name !== 'size' && context.validator.accepts(schema, '1'));
  const size = query.find((each) => PAGE_SIZE.test(nameKey(each.name)) && takesOne(each));
  const start = query.find(({ name }) => PAGE_START.test(nameKey(name)));
  return [
    ...(creator ? [afterAdding(lister, creator)] : []),
    ...listedItem(context, lister),
    ...query.map((parameter) => {
      if (parameter === size) return pageSize(lister, creator, size, start);
      if (parameter === start && creator && size) return nextPage(lister, creator, size, start);
      return filterCase(context, lister, creator, parameter);
    }),
  ];
}
