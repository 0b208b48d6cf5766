import { groupBy, remember } from '../../../../core/collections.ts';
import { keyOf, tokensOf } from '../code/tree.ts';
import { assertionsOf } from '../read/assertions.ts';
import { lineageOf, pathOf, type Unit } from '../read/units.ts';
import { subjectIn } from './successor.ts';

/** The share of words that a test must keep to count as the same under another name. */
const ALIKE = 0.6;
/** Past this many pairs, tests that changed both name and body are not looked for. */
const MOST_PAIRS = 250_000;

const titleOf = (unit: Unit): string =>
  lineageOf(unit)
    .map(({ name }) => name)
    .join('\n');
const bodies = new WeakMap<Unit, string>();
const bodyOf = (unit: Unit): string => remember(bodies, unit, () => keyOf(unit.body));

/** Finds each old test or helper among the new ones, by the surest sign first. */
export function matchUnits(olds: readonly Unit[], news: readonly Unit[]): Map<Unit, Unit> {
  const matches = new Map<Unit, Unit>();
  const free = new Set(news);
  const unmatched = (): Unit[] => olds.filter((old) => !matches.has(old));
  const take = (old: Unit, now: Unit): void => {
    if (!matches.has(old) && free.delete(now)) matches.set(old, now);
  };
  const matchBy = (sign: (unit: Unit) => string, least = 0): void => {
    const left = unmatched();
    const groups = groupBy(left.length > 0 ? free : [], sign);
    for (const old of left) {
      const now = groups
        .get(sign(old))
        ?.find((each) => free.has(each) && (!least || likeness(old, each) >= least));
      if (now) take(old, now);
    }
  };
  matchBy((unit) => `${titleOf(unit)}\n${bodyOf(unit)}`);
  matchBy((unit) => `${unit.name}\n${bodyOf(unit)}`);
  matchBy(titleOf);
  matchBy((unit) => bodyOf(unit) || titleOf(unit));
  matchBy((unit) => `${pathOf(unit)}\n${unit.name}`, ALIKE / 2);
  matchBy((unit) => unit.name, ALIKE);

  const [left, right] = [unmatched(), [...free]].map((units) =>
    units.filter(({ kind }) => kind === 'test'),
  ) as [Unit[], Unit[]];
  if (left.length * right.length > MOST_PAIRS) return matches;
  const pairs = left.flatMap((old) =>
    right.map((now) => ({ old, now, score: likeness(old, now) })).filter(({ score }) => score >= ALIKE),
  );
  for (const { old, now } of pairs.sort((a, b) => b.score - a.score)) take(old, now);
  matchBy(subjectsOf);
  return matches;
}

/** The same for tests of one suite that take the same steps and look at the same values, whatever they ask of them. */
function subjectsOf(unit: Unit): string {
  const assertions = unit.kind === 'test' ? assertionsOf(unit) : [];
  if (!unit.body || !unit.parent || assertions.length === 0) return titleOf(unit);
  const { firstToken } = unit.body;
  const steps = tokensOf(unit.body).filter((_, at) =>
    assertions.every(({ code }) => firstToken + at < code.firstToken || firstToken + at >= code.endToken),
  );
  return [titleOf(unit.parent), steps.join(' '), ...new Set(assertions.map(subjectIn).sort())].join('\n');
}

const words = new WeakMap<Unit, Set<string>>();

function wordsOf(unit: Unit): Set<string> {
  return remember(words, unit, () => {
    const named = unit.name
      .toLowerCase()
      .split(/[\W_]+/)
      .map((word) => `name:${word}`);
    return new Set([...named, ...(unit.body ? tokensOf(unit.body) : []).filter((token) => /\w/.test(token))]);
  });
}

/** From 0, no word in common, to 1. */
export function likeness(one: Unit, other: Unit): number {
  const [left, right] = [wordsOf(one), wordsOf(other)];
  let shared = 0;
  for (const word of left) if (right.has(word)) shared++;
  return (2 * shared) / (left.size + right.size);
}
