import type { Operation } from '../../../contract/contract.ts';
import { answerOf, successSchema } from '../../../contract/contract.ts';
import { placesIn } from '../../../contract/schemas.ts';
import type { Context } from '../../context.ts';
import { expectSuccess } from '../../expectations.ts';
import { adderOf, expectUnlisted, listIn, listingOf } from '../../items/listing.ts';
import { pagingOf } from '../../items/paging.ts';
import { collectionOf, creatorOf, keyNameOf, linkerOf, listerOf, nounOf } from '../../items/resources.ts';
import { markOf } from '../../items/sighting.ts';
import { LeftOut } from '../../plan.ts';
import type { Case, Scenario } from '../../scenario.ts';
import { ID } from '../../words.ts';
import { itemFor } from '../actions.ts';
import { readFromList } from '../reading.ts';
import { filterCase } from './filters.ts';
import { orderCases } from './orders.ts';
import { pageCases } from './pages.ts';
import { combinedCases } from './search.ts';

function afterAdding(lister: Operation, creator: Operation): Case {
  const write = (scenario: Scenario): void => {
    const item = scenario.prepare(creator, 'item');
    scenario.fixtures.adopt(item);
    expectSuccess(scenario, scenario.call(lister, 'reply'));
    const isHome = collectionOf(lister.path) === collectionOf(creator.path);
    if (isHome && !answerOf(creator, 202)) readFromList(scenario, item, 'data', lister);
  };
  return { name: 'answers after an item is added', write };
}

/** For `/shelves/{id}/books`. */
function ofAnotherParent(context: Context, lister: Operation, adder: Operation): Case {
  const write = (scenario: Scenario): void => {
    const item = scenario.prepare(adder, 'item');
    const [list, mark] = [listIn(context, lister), markOf(scenario, item, lister)];
    const listing = mark ? undefined : listingOf(scenario, item, lister);
    const parent = { ...lister, path: lister.path.slice(0, lister.path.lastIndexOf('}') + 1) };
    if (
      !list ||
      !(mark ?? listing) ||
      nounOf(parent.path) === nounOf(adder.path) ||
      !itemFor(scenario, parent, 'other')
    )
      throw new LeftOut();
    const listed = scenario.prepare(lister, 'listed');
    if (mark)
      scenario.expect(listed.reply, 'expectNone', 'behaviour', list.pointer, mark.pointer, mark.value);
    if (listing) expectUnlisted(scenario, listed, 'behaviour', listing);
  };
  return { name: 'leaves out an item that belongs elsewhere', write };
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
  const creator = adderOf(context, lister);
  const adder = linkerOf(context.contract, { path: `${collectionOf(lister.path)}/{}` }) ?? creator;
  const { size, start } = pagingOf(context, lister);
  const filters = lister.parameters.filter(
    ({ place, name }) => place === 'query' && name !== size?.name && name !== start?.name,
  );
  return [
    ...(creator ? [afterAdding(lister, creator)] : []),
    ...(adder && lister.path.includes('{') && !keyNameOf(lister)
      ? [ofAnotherParent(context, lister, adder)]
      : []),
    ...listedItem(context, lister),
    ...filters.map((parameter) => filterCase(context, lister, creator, parameter)),
    ...(creator ? combinedCases(context, lister, creator, filters) : []),
    ...orderCases(context, lister, creator),
    ...pageCases(context, lister, creator),
  ];
}
