import { groupBy, remember } from '../../../../core/collections.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import { enclosing } from '../code/shapes.ts';
import { removal } from '../code/splices.ts';
import { assertionsOf } from '../read/assertions.ts';
import { lineageOf, testsIn, type Unit, withMarks } from '../read/units.ts';
import type { Pair } from './difference.ts';
import { testsAre, weakened } from './edit.ts';
import { isSkipped, isStub } from './skipped.ts';
import { upholds } from './successor.ts';

const named = new WeakMap<Unit, Map<string, Unit[]>>();

/** Tests that no longer run, since a later definition has their name or that of their class. */
export function judgeShadowed(pairs: readonly Pair[]): GoalEdit[] {
  const hidden = pairs.flatMap(({ old, now }) => {
    const shadow = old.kind === 'test' ? shadowOf(now) : undefined;
    if (!shadow || shadowOf(old) || isSkipped(old) || isStub(old) || asksAsMuch(shadow, old)) return [];
    return [{ old, shadow }];
  });
  return [...groupBy(hidden, ({ shadow }) => shadow)].map(([shadow, group]) => {
    const tests = group.map(({ old }) => old);
    return weakened('shadowed', {
      unit: shadow,
      at: shadow.label,
      was: (tests[0] as Unit).label,
      message: `${testsAre(tests)} no longer run: a second definition of ${shadow.name} replaces the first`,
      // One that checks something is work to keep, and only needs another name.
      undo: testsIn(shadow).every(isStub) ? [removal(withMarks(shadow))] : undefined,
    });
  });
}

function shadowOf(test: Unit): Unit | undefined {
  const { redefines } = test.language;
  if (!redefines) return undefined;
  const root = lineageOf(test).at(-1) as Unit;
  const definitions = remember(named, root, () => groupBy(definitionsIn(root), fullName));
  return lineageOf(test)
    .filter(({ code }) => redefines.test(code.type))
    .map((unit) => definitions.get(fullName(unit))?.findLast(({ code }) => code.start > unit.code.start))
    .findLast(Boolean);
}

/** Without those under an `if` or a `try`, which may never be made. */
function definitionsIn(suite: Unit): Unit[] {
  return suite.children
    .filter(({ code }) => enclosing(code, suite.body).every(({ type }) => type === 'decorated_definition'))
    .flatMap((unit) => [unit, ...definitionsIn(unit)]);
}

/** Two `describe` blocks of one title are still two classes. */
function fullName(unit: Unit): string {
  return lineageOf(unit)
    .map(({ name, code }) => (code.type === 'call' ? code.start : name))
    .join('\n');
}

function asksAsMuch(shadow: Unit, old: Unit): boolean {
  const made = testsIn(shadow)
    .filter((test) => !isSkipped(test))
    .flatMap(assertionsOf);
  return made.length > 0 && assertionsOf(old).every((was) => made.some((now) => upholds(was, now)));
}
