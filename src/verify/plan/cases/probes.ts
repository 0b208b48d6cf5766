import { answerOf, type Operation } from '../../contract/contract.ts';
import { flatten } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectNoCrash, expectRefusal } from '../expectations.ts';
import { ID } from '../fixtures.ts';
import { LeftOut } from '../plan.ts';
import { bodyFor } from '../requests.ts';
import { isUpdate } from '../resources.ts';
import type { Case, Scenario } from '../scenario.ts';
import { helper, joined, Live, type Sample, standIn, valueAt, withValue } from '../values.ts';

const MOST_FIELDS = 20;
const ODD_TEXT = ` O'Neil "é" 漢 😀 100% ([\\`;

/** Values that code often forgets, whether or not the schema allows them. */
function oddValues(type: string | undefined, valid: Sample): Sample[] {
  if (type === 'integer' || type === 'number') return [null, 0, -1];
  if (type === 'string') return [null, '', joined(valid, ODD_TEXT)];
  return type === 'array' ? [null, [], [null]] : type === 'object' ? [null, {}] : [null];
}

function oddBodies(context: Context, operation: Operation): Case {
  const write = (scenario: Scenario): void => {
    const fields = context.fieldsOf(operation).filter(({ keys }) => keys.at(-1) !== 0);
    for (const { keys, schema } of fields.slice(0, MOST_FIELDS)) {
      const valid = bodyFor(scenario, operation, { including: keys });
      const value = valueAt(valid, keys);
      for (const odd of value === undefined ? [] : oddValues(schema.type, value))
        expectNoCrash(scenario, scenario.call(operation, 'odd', { body: withValue(valid, keys, odd) }));
    }
    expectNoCrash(scenario, scenario.call(operation, 'empty', { body: {} }));
  };
  return { name: 'does not fail on null, empty or unusual values', write };
}

function oddQueries({ contract }: Context, operation: Operation): Case {
  const write = (scenario: Scenario): void => {
    const texts = operation.parameters.filter(
      ({ place, schema }) => place === 'query' && flatten(contract.document, schema).type === 'string',
    );
    if (texts.length === 0) throw new LeftOut();
    for (const { name } of texts.slice(0, MOST_FIELDS))
      for (const odd of ['', ODD_TEXT])
        expectNoCrash(scenario, scenario.call(operation, 'odd', { query: { [name]: odd } }));
  };
  return { name: 'does not fail on empty or unusual text in the query', write };
}

function unknownField({ validator }: Context, operation: Operation): Case {
  const write = (scenario: Scenario): void => {
    const valid = bodyFor(scenario, operation);
    const body = withValue(valid, ['notInTheContract'], 'text') ?? null;
    const [before, after] = [valid ?? null, body].map((each) =>
      validator.accepts(operation.body?.schema ?? {}, standIn(each)),
    );
    if (!before || after || valid?.constructor !== Object) throw new LeftOut();
    expectRefusal(
      scenario,
      scenario.call(operation, 'refused', { body }),
      { situation: 'wrong-type' },
      'input',
      [400, 422],
    );
  };
  return { name: 'rejects a field that its schema does not allow', write };
}

/** For each id in the body that names another item. */
function unknownReferences(context: Context, operation: Operation): Case[] {
  const isStated = answerOf(operation, 404) !== undefined && !operation.path.includes('{');
  return context
    .fieldsOf(operation)
    .filter(({ name }) => ID.test(name))
    .map((field) => ({
      name: `${isStated ? 'refuses' : 'does not fail on'} an unknown ${field.name}`,
      write(scenario) {
        const known = scenario.fixtures.reference(operation, field);
        if (!(known instanceof Live)) throw new LeftOut();
        const unknown = field.schema.type === 'string' ? helper('unknown', [known]) : 987_654;
        const body = withValue(bodyFor(scenario, operation, { including: field.keys }), field.keys, unknown);
        const call = scenario.call(operation, 'refused', { body });
        if (isStated) expectRefusal(scenario, call, { situation: 'not-found' }, 'attempt', [404]);
        else expectNoCrash(scenario, call);
      },
    }));
}

/** Requests at the edges of the contract. */
export function probeCases(context: Context, operation: Operation): Case[] {
  // Failed logins may lock an account, and an odd name would end the session.
  const isDelicate = operation === context.login || context.touchesCaller(operation);
  const isRepeatable = operation.method === 'POST' || isUpdate(operation);
  if (operation.body?.encoding !== 'json')
    return operation.method === 'GET' ? [oddQueries(context, operation)] : [];
  return [
    ...(isRepeatable && !isDelicate ? [oddBodies(context, operation)] : []),
    unknownField(context, operation),
    ...unknownReferences(context, operation),
  ];
}
