import { remember } from '../../../../core/collections.ts';
import { shapeOf, unwrapped } from '../code/shapes.ts';
import type { Code } from '../code/tree.ts';
import { findAll, keyOf, tokensOf } from '../code/tree.ts';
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
