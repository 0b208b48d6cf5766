import { printable } from '../../core/escape.ts';
import type { PlannedTest, Step, Value } from '../plan/plan.ts';

/** How one language writes what a plan says. */
export interface Syntax {
  nothing: string;
  boolean?(value: boolean): string;
  number?(value: number): string;
  string(text: string): string;
  list(items: string[]): string;
  record(entries: [key: string, value: string][]): string;
  /** The name of a helper or of a reply's method. */
  member(name: string): string;
  variable?(name: string): string;
  request(reply: string, args: string[]): string;
  /** What ends a statement. */
  end: string;
}

/** JSON's notation is valid in all six languages, once what a compiler would trip on is escaped too. */
export function stringLiteral(text: string, isEscaped = /\ufeff/g): string {
  const literal = printable(JSON.stringify(text.replace(/\p{Cs}/gu, '\ufffd')));
  return literal.replace(isEscaped, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function comments(mark: string, lines: readonly string[]): string[] {
  return lines.map((line) => `${mark} ${printable(line).replaceAll('\ufeff', '')}`);
}

export function indented(indent: string, lines: readonly string[]): string[] {
  return lines.map((line) => line && indent + line);
}

/** The title behind the test's requirement ids. */
export function displayName({ requirements, title }: PlannedTest): string {
  const references = requirements.map(({ reference }) => reference).join(', ');
  return references ? `${references}: ${title}` : title;
}

function expression(value: Value, syntax: Syntax): string {
  const all = (values: Value[]): string[] => values.map((each) => expression(each, syntax));
  switch (value.kind) {
    case 'list':
      return syntax.list(all(value.items));
    case 'record':
      return syntax.record(
        value.entries.map(([key, each]) => [syntax.string(key), expression(each, syntax)]),
      );
    case 'helper':
      return `${syntax.member(value.name)}(${all(value.args).join(', ')})`;
    case 'reply':
      return methodCall(value.reply, value.name, all(value.args), syntax);
    default:
      if (typeof value.value === 'string') return syntax.string(value.value);
      if (typeof value.value === 'number') return (syntax.number ?? String)(value.value);
      return value.value === null ? syntax.nothing : (syntax.boolean ?? String)(value.value);
  }
}

function methodCall(reply: string, name: string, args: string[], syntax: Syntax): string {
  return `${syntax.variable?.(reply) ?? reply}.${syntax.member(name)}(${args.join(', ')})`;
}

/** A test's body, with a blank line before each request but the first. */
export function statements(steps: readonly Step[], syntax: Syntax): string[] {
  const all = (values: Value[]): string[] => values.map((each) => expression(each, syntax));
  return steps.flatMap((step, index) => {
    if (step.kind === 'check') {
      return (
        methodCall(step.reply, step.name, [syntax.string(step.concern), ...all(step.args)], syntax) +
        syntax.end
      );
    }
    const args = [syntax.string(step.method), ...all([step.path, step.headers, step.body])];
    const line = syntax.request(syntax.variable?.(step.reply) ?? step.reply, args) + syntax.end;
    return index === 0 ? line : ['', line];
  });
}

export function keyed(entries: [string, string][]): string {
  return entries.map(([key, value]) => `${key}: ${value}`).join(', ');
}

/** For a language whose integer literals overflow. */
export function sizedNumber(value: number, longSuffix: string): string {
  if (!Number.isInteger(value) || Math.abs(value) < 2 ** 31) return String(value);
  return Number.isSafeInteger(value) ? `${value}${longSuffix}` : value.toExponential();
}
