import { LIMITS } from '../../../../core/limits.ts';
import { type Clause, isEllipsis, readQuantified, toClause } from './clause.ts';
import { readOperand, type Scope } from './operand.ts';
import { COMPARISONS, type Predicate, readPredicate, verbOf } from './predicate.ts';
import { flatten, isGroup, spell, splitAt, type Token, tokenize } from './tokens.ts';
import { every, not, some, type Truth } from './truth.ts';
import { type Bindings, isKnown, lengthOf, readValue, type Value } from './values.ts';
import { standardWording } from './wording.ts';

type Test = (args: Bindings) => Truth;

export interface Condition {
  holds: Test;
  /** Whether every part was understood, so that only an unknown argument can leave it open. */
  isSimple: boolean;
  parameters: string[];
  constants: Value[];
}

interface Reading extends Scope {
  hasGaps: boolean;
}

/** Reads a WHEN condition. A part that is prose is unknown, and the rest may still decide the whole. */
export function readCondition(text: string, parameters: ReadonlySet<string>): Condition {
  const scope: Reading = { parameters, used: new Set(), constants: [], hasGaps: false };
  const tokens = text.length <= LIMITS.runeConditionCharacters ? tokenize(standardWording(text)) : [];
  const hasException = flatten(tokens).some((token) =>
    /^(?:unless|except|both|either|neither|nor|if|when|xor|case|ignoring|regardless)$/i.test(token.text),
  );
  const holds = hasException ? gap(scope) : readAlternatives(tokens, scope);
  return {
    holds,
    isSimple: !scope.hasGaps && scope.used.size > 0,
    parameters: [...scope.used],
    constants: scope.constants.flat(),
  };
}

function gap(scope: Reading): Test {
  scope.hasGaps = true;
  return () => undefined;
}

function readAlternatives(tokens: readonly Token[], scope: Reading): Test {
  const isJoint = (token: Token): boolean => /^(?:and|or|,)$/i.test(token.text);
  const joints = tokens.filter(isJoint).map((token) => token.text.toLowerCase());
  const parts = splitAt(tokens, isJoint);
  // The commas of "a, b or c" mean what the word after them does.
  const joinedByOr = joints.map((_, index) => joints.slice(index).find((joint) => joint !== ',') === 'or');
  const clauses = parts.map(toClause);
  const alternatives: Test[][] = [[]];
  for (let first = 0; first < parts.length; ) {
    const lead = clauses[first] as Clause;
    let next = first + 1;
    while (lead.predicate.length > 0 && next < parts.length && isEllipsis(clauses[next] as Clause, scope))
      next++;
    const ors = joinedByOr.slice(first, next - 1);
    const isMixed = ors.includes(true) && ors.includes(false);
    const shared = clauses.slice(next).find((clause) => clause.predicate.length > 0);
    if (joinedByOr[first - 1]) alternatives.push([]);
    alternatives
      .at(-1)
      ?.push(
        isMixed ? gap(scope) : readChain(lead, clauses.slice(first + 1, next), ors[0] ?? true, scope, shared),
      );
    first = next;
  }
  return (args) => some(alternatives.map((tests) => every(tests.map((test) => test(args)))));
}

/** One subject with all that is said of it: "x < 0 or > 9", "x is not null or empty". */
function readChain(lead: Clause, followers: Clause[], isOr: boolean, scope: Reading, shared?: Clause): Test {
  if (lead.predicate.length === 0) return readBare(lead, scope, shared);
  if (followers.length === 0 && !lead.isNegated) {
    const ranged = readDoubleComparison(lead, scope);
    if (ranged) return ranged;
  }
  const quantified = readQuantified(lead, scope);
  const clause = quantified?.clause ?? lead;
  const verb = verbOf(clause.predicate);
  const read = (tokens: Token[]): Predicate => readPredicate(tokens, scope) ?? (gap(scope) as Predicate);
  const first = read(clause.predicate);
  const rest = followers.map((follower): Predicate => {
    const isVerbless = follower.predicate.length === 0;
    const sharesVerb = isVerbless && readValue(follower.subject) !== null;
    const completed = sharesVerb
      ? readPredicate(tokenize(`${verb} ${spell(follower.subject)}`), scope)
      : undefined;
    const predicate = completed ?? read(isVerbless ? follower.subject : follower.predicate);
    return follower.isNegated ? (value, args) => not(predicate(value, args)) : predicate;
  });
  // "not a or b" denies both, while "not a or is b" denies one.
  const deniesAll =
    lead.isNegated && followers.some((follower) => follower.predicate.length === 0 && !follower.isNegated);
  const isAmbiguous = deniesAll
    ? !isOr
    : verb.startsWith('!') && isOr && followers.some((each) => each.predicate.length === 0);
  if (isAmbiguous) return gap(scope);
  const holds: Predicate = (value, args) => {
    const own = first(value, args);
    const all = (isOr ? some : every)([
      lead.isNegated && !deniesAll ? not(own) : own,
      ...rest.map((each) => each(value, args)),
    ]);
    return deniesAll ? not(all) : all;
  };
  if (quantified) return (args) => quantified.over(args, (element) => holds(element, args));
  const subject = readOperand(lead.subject, scope);
  return subject ? (args) => holds(subject(args), args) : gap(scope);
}

/** A flag, a bracketed condition, or the first subject of "width or height is negative". */
function readBare({ subject, isNegated }: Clause, scope: Reading, shared?: Clause): Test {
  const signed = (test: Test): Test => (isNegated ? (args) => not(test(args)) : test);
  if (subject.length === 1 && isGroup(subject[0], '('))
    return signed(readAlternatives(subject[0].items, scope));
  const operand = readOperand(subject, scope);
  if (!operand) return gap(scope);
  const predicate =
    shared && !isNegated && !shared.isNegated ? readPredicate(shared.predicate, scope) : undefined;
  return signed((args) => {
    const value = operand(args);
    if (typeof value === 'boolean') return value;
    if (predicate) return predicate(value, args);
    // "not items" asks for emptiness in any language, whatever that one takes for false.
    return isNegated && isKnown(value) ? value !== null && value !== 0 && lengthOf(value) !== 0 : undefined;
  });
}

/** `0 <= age < 18`. */
function readDoubleComparison({ subject, predicate }: Clause, scope: Reading): Test | undefined {
  const isComparison = (token?: Token): boolean =>
    token?.kind === 'symbol' && COMPARISONS.some(([verb]) => verb.test(token.text));
  const at = predicate.findLastIndex(isComparison);
  if (at < 2 || !isComparison(predicate[0]) || flatten(predicate).filter(isComparison).length > 2)
    return undefined;
  const halves = [[...subject, ...predicate.slice(0, at)], predicate.slice(1)].map((half) =>
    readAlternatives(half, scope),
  );
  return (args) => every(halves.map((half) => half(args)));
}
