import { chainOf, dottedName } from '../code/chain.ts';
import { shapeOf } from '../code/shapes.ts';
import { type Code, fieldOf, keyOf, walk } from '../code/tree.ts';
import { type Unit, walkOwn } from './units.ts';

const TABLE = /^(?:tests|\w*[cC]ases|table|scenarios)$/;
/** Testing Library's queries name what the page must show. */
const QUERY = /\b(?:get|find|query)(?:All)?By(?:Text|Role|Label)/;
const EXPECTED = /^(?:expected|want)/i;

/** What a test expects outside its assertions: the rows of its table, and values named `expected` or `want`. */
export function casesOf(unit: Unit): Code[] {
  const cases: Code[] = [];
  const addRows = (table: Code): void =>
    walk(table, (code) => {
      if (shapeOf(code) === 'list') cases.push(...code.children);
      return shapeOf(code) !== 'list';
    });
  for (const mark of unit.marks) {
    const name = dottedName(chainOf(mark));
    if (/^(?:InlineData|TestCase|DataRow|case|test_case|should_panic)$|Source$/.test(name)) cases.push(mark);
    else if (name.endsWith('parametrize')) addRows(mark);
  }
  const each =
    shapeOf(unit.code) === 'call' ? chainOf(unit.code).find(({ name }) => name === 'each') : undefined;
  each?.args?.forEach(addRows);
  if (unit.kind !== 'test') return cases;
  walkOwn(unit, (code) => {
    const value = shapeOf(code) === 'assignment' ? code.children.at(-1) : undefined;
    const name = value ? keyOf(code.children[0]) : '';
    if (value && TABLE.test(name)) addRows(value);
    else if (value && (EXPECTED.test(name) || QUERY.test(keyOf(value)))) cases.push(value);
    const items = shapeOf(code) === 'loop' ? fieldOf(code, 'right', 'value') : undefined;
    if (items && shapeOf(items) === 'list') addRows(items);
  });
  return cases;
}
