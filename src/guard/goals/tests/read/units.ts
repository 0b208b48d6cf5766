import { remember } from '../../../../core/collections.ts';
import { chainOf, dottedName } from '../code/chain.ts';
import { isCallback, shapeOf } from '../code/shapes.ts';
import type { Link, Source } from '../code/tree.ts';
import { type Code, contentOf, fieldOf, isString, keyOf, textOf, walk } from '../code/tree.ts';
import { valuesOf } from '../code/values.ts';
import type { Language } from '../languages/language.ts';

/** A test, or what holds tests, or a function beside them. The file itself is a suite. */
export interface Unit {
  kind: 'test' | 'suite' | 'helper';
  name: string;
  /** Its declaration, and where the name stands in it. */
  code: Code;
  label: Code;
  body: Code | undefined;
  /** Decorators, annotations and attributes. */
  marks: Code[];
  parent: Unit | undefined;
  children: Unit[];
  language: Language;
  /** Set on a test whose body was not parsed, since the commit leaves it as it was. */
  isFolded?: boolean;
}

type Declared = Pick<Unit, 'kind' | 'name' | 'label' | 'body' | 'marks'>;

const CLASSES = ['class_definition', 'class_declaration', 'class', 'mod_item'];

/** Every unit of a file, the file first. */
export function readUnits(root: Code, language: Language): Unit[] {
  const units: Unit[] = [];
  const add = (code: Code, declared: Declared, parent?: Unit): void => {
    const unit: Unit = { ...declared, code, parent, children: [], language };
    units.push(unit);
    parent?.children.push(unit);
    if (!unit.body) return;
    walk(unit.body, (inner) => {
      const found = declaredByCall(inner, unit) ?? declaredByName(inner, unit);
      if (found) add(inner, found, unit);
      return !found;
    });
  };
  add(root, { kind: 'suite', name: root.source.file.path, label: root, body: root, marks: [] });
  return units;
}

const aliases = new WeakMap<Source, Set<string | undefined>>();

/** `adminTest.skip` is `test.skip` after `const adminTest = test.extend(…)`. */
function unaliased(name: string, source: Source, { testAliases = [] }: Language): string {
  const find = () =>
    new Set(
      testAliases.flatMap((pattern) => Array.from(source.file.text.matchAll(pattern), ([, alias]) => alias)),
    );
  const [first, ...rest] = name.split('.');
  return remember(aliases, source, find).has(first) ? ['test', ...rest].join('.') : name;
}

function declaredByCall(code: Code, parent: Unit): Declared | undefined {
  const { testCall, suiteCall } = parent.language;
  if (!testCall || shapeOf(code) !== 'call' || code.field === 'function') return undefined;
  const links = chainOf(code);
  const name = unaliased(dottedName(links), code.source, parent.language);
  const [title, ...rest] = links.at(-1)?.args ?? [];
  const kindOf = (called: string) =>
    suiteCall?.test(called) ? 'suite' : testCall.test(called) ? 'test' : undefined;
  // `describeOrSkip` may be a name for `describe`.
  const [alias] = links.length === 1 && rest.some(isCallback) ? valuesOf((links[0] as Link).label) : [];
  const kind = kindOf(name) ?? (alias && kindOf(dottedName(chainOf(alias.code))));
  if (!kind || !title) return undefined;
  // A body may be wrapped, as in `fakeAsync(() => {})`.
  const callback = [title, ...rest].findLast(isCallback);
  const wrapped = rest.findLast((arg) => shapeOf(arg) === 'call' || arg.type === 'identifier');
  const isPlaceholder = isString(title) && rest.length === 0 && /(?:^|\.)(?:x?it|todo)$/.test(name);
  if (!callback && !(wrapped && isString(title)) && !isPlaceholder) return undefined;
  const body = callback ? (fieldOf(callback, 'body') ?? callback) : wrapped;
  if (title === callback) return { kind, name: keyOf(body), label: code, body, marks: [] };
  const written = isString(title) ? contentOf(title).replace(/\\(?=['"])/g, '') : textOf(title);
  // `t.Run(tt.name, ...)` is better known by the test around it.
  return {
    kind,
    name: parent.kind === 'test' && !isString(title) ? `${parent.name}/*` : written,
    label: title,
    body,
    marks: [],
  };
}

function declaredByName(code: Code, parent: Unit): Declared | undefined {
  const isClass = CLASSES.includes(code.type);
  if (!isClass && (shapeOf(code) !== 'function' || parent.kind !== 'suite')) return undefined;
  const label = fieldOf(code, 'name') ?? (code.field === 'value' ? code.parent?.children[0] : undefined);
  if (!label || (parent.kind !== 'suite' && isClass)) return undefined;
  const [name, marks, body] = [textOf(label), marksOn(code), fieldOf(code, 'body')];
  if (isClass) return { kind: 'suite', name, label, body, marks };
  const { testName, testMark, collectedClass } = parent.language;
  const heading = `${parent.name} ${keyOf(fieldOf(parent.code, 'superclasses'))}`;
  const isTest = testName
    ? testName.test(name) &&
      (!parent.parent || !collectedClass || collectedClass.test(heading)) &&
      !marks.some((mark) => /(?:^|\.)fixture$/.test(dottedName(chainOf(mark))))
    : marks.some((mark) => testMark?.test(dottedName(chainOf(mark))));
  return { kind: isTest ? 'test' : 'helper', name, label, body, marks };
}

function marksOn(code: Code): Code[] {
  const siblings = code.parent?.children ?? [];
  const above: Code[] = [];
  for (
    let at = siblings.indexOf(code) - 1;
    /^(?:decorator|attribute_item)$/.test(siblings[at]?.type ?? '');
    at--
  )
    above.unshift(siblings[at] as Code);
  const within = code.children.filter(({ type }) => type === 'modifiers' || type === 'attribute_list');
  return [...above, ...within.flatMap((list) => list.children)];
}

/** The unit, then each that holds it. */
export function lineageOf(unit: Unit | undefined): Unit[] {
  return unit ? [unit, ...lineageOf(unit.parent)] : [];
}

/** The tests in a unit, without their subtests. */
export function testsIn(unit: Unit): Unit[] {
  return unit.kind === 'test' ? [unit] : unit.children.flatMap(testsIn);
}

export function pathOf(unit: Unit): string {
  return unit.code.source.file.path;
}

/** Visits the code of a unit, without that of the units in it. */
export function walkOwn(unit: Unit, visit: (code: Code) => unknown): void {
  const inner = new Set(unit.children.map((child) => child.code));
  if (unit.body) walk(unit.body, inner.size === 0 ? visit : (code) => !inner.has(code) && visit(code));
}

/** Its code, from its first mark on. */
export function withMarks({ code, marks }: Unit): Code {
  return { ...code, start: Math.min(code.start, marks[0]?.start ?? code.start) };
}
