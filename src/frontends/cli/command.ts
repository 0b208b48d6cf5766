import { parseArgs } from 'node:util';
import { CannotCheck } from '../../core/errors.ts';
import { didYouMean, quote } from '../../core/words.ts';

/** 0 passed, 1 findings block, 2 could not check. */
export type ExitCode = 0 | 1 | 2;

export interface Option {
  description: string;
  /** What the help calls the option's value. An option without one is a switch. */
  value?: string;
  choices?: readonly string[];
  multiple?: true;
}

export type Options = Record<string, Option>;

export type Values<Declared extends Options> = {
  [Name in keyof Declared]?: Declared[Name] extends { choices: readonly (infer Choice)[] }
    ? Declared[Name] extends { multiple: true }
      ? Choice[]
      : Choice
    : Declared[Name] extends { value: string }
      ? Declared[Name] extends { multiple: true }
        ? string[]
        : string
      : boolean;
};

export interface Command<Declared extends Options = Options> {
  /** What follows the command's name, such as `KIND NAME`. A command without it takes no operands. */
  operands?: string;
  details?: string;
  options: Declared;
  examples: readonly string[];
  run(values: Values<Declared>, operands: string[]): Promise<ExitCode>;
}

export function defineCommand<const Declared extends Options>(command: Command<Declared>): Command {
  return command as unknown as Command;
}

export function parseArguments(
  name: string,
  command: Command,
  args: string[],
): { values: Values<Options>; operands: string[] } {
  const options = Object.fromEntries(
    Object.entries(command.options).map(([key, { value, multiple = false }]) => [
      key,
      { type: value ? ('string' as const) : ('boolean' as const), multiple },
    ]),
  );
  // Parsed leniently and judged here, so that a mistake gets a suggestion.
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const faults = tokens.map((token) => token.kind === 'option' && optionFault(token, command.options));
  if (!command.operands && positionals[0] !== undefined)
    faults.push(`Unexpected argument ${quote(positionals[0])}.`);
  const fault = faults.find(Boolean);
  if (fault) throw new CannotCheck(`${fault}\nSee: specgate ${name} --help`);
  return { values: values as Values<Options>, operands: positionals };
}

function optionFault(
  token: { name: string; rawName: string; value?: string },
  options: Options,
): string | undefined {
  const { name, rawName, value } = token;
  const option = Object.hasOwn(options, name) ? options[name] : undefined;
  if (!option) {
    const known = Object.keys(options).map((key) => `--${key}`);
    return `Unknown option ${quote(rawName)}.${didYouMean(rawName, known)}`;
  }
  if (!option.value) return value === undefined ? undefined : `${rawName} takes no value.`;
  if (value === undefined || value.startsWith('--'))
    return `${rawName} needs a value: ${rawName} ${option.value}`;
  if (!option.choices || option.choices.includes(value)) return undefined;
  return `${rawName} is one of ${option.choices.join(', ')}; found ${quote(value)}.${didYouMean(value, option.choices)}`;
}
