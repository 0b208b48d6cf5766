import { chainOf, dottedName } from '../code/chain.ts';
import { optionIn, shapeOf } from '../code/shapes.ts';
import type { Splice } from '../code/splices.ts';
import { removal } from '../code/splices.ts';
import type { Code, Link } from '../code/tree.ts';
import { isString, keyOf } from '../code/tree.ts';
import { valuesOf } from '../code/values.ts';
import { isAlwaysSo } from './conditions.ts';
import { isSoUnderCi } from './under-ci.ts';
import type { Unit } from './units.ts';

/** Something that keeps tests from running, or from failing the run. */
export interface Skip {
  code: Code;
  /** Absent where it always skips. In a `catch`, that handler. */
  condition?: Code;
  /** Whether the condition is sure to skip it where CI is set, as in a proof. */
  isUnderCi?: boolean;
  isFocus?: boolean;
  undo?: Splice[];
}

const SKIPS_WHEN_FALSE = /Unless|runIf|IfNot|assumeTrue|That$|^enabled$/;
const DISABLED_UNDER_CI = /DisabledIfEnvironmentVariable named = "CI matches = "(?:true|\.[*+])(?: |$)/;

export function markedSkips(unit: Unit): Skip[] {
  const { code, marks, language, parent, body } = unit;
  const line = parent ? undefined : language.skipLine?.exec(code.source.file.text);
  if (line) {
    const span = { start: line.index, end: line.index + line[0].length };
    return [{ code: { ...code, ...span }, undo: [{ ...span, text: '' }] }];
  }
  if (shapeOf(code) !== 'call') return marks.flatMap((mark) => skipByMark(mark, unit));
  const links = chainOf(code);
  if (!body) return [{ code }];
  return [
    ...links.flatMap((link, at) => skipByLink(link, links[at - 1], unit)),
    ...skipByAlias((links[0] as Link).label, unit),
    ...skipByOption(links.at(-1)?.args),
  ];
}

export function skipByMark(mark: Code, { language }: Unit): Skip[] {
  // `@needs_database` may be a name for a `skipif`.
  const [value, other] = mark.type === 'decorator' ? valuesOf(mark) : [];
  const written = value && !other && value.code.parent !== mark ? value.code : mark;
  const links = chainOf(written);
  const [name, args] = [dottedName(links), links.at(-1)?.args];
  const isAlone = mark.parent?.type === 'attribute_list' && mark.parent.children.length === 1;
  const undo = [removal(isAlone ? (mark.parent as Code) : mark)];
  const condition = args?.find((arg) => !isString(arg) && shapeOf(arg) !== 'pair');
  const isUnderCi = skipsUnderCi(condition, name) || DISABLED_UNDER_CI.test(keyOf(mark));
  // A panic with its message is what the test is about.
  if (name === 'should_panic' && keyOf(mark).includes('"')) return [];
  if (language.skipMark?.test(name))
    return [{ code: mark, condition: name.endsWith('xfail') ? condition : undefined, isUnderCi, undo }];
  if (!language.conditionalMark?.test(name)) return language.testMark?.test(name) ? skipByOption(args) : [];
  if (
    name.startsWith('cfg') &&
    (keyOf(mark) === '# [ cfg test ]' || (name !== 'cfg' && !keyOf(mark).includes('ignore')))
  )
    return [];
  const isNever = /^# \[ cfg (?:any|false|FALSE|never|ignore) \]$/.test(keyOf(mark));
  return [
    {
      code: mark,
      condition: isNever ? undefined : unlessConstant(condition ?? mark, name) && written,
      isUnderCi,
      undo,
    },
  ];
}

/** `it.skip`, `xit`, `describe.only` and `it.skipIf(condition)`. */
function skipByLink(
  { name, label, args, code }: Link,
  previous: Link | undefined,
  { language }: Unit,
): Skip[] {
  const isFocus = language.focusMark?.test(name);
  const isConditional = language.conditionalMark?.test(name);
  if (!isFocus && !isConditional && !language.skipMark?.test(name)) return [];
  const plain = /^[xf]/i.test(name) || /^P[A-Z]/.test(name) ? name.slice(1) : 'it';
  const isPrefix = !previous || /^[xf](?:describe|context)$/.test(name);
  const undo = isPrefix
    ? { start: label.start, end: label.end, text: plain }
    : { start: previous.code.end, end: isConditional ? code.end : label.end, text: '' };
  return [
    {
      code: label,
      isFocus,
      condition: isConditional ? unlessConstant(args?.[0], name) : undefined,
      isUnderCi: skipsUnderCi(args?.[0], name),
      undo: [undo],
    },
  ];
}

/** `(CI ? it.skip : it)(…)`, or a name for that. */
function skipByAlias(callee: Code, { language }: Unit): Skip[] {
  return valuesOf(callee).flatMap(({ code, when }) => {
    if (code === callee || !chainOf(code).some(({ name }) => language.skipMark?.test(name))) return [];
    const condition = when && !isAlwaysSo(when.condition, when.holds) ? when.condition : undefined;
    return { code: callee, condition, isUnderCi: when && isSoUnderCi(when.condition, when.holds) };
  });
}

/** `{ skip: true }`, `Skip = "later"`, `enabled = false` and `:skip`. */
function skipByOption(args: Code[] | undefined): Skip[] {
  const symbol = args?.slice(1).find((arg) => /^:(?:skip|pending)$/.test(keyOf(arg)));
  const option = symbol ?? optionIn(args, /^(?:[sS]kip|todo|pending|Ignore|enabled|only|focus)$/);
  if (!option) return [];
  const [name, value] = [keyOf(option.children[0]), option.children[1]];
  if (keyOf(value) === (name === 'enabled' ? 'true' : 'false')) return [];
  const isAlone =
    option.parent?.children.length === 1 && /^(?:object|\w+_argument_list)$/.test(option.parent.type);
  const list = option.parent?.type === 'attribute_argument' ? option.parent.parent : undefined;
  const whole = list?.children.length === 1 ? list : isAlone ? (option.parent as Code) : option;
  const condition = value && !isString(value) && !/^(?:true|false)$/.test(keyOf(value)) ? value : undefined;
  return [
    {
      code: option,
      condition,
      isUnderCi: skipsUnderCi(condition, name),
      isFocus: /^(?:only|focus)$/.test(name),
      undo: [removal(whole)],
    },
  ];
}

export function skipsUnderCi(condition: Code | undefined, name: string): boolean {
  return isSoUnderCi(condition, !SKIPS_WHEN_FALSE.test(name));
}

/** The condition, unless it is written so that the test is always skipped. */
export function unlessConstant(condition: Code | undefined, name: string): Code | undefined {
  return condition && isAlwaysSo(condition, !SKIPS_WHEN_FALSE.test(name)) ? undefined : condition;
}
