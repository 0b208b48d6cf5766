import { remember } from '../../../../core/collections.ts';
import { shapeOf, unwrapped } from '../code/shapes.ts';
import type { Code } from '../code/tree.ts';
import { findAll, keyOf, tokensOf } from '../code/tree.ts';
import { assignedValue, definitionOf } from '../code/values.ts';
import type { Assertion } from '../read/assertions.ts';
import { keyOfChoice, subjectOf } from '../read/claim.ts';
import type { Unit } from '../read/units.ts';
import { isPartOf } from './claims.ts';

/** Each variable of a test, with the value that it is given. */
const variables = new WeakMap<Unit, Map<string, string>>();

const MOST_STEPS = 3;

export function variablesOf(unit: Unit): Map<string, string> {
  return remember(variables, unit, () => {
    const assignments = findAll(
      unit.code,
      (code) => shapeOf(code) === 'assignment' && code.children.length > 1,
    );
    return new Map(
      assignments.flatMap(({ children }) => {
        const value = keyOf(unwrapped(children.at(-1) as Code));
        return tokensOf(children[0] as Code).map((name) => [name, value] as const);
      }),
    );
  });
}

/** Whether a subject is `whole` or a part of it, if only by way of variables, as after `const [first] = log.mock.calls`. */
export function isTakenFrom(subject: string, whole: string, unit: Unit): boolean {
  let value: string | undefined = subject;
  for (let step = 0; value !== undefined && step <= MOST_STEPS; step++) {
    if (isPartOf(value, whole)) return true;
    value = variablesOf(unit).get(value.split(' ')[0] ?? '');
  }
  return false;
}

/** After `const text = reply.text`, an assertion about `text` is one about `reply.text`, if that is a known subject. */
export function inTermsOf(subjects: ReadonlySet<string>, assertion: Assertion): Assertion {
  const choice = assertion.choice.map((claim) => {
    const isNewName = !subjects.has(claim.subject) && /^\w+$/.test(claim.subject);
    const definition = isNewName && definitionOf(claim.subject, assertion.code);
    const about = definition && subjectOf(assignedValue(definition));
    return about && subjects.has(about.subject)
      ? { ...claim, subject: about.subject, measure: claim.measure ?? about.measure }
      : claim;
  });
  const key = keyOfChoice(choice);
  return key === assertion.key ? assertion : { ...assertion, choice, key };
}
