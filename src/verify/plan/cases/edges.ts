import { answerOf, listOf, type Operation } from '../../contract/contract.ts';
import { type Place, placesIn } from '../../contract/schemas.ts';
import { sampleOf } from '../bodies.ts';
import type { Context } from '../context.ts';
import { expectNoCrash, expectRefusal, expectSuccess } from '../expectations.ts';
import { LeftOut } from '../plan.ts';
import { bodyFor } from '../requests.ts';
import { isCreator, isUpdate, keyNameOf } from '../resources.ts';
import { HIDES_ITEM } from '../scalars.ts';
import type { Case, Scenario } from '../scenario.ts';
import { expectWritten, mustBeKept } from '../stored.ts';
import { helper, Live, type Sample, standIn, valueAt, withValue } from '../values.ts';
import { ID } from '../words.ts';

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

/** Other tests send the first alternative of each choice between objects. */
function otherForms({ contract }: Context, operation: Operation): Case[] {
  return placesIn(contract.document, operation.body?.schema).flatMap(({ keys, name, schema }) =>
    listOf(schema.otherForms).map((form, index) => ({
      name: `accepts form ${index + 2} of ${name || 'the body'}`,
      write(scenario: Scenario) {
        const known = (place: Place): Sample | undefined => scenario.fixtures.reference(operation, place);
        const value = sampleOf(contract, scenario.context.validator, { schema: form }, { known });
        const body = withValue(bodyFor(scenario, operation, { including: keys }), keys, value);
        expectSuccess(
          scenario,
          scenario.call(operation, 'reply', { body }),
          { situation: 'allowed' },
          'attempt',
        );
      },
    })),
  );
}

/** Other tests leave a flag such as `published` as it is, since the item might vanish. Here only the reply is read. */
function switchedFlags(context: Context, writer: Operation): Case[] {
  if (!isCreator(context.contract, writer) && !(isUpdate(writer) && keyNameOf(writer))) return [];
  return context
    .fieldsOf(writer)
    .filter(
      (field) =>
        field.schema.type === 'boolean' && HIDES_ITEM.test(field.name) && mustBeKept(context, writer, field),
    )
    .map(({ name, keys }) => ({
      name: `stores ${name} when it is switched`,
      write(scenario) {
        if (scenario.keysFor(writer).some(({ source }) => source !== 'created')) throw new LeftOut();
        const valid = bodyFor(scenario, writer, { including: keys });
        const call = scenario.prepare(writer, 'switched', {
          body: withValue(valid, keys, !valueAt(valid, keys)),
        });
        expectWritten(scenario, call, call, (field) => field.name !== name);
      },
    }));
}

/** Requests that the contract rules on as a whole, and not field by field. */
export function edgeCases(context: Context, operation: Operation): Case[] {
  if (operation.body?.encoding !== 'json') return [];
  return [
    ...(operation === context.login ? [] : otherForms(context, operation)),
    unknownField(context, operation),
    ...switchedFlags(context, operation),
    ...unknownReferences(context, operation),
  ];
}
