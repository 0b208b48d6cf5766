import { type Operation, type Parameter, successSchema } from '../../contract/contract.ts';
import { flatten, placesIn, pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectNoCrash, expectSuccess, sharedFields } from '../expectations.ts';
import { LeftOut } from '../plan.ts';
import { bodyFor, parameterValue } from '../requests.ts';
import { creatorOf, isCreator, keyNameOf } from '../resources.ts';
import type { Call, Case, Scenario } from '../scenario.ts';
import { fromReply, Live, type Sample, sentAt } from '../values.ts';
import { nameKey } from '../words.ts';
import { listIn, listingOf } from './actions.ts';

const PAGE_SIZE = /^(?:limit|size|perpage|pagesize|maxresult)$/;
const PAGE_START = /^(?:page|pagenumber|offset|skip)$/;

function pageSize(lister: Operation, creator: Operation | undefined, { name, schema }: Parameter): Case {
  return {
    name: `returns no more than ${name} asks for`,
    write(scenario) {
      const { list } = listIn(scenario, lister);
      if (!list || !scenario.context.validator.accepts(schema, 1)) throw new LeftOut();
      for (const each of creator ? ['first', 'second'] : []) scenario.prepare(creator as Operation, each);
      const page = scenario.call(lister, 'page', { query: { [name]: 1 } });
      expectSuccess(scenario, page, { situation: 'page-size', field: name });
      scenario.expect(page.reply, 'expectAtMost', 'behaviour', pointerTo(list.keys), 1);
    },
  };
}

/** A parameter with the name of a field that is written and listed. Numbers and dates are left out: they may be bounds. */
function filter(
  context: Context,
  lister: Operation,
  creator: Operation,
  parameter: Parameter,
): Case | undefined {
  const [field, keys = []] =
    sharedFields(context, creator, lister, true).find(
      ([each]) => nameKey(each.name) === nameKey(parameter.name) && !each.keys.includes(0),
    ) ?? [];
  if (!field || flatten(context.contract.document, parameter.schema).type === 'array') return undefined;
  const write = (scenario: Scenario): void => {
    const [wanted] = ([0, 1] as const).map((variant) =>
      scenario.prepare(creator, variant === 0 ? 'wanted' : 'other', {
        body: bodyFor(scenario, creator, { including: field.keys, variant }),
      }),
    ) as [Call];
    const value = sentAt(wanted.reply, wanted.body, field.keys);
    if (
      value === undefined ||
      !(value instanceof Live || field.schema.enum || field.schema.type === 'boolean')
    )
      throw new LeftOut();
    const found = scenario.call(lister, 'found', { query: { [parameter.name]: value } });
    const at = keys.indexOf(0);
    const [list, inItem] = [pointerTo(keys.slice(0, at)), pointerTo(keys.slice(at + 1))];
    expectSuccess(scenario, found, { situation: 'filter', field: field.name });
    scenario.expect(found.reply, 'expectEvery', 'behaviour', list, inItem, value);
    scenario.expect(found.reply, 'expectSome', 'behaviour', list, inItem, value);
  };
  return { name: `filters by ${parameter.name}`, write };
}

/** A choice or a switch with the name of a listed field that the service sets, such as `status`. */
function choiceFilter(
  { contract, validator }: Context,
  lister: Operation,
  creator: Operation | undefined,
  { name, schema }: Parameter,
): Case | undefined {
  const field = placesIn(contract.document, successSchema(lister)).find(
    (each) =>
      each.keys.at(-2) === 0 &&
      each.keys.indexOf(0) === each.keys.length - 2 &&
      nameKey(each.name) === nameKey(name),
  );
  const choices: Sample[] = field?.schema.type === 'boolean' ? [true, false] : (field?.schema.enum ?? []);
  const values = choices.filter((each) => each !== null && validator.accepts(schema, each)).slice(0, 3);
  if (!field || values.length < 2) return undefined;
  const write = (scenario: Scenario): void => {
    if (creator) scenario.prepare(creator, 'item');
    for (const value of values) {
      const found = scenario.call(lister, 'found', { query: { [name]: value } });
      expectSuccess(scenario, found, { situation: 'filter', field: field.name });
      scenario.expect(
        found.reply,
        'expectEvery',
        'behaviour',
        pointerTo(field.keys.slice(0, -2)),
        pointerTo([field.name]),
        value,
      );
    }
  };
  return { name: `filters by ${name}`, write };
}

function nextPage(lister: Operation, creator: Operation, { name }: Parameter, size: Parameter): Case {
  const write = (scenario: Scenario): void => {
    const listing = listingOf(scenario, scenario.prepare(creator, 'item'));
    if (listing?.lister !== lister || !scenario.context.validator.accepts(size.schema, 1))
      throw new LeftOut();
    for (const each of ['second item', 'third item']) scenario.prepare(creator, each);
    // Pages 1 and 2 are neighbours whether the first is 0 or 1.
    const start = /^page/i.test(name) ? 1 : 0;
    const first = scenario.prepare(lister, 'page', { query: { [size.name]: 1, [name]: start } });
    const next = scenario.call(lister, 'next page', { query: { [size.name]: 1, [name]: start + 1 } });
    expectSuccess(scenario, next, { situation: 'page-size', field: name });
    const seen = fromReply(first.reply, 'at', [`${listing.list}/0${listing.key}`]);
    scenario.expect(next.reply, 'expectNone', 'behaviour', listing.list, listing.key, seen);
  };
  return { name: `moves on with ${name}`, write };
}

/** The tests of a reader's query, and of a list with something in it. */
export function listCases(context: Context, lister: Operation): Case[] {
  if (lister.method !== 'GET') return [];
  const adder = keyNameOf(lister) ? undefined : creatorOf(context.contract, lister.path);
  const creator = adder && isCreator(context.contract, adder) ? adder : undefined;
  const filled: Case = {
    name: 'answers after an item is added',
    write(scenario) {
      const item = scenario.prepare(creator as Operation, 'item');
      const listed = scenario.call(lister, 'listed');
      const listing = listingOf(scenario, item);
      expectSuccess(scenario, listed);
      if (listing?.isWhole && listing.lister === lister)
        scenario.expect(listed.reply, 'expectSome', 'data', listing.list, listing.key, listing.value);
    },
  };
  const size = lister.parameters.find(({ name }) => PAGE_SIZE.test(nameKey(name)));
  const queries = lister.parameters
    .filter(({ place }) => place === 'query')
    .map((parameter): Case => {
      if (PAGE_SIZE.test(nameKey(parameter.name))) return pageSize(lister, creator, parameter);
      if (creator && size && PAGE_START.test(nameKey(parameter.name)))
        return nextPage(lister, creator, parameter, size);
      const probe = (scenario: Scenario): void =>
        expectNoCrash(
          scenario,
          scenario.call(lister, 'reply', {
            query: { [parameter.name]: parameterValue(scenario, lister, parameter) },
          }),
        );
      return (
        (creator && filter(context, lister, creator, parameter)) ??
        choiceFilter(context, lister, creator, parameter) ?? {
          name: `does not fail with ${parameter.name}`,
          write: probe,
        }
      );
    });
  return [...(creator ? [filled] : []), ...queries];
}
