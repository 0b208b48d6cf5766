import { chainOf, dottedName } from '../code/chain.ts';
import { optionIn, shapeOf } from '../code/shapes.ts';
import { type Code, contentOf, findAll, isString, keyOf } from '../code/tree.ts';
import { lineageOf, type Unit } from './units.ts';

const TAGGING_MARK = /(?:^|\.)(?:Tag|Trait|Category|TestCategory)$/;

/** The markers, tags or categories of a test and of all that holds it. */
export function tagsOf(test: Unit): string[] {
  return lineageOf(test).flatMap((unit) => [
    ...[...unit.marks, ...assignedMarks(unit)].flatMap(tagsByMark),
    ...(shapeOf(unit.code) === 'call' ? tagsByArguments(chainOf(unit.code).at(-1)?.args ?? []) : []),
  ]);
}

/** The titles of its suites, then its own. */
export function titlesOf(test: Unit): string[] {
  return lineageOf(test)
    .slice(0, -1)
    .map(({ name }) => name)
    .reverse();
}

function assignedMarks({ kind, body }: Unit): Code[] {
  const statements = kind === 'suite' ? (body?.children ?? []) : [];
  return statements
    .filter(({ source, firstToken }) => source.tokens[firstToken] === 'pytestmark')
    .flatMap((statement) => findAll(statement, ({ type }) => type === 'attribute'));
}

function tagsByMark(mark: Code): string[] {
  const name = dottedName(chainOf(mark));
  if (TAGGING_MARK.test(name)) return findAll(mark, isString).slice(-1).map(contentOf);
  return /(?:^|\.)mark\.(\w+)/.exec(name)?.slice(1) ?? [];
}

/** RSpec's `:slow` and `slow: true`, and Playwright's `{ tag: '@slow' }`. */
function tagsByArguments(args: Code[]): string[] {
  const option = optionIn(args, /^tags?$/);
  // The last argument is a suite's whole body, which would be spelled out once for each of its tests.
  const short = args.slice(1).filter(({ firstToken, endToken }) => endToken - firstToken <= 3);
  return [
    ...(option ? findAll(option, isString).map(contentOf) : []),
    ...short.flatMap((arg) => /^(?::(?=\w+$)|(?=\w+ : true$))(\w+)/.exec(keyOf(arg))?.slice(1) ?? []),
  ];
}
