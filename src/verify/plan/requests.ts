import { PASSWORD } from '../callers/caller.ts';
import type { Operation, Parameter } from '../contract/contract.ts';
import type { Place } from '../contract/schemas.ts';
import { flatten } from '../contract/schemas.ts';
import { type BodyWish, sampleOf } from './bodies.ts';
import { LOGIN_NAME } from './context.ts';
import { LeftOut } from './plan.ts';
import { creatorOf, isCreator, isUpdate, itemOperations, keyNameOf } from './resources.ts';
import { examplesOf, OFTEN_UNIQUE } from './scalars.ts';
import type { Scenario } from './scenario.ts';
import { loginFields } from './sessions.ts';
import type { Sample } from './values.ts';
import { nameKey } from './words.ts';

const NATURAL_KEY = /(?:^code|number|isbn|serial|reference|key|phone|mobile)$/;

/** A valid body, with the items that it names created first. */
export function bodyFor(scenario: Scenario, operation: Operation, wish: BodyWish = {}): Sample | undefined {
  const { context, fixtures, actor } = scenario;
  const { contract, validator } = context;
  const touchesCaller = context.touchesCaller(operation);
  const isOwnAccount = touchesCaller && actor !== undefined && !actor.isNew;
  const refuse = (): never => {
    throw new LeftOut(
      'It could lock out the caller, and no other account can be registered. Test it in an authored test, and mark it with x-deferred: true.',
    );
  };
  if (isOwnAccount && (operation.method === 'DELETE' || !operation.body)) refuse();
  if (!operation.body) return undefined;
  if (operation === context.login && actor?.login) return loginFields(scenario, actor, actor.login);

  const keyNames = isCreator(contract, operation) ? itemOperations(contract, operation).map(keyNameOf) : [];
  const { values, without = [] } = context.lessons.recipes.get(operation) ?? {};
  const known = (place: Place): Sample | undefined => {
    const isAsked = wish.isFull || wish.including?.[0] === place.name;
    if (place.keys.length === 1 && without.includes(place.name) && !isAsked) return null;
    const isLoginField = PASSWORD.test(place.name) || LOGIN_NAME.test(nameKey(place.name));
    if (isOwnAccount && isLoginField && place.schema.type !== 'object')
      return place.isRequired ? refuse() : null;
    // Under a new name, the caller may not be able to read the change back.
    const isSpared = touchesCaller && !place.isRequired && !wish.isFull && !wish.including;
    if (isSpared && LOGIN_NAME.test(nameKey(place.name))) return null;
    // Django REST framework shows a file as the address that it will have.
    const isFile =
      operation.body?.encoding === 'json' &&
      operation.body.takesFiles &&
      /^(?:uri|binary)$/.test(place.schema.format);
    if (isFile && !place.isRequired) return null;
    const reference = fixtures.reference(operation, place);
    const mayRepeat =
      !isUnique(place) && !place.schema['x-unique'] && !OFTEN_UNIQUE.test(nameKey(place.name));
    return reference === undefined && values === 'copied' && mayRepeat
      ? fixtures.copy(operation, place)
      : reference;
  };
  const isUnique = ({ name }: Place): boolean =>
    keyNames.includes(name) || (NATURAL_KEY.test(nameKey(name)) && !/card/i.test(name));
  const needsId =
    isUpdate(operation) && !keyNameOf(operation) && !touchesCaller && !!creatorOf(contract, operation.path);
  return sampleOf(contract, validator, operation.body, {
    ...wish,
    known,
    isUnique,
    needsId,
    ignoresExamples: values === 'generated',
  });
}

export const PAGE_SIZE = /^(?:limit|size|take|(?:item)?perpage|pagesize|maxresult)$/;
export const PAGE_START = /^(?:page|pagenumber|offset|skip)$/;

/** Pages 1 and 2 are neighbours whether the first is 0 or 1. */
export const firstPage = ({ name }: Parameter): number => (/^page/i.test(name) ? 1 : 0);

export function parameterValue(scenario: Scenario, operation: Operation, parameter: Parameter): Sample {
  const { contract, validator } = scenario.context;
  const { name, schema, isRequired } = parameter;
  // A required page is the first, and of a usual size, so that it has items to check.
  const start = operation.parameters.find((each) => each.isRequired && PAGE_START.test(nameKey(each.name)));
  const example =
    start && isRequired && examplesOf(flatten(contract.document, schema)).length === 0
      ? parameter === start
        ? firstPage(start)
        : 10
      : undefined;
  const known = (place: Place): Sample | undefined => scenario.fixtures.reference(operation, place);
  return sampleOf(contract, validator, { schema, example }, { known }, name);
}
