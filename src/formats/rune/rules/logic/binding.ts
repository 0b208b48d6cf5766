import { didYouMean, plural, quote } from '../../../../core/words.ts';
import type { Callable, Parameter } from '../../read/signature/callable.ts';
import type { Argument, Call } from './test-case.ts';
import { tokenize } from './tokens.ts';
import { type Bindings, isKnown, readValue } from './values.ts';

export interface Binding {
  callable: Callable;
  /** The value of every parameter, defaults included. Empty when the arguments do not fit. */
  values: Bindings;
  /** The arguments that the test wrote out. */
  given: ReadonlyMap<string, Argument>;
  /** Why the arguments do not fit. */
  fault?: string;
}

const HAS_KEYWORDS = ['python', 'csharp', 'php', 'ruby', 'any'];

/** The declarations that a name may mean. A neutral spec leaves the naming style to each language. */
export function callablesNamed(name: string, callables: readonly Callable[], language: string): Callable[] {
  const fold = (text = ''): string => (language === 'any' ? text.replaceAll('_', '').toLowerCase() : text);
  return callables.filter(
    (each) =>
      fold(each.name) === fold(name) ||
      each.constructs === name ||
      (name === 'new' && each.name === 'initialize'),
  );
}

/** Matches arguments to the parameters of the first overload that takes them. */
export function bindCall(call: Call, overloads: readonly Callable[], language: string): Binding | undefined {
  const attempts = overloads.flatMap((callable) => [
    bind(call.args, callable, language),
    ...(callable.hasReceiver && mayPassReceiver(call, language)
      ? [bind(call.args.slice(1), callable, language)]
      : []),
  ]);
  return attempts.find((attempt) => !attempt.fault) ?? attempts[0];
}

/** As in `Cart.total(cart)`. Only an extension method's receiver can be a literal. */
function mayPassReceiver({ args: [first], lead }: Call, language: string): boolean {
  if (!first || first.keyword || /(?:\b[a-z]\w*|[)"])\.$/.test(lead)) return false;
  return language === 'csharp' || !isKnown(first.value);
}

function bind(written: readonly Argument[], callable: Callable, language: string): Binding {
  const { parameters } = callable;
  const unbound = (fault?: string): Binding => ({ callable, values: new Map(), given: new Map(), fault });
  if (
    written.some(
      ({ text }) =>
        /^(?:\*{1,2}\w|\.\.\.|…)|\.\.\.$/.test(text) && !(language === 'c' && text.startsWith('*')),
    )
  )
    return unbound();
  const args = withoutFalseKeywords(written, parameters, language);
  const positional = args.filter((arg) => arg.keyword === undefined);
  const slots = parameters.filter(({ kind }) => kind.startsWith('positional'));
  const rest = parameters.find(({ kind }) => kind === 'rest');
  const count = `it passes ${plural(args.length, 'argument')} where ${callable.name} takes ${describeRange(parameters)}`;
  if (positional.length > slots.length && !rest)
    return unbound(
      positional.length <= parameters.length
        ? `it passes ${quote(parameters[slots.length]?.name ?? '')} without its keyword`
        : count,
    );

  // Ruby fills the required parameters first, wherever they stand.
  let spare = positional.length - slots.filter((slot) => !slot.isOptional).length;
  const filled = language === 'ruby' ? slots.filter((slot) => !slot.isOptional || spare-- > 0) : slots;
  const given = new Map<Parameter, Argument>(
    filled.slice(0, positional.length).map((slot, index) => [slot, positional[index] as Argument]),
  );
  for (const arg of args) {
    if (arg.keyword === undefined) continue;
    const parameter = parameters.find(
      ({ name, kind }) => name === arg.keyword && (kind === 'positional' || kind === 'keyword'),
    );
    if (parameter && given.has(parameter)) return unbound(`it passes ${quote(arg.keyword)} twice`);
    if (parameter) given.set(parameter, arg);
    else if (!parameters.some(({ kind }) => kind === 'keywords')) {
      const hint = didYouMean(
        arg.keyword,
        parameters.map(({ name }) => name).filter((name) => name !== arg.keyword),
      );
      return unbound(`${callable.name} takes no keyword ${quote(arg.keyword)}${hint && `.${hint}`}`);
    }
  }
  const missing = parameters.find((parameter) => !parameter.isOptional && !given.has(parameter));
  if (missing) return unbound(missing.name ? `${count}; ${quote(missing.name)} is missing` : count);

  const valueFor = (parameter: Parameter) => {
    if (given.has(parameter)) return given.get(parameter)?.value;
    if (parameter.kind === 'keywords') return undefined;
    const extra = positional.slice(slots.length).map((arg) => arg.value);
    // Java and C# also take one array for all further arguments.
    if (parameter === rest)
      return extra.length === 1 && typeof extra[0] !== 'number' && typeof extra[0] !== 'string'
        ? undefined
        : extra;
    return parameter.fallback === undefined ? null : readValue(tokenize(parameter.fallback));
  };
  return {
    callable,
    values: new Map(parameters.map((parameter) => [parameter.name, valueFor(parameter)])),
    given: new Map([...given].map(([parameter, arg]) => [parameter.name, arg])),
  };
}

/** Where a language has no keyword arguments, or Ruby takes them as one hash, they count by position. */
function withoutFalseKeywords(
  args: readonly Argument[],
  parameters: readonly Parameter[],
  language: string,
): readonly Argument[] {
  const isParameter = (arg: Argument): boolean => parameters.some(({ name }) => name === arg.keyword);
  if (!HAS_KEYWORDS.includes(language))
    return args.map((arg) => (isParameter(arg) ? arg : { ...arg, keyword: undefined }));
  const named = args.filter((arg) => arg.keyword !== undefined);
  if (
    language !== 'ruby' ||
    named.length === 0 ||
    named.some(isParameter) ||
    parameters.some(({ kind }) => kind.startsWith('keyword'))
  )
    return args;
  const text = named.map((arg) => `${arg.keyword}: ${arg.text}`).join(', ');
  return [
    ...args.filter((arg) => arg.keyword === undefined),
    { text, value: new Map(named.map((arg) => [arg.keyword ?? '', arg.value])) },
  ];
}

function describeRange(parameters: readonly Parameter[]): string {
  const least = parameters.filter((parameter) => !parameter.isOptional).length;
  if (parameters.some(({ kind }) => kind === 'rest' || kind === 'keywords')) return `at least ${least}`;
  return least === parameters.length ? `${least}` : `${least} to ${parameters.length}`;
}
