import type { Operation } from '../../contract/contract.ts';
import { answerOf } from '../../contract/contract.ts';
import { flatten } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectNoCrash } from '../expectations.ts';
import { isUpdate } from '../items/resources.ts';
import { LeftOut } from '../plan.ts';
import type { Case, Scenario } from '../scenario.ts';
import { bodyFor } from '../values/requests.ts';
import { joined, type Sample, valueAt, withValue } from '../values/values.ts';
import { refusesInput } from './input.ts';

const MOST_FIELDS = 20;
const MALFORMED_ID = 'not-an-id';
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
        expectNoCrash(scenario, scenario.call(operation, 'odd', { parameters: { [name]: odd } }));
  };
  return { name: 'does not fail on empty or unusual text in the query', write };
}

function malformedId({ validator }: Context, operation: Operation): Case {
  const last = /\{([^{}]*)\}[^{]*$/.exec(operation.path)?.[1];
  const { schema = {} } = operation.parameters.find(({ name }) => name === last) ?? {};
  const isRefused = refusesInput(operation) && !validator.accepts(schema, MALFORMED_ID);
  const write = (scenario: Scenario): void => {
    const keys = scenario
      .keysFor({ ...operation, method: 'GET' })
      .with(-1, { value: MALFORMED_ID, source: 'made up' });
    const call = scenario.call(operation, 'odd', { keys });
    const isStated = /\b(?:uu)?id\b/i.test(answerOf(operation, 400)?.description ?? '');
    if (isRefused)
      scenario.expectBetween(call.reply, isStated ? 'behaviour' : 'input', 400, isStated ? 400 : 499);
    else expectNoCrash(scenario, call);
  };
  return { name: `${isRefused ? 'rejects' : 'does not fail on'} a malformed id`, write };
}

/** Requests that the contract says nothing about, which must not end in a server error. */
export function probeCases(context: Context, operation: Operation): Case[] {
  // Failed logins may lock an account, and an odd name would end the session.
  const isDelicate = operation === context.login || context.touchesCaller(operation);
  const isRepeatable = operation.method === 'POST' || isUpdate(operation);
  return [
    ...(operation.method === 'GET' ? [oddQueries(context, operation)] : []),
    ...(operation.body?.encoding === 'json' && isRepeatable && !isDelicate
      ? [oddBodies(context, operation)]
      : []),
    ...(operation.path.includes('{') ? [malformedId(context, operation)] : []),
  ];
}
