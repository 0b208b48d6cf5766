import { remember } from '../../../../core/collections.ts';
import { chainOf, dottedName } from '../code/chain.ts';
import { enclosing, shapeOf, statementOf } from '../code/shapes.ts';
import { removal, type Splice } from '../code/splices.ts';
import { type Code, findAll, isString, keyOf } from '../code/tree.ts';
import { branchAt } from './assertions.ts';
import { isAlwaysSo } from './conditions.ts';
import type { Skip } from './skip-marks.ts';
import { markedSkips, skipByMark, skipsUnderCi, unlessConstant } from './skip-marks.ts';
import { isSoUnderCi } from './under-ci.ts';
import { lineageOf, testsIn, type Unit, walkOwn } from './units.ts';

const read = new WeakMap<Unit, Skip[]>();
const focused = new WeakMap<Unit, Unit[]>();

/** Every skip that reaches a test: its own, its suites', and a focus on other tests of its file. */
export function skipsOf(test: Unit): Skip[] {
  const lineage = lineageOf(test);
  const root = lineage.at(-1) as Unit;
  const preparations = lineage.flatMap((unit) => (unit.kind === 'suite' ? setUpsIn(unit) : []));
  const skips = [...lineage, ...preparations].flatMap(ownSkips).filter((skip) => !skip.isFocus);
  const chosen = remember(focused, root, () => focusedIn(root));
  if (chosen.some((unit) => lineage.includes(unit) || lineageOf(unit).includes(test))) return skips;
  return [...skips, ...chosen.flatMap(ownSkips).filter((skip) => skip.isFocus)];
}

const setUps = new WeakMap<Unit, Unit[]>();

function setUpsIn(suite: Unit): Unit[] {
  return remember(setUps, suite, () =>
    suite.children.filter(
      ({ kind, name }) =>
        kind === 'helper' && /^set_?up(?:_?(?:class|method|module|test|suite))?$/i.test(name),
    ),
  );
}

function focusedIn(unit: Unit): Unit[] {
  const isFocused = testsIn(unit).length > 0 && markedSkips(unit).some((skip) => skip.isFocus);
  return isFocused ? [unit] : unit.children.flatMap(focusedIn);
}

function ownSkips(unit: Unit): Skip[] {
  return remember(read, unit, () => [...markedSkips(unit), ...(unit.isFolded ? [] : calledSkips(unit))]);
}

function calledSkips(unit: Unit): Skip[] {
  const skips: Skip[] = [];
  walkOwn(unit, (code) => {
    if (shapeOf(code) === 'assignment' && keyOf(code.children[0]) === 'pytestmark') {
      const marks = findAll(code, (each) => each.field === 'right' || shapeOf(each.parent) === 'list');
      const undo = (mark: Code): Splice[] => [removal(mark.field === 'right' ? code : mark)];
      skips.push(
        ...marks.flatMap((mark) => skipByMark(mark, unit).map((skip) => ({ ...skip, undo: undo(mark) }))),
      );
    }
    if (
      shapeOf(code) === 'assignment' &&
      keyOf(code.children[0]) === '__test__' &&
      keyOf(code.children[1]) === 'False'
    )
      skips.push({ code, undo: [removal(code)] });
    const isBareWord =
      code.type === 'identifier' && (shapeOf(code.parent) === 'block' || code.field === 'body');
    if (shapeOf(code) !== 'call' && !isBareWord) return;
    const links = chainOf(code);
    const name = dottedName(links);
    if (!unit.language.skipCall?.test(name)) return;
    const [first] = links.at(-1)?.args ?? [];
    const takesCondition =
      /^test(?:Info)?\.|assume|If|That|When|Unless/.test(name) && first && !isString(first);
    const own = name.endsWith('importorskip')
      ? code
      : takesCondition
        ? unlessConstant(first, name)
        : undefined;
    const around = conditionAround(code, unit);
    const branches = [code, ...enclosing(code, unit.body)].flatMap((each) => branchAt(each) ?? []);
    const isUnderCi =
      (branches.length > 0 ? branches[0]?.condition === around : !around) &&
      branches.every(({ condition, holds }) => isSoUnderCi(condition, holds)) &&
      (!own || skipsUnderCi(own, name));
    skips.push({
      code,
      isUnderCi,
      condition: around ?? own,
      undo: around ? undefined : [removal(statementOf(code))],
    });
  });
  return skips;
}

function conditionAround(inner: Code, unit: Unit): Code | undefined {
  for (let code = inner; code !== unit.body && code.parent; code = code.parent) {
    const branch = branchAt(code);
    if (branch && !isAlwaysSo(branch.condition, branch.holds)) return branch.condition;
    if (shapeOf(code) === 'handler' || /case|^when$|switch/.test(code.type)) return code;
  }
  return undefined;
}
