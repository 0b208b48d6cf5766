import { groupBy, remember } from '../../../../core/collections.ts';
import { enclosing, shapeOf, unwrapped } from './shapes.ts';
import { type Code, findAll, isInside, keyOf, rootOf, tokensOf } from './tree.ts';

const MOST_STEPS = 3;
const CHOICES = ['ternary_expression', 'conditional_expression', 'conditional'];

const assignments = new WeakMap<Code, Map<string, Code[]>>();

/** A file's assignments, by the name that they set. */
export function assignmentsIn(root: Code): Map<string, Code[]> {
  const isAssignment = (code: Code): boolean =>
    (shapeOf(code) === 'assignment' || /^const_(?:spec|item)$/.test(code.type)) && code.children.length > 1;
  return remember(assignments, root, () =>
    groupBy(findAll(root, isAssignment), ({ children }) => keyOf(children[0])),
  );
}

export function assignedValue({ children }: Code): Code {
  const last = children.at(-1) as Code;
  return last.type === 'expression_list' ? assignedValue(last) : last;
}

/** The function that an assignment belongs to, or else its file. */
export function reachOf(assignment: Code): Code {
  return enclosing(assignment, undefined).find((each) => shapeOf(each) === 'function') ?? rootOf(assignment);
}

/** The assignment that gives a name its value at some place, if it is the only one and nothing counts it up or down. */
export function definitionOf(name: string, place: Code): Code | undefined {
  const seen = (assignmentsIn(rootOf(place)).get(name) ?? []).filter((each) =>
    isInside(place, reachOf(each)),
  );
  const nearest = Math.max(...seen.map((each) => reachOf(each).firstToken));
  const [only, other] = seen.filter((each) => reachOf(each).firstToken === nearest);
  if (!only || other) return undefined;
  const isCounted = (token: string, at: number, tokens: string[]): boolean =>
    token === name && /^(?:[-+*/]=|\+\+|--)$/.test(tokens[at + 1] ?? '');
  return tokensOf(reachOf(only)).some(isCounted) ? undefined : only;
}

/** One of the expressions that some code may stand for. */
export interface Value {
  code: Code;
  /** The last `a ? b : c` that leads to it, and which way. */
  when?: { condition: Code; holds: boolean };
}

/** Follows names to their definitions, and `a ? b : c` both ways. */
export function valuesOf(written: Code, when?: Value['when'], steps = 0): Value[] {
  const code = unwrapped(written);
  if (steps === MOST_STEPS) return [{ code, when }];
  if (CHOICES.includes(code.type) && code.children.length === 3) {
    const [first, second, otherwise] = code.children as [Code, Code, Code];
    // Python writes the condition second.
    const [condition, then] = code.operator === 'if else' ? [second, first] : [first, second];
    return [then, otherwise].flatMap((each) =>
      valuesOf(each, { condition, holds: each === then }, steps + 1),
    );
  }
  const definition = /^(?:identifier|constant)$/.test(code.type) && definitionOf(keyOf(code), code);
  return definition ? valuesOf(assignedValue(definition), when, steps + 1) : [{ code, when }];
}
