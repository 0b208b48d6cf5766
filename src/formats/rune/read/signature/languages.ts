import type { GrammarName } from '../../../../syntax/grammar.ts';

export interface Language {
  title: string;
  /** Absent for RUNE's neutral form. */
  grammar?: GrammarName;
  aliases: string[];
  /** A declaration in which NAME stands for the function's name. */
  example: string;
  /** How a suggested test spells null, and N times a character. */
  null: string;
  repeat: string;
}

const language = (
  title: string,
  grammar: GrammarName | undefined,
  aliases: string,
  example: string,
  nothing = 'null',
  repeat = '"x".repeat(N)',
): Language => ({
  title,
  grammar,
  aliases: aliases.split(' '),
  example,
  null: nothing,
  repeat,
});

export const LANGUAGES: Record<string, Language> = {
  python: language('Python', 'python', 'py', 'def NAME(value: int) -> int', 'None', "'x' * N"),
  typescript: language('TypeScript', 'typescript', 'ts tsx', 'function NAME(value: number): number'),
  javascript: language('JavaScript', 'javascript', 'js jsx node nodejs', 'function NAME(value)'),
  go: language('Go', 'go', 'golang', 'func NAME(value int) (int, error)', 'nil', 'strings.Repeat("x", N)'),
  rust: language('Rust', 'rust', 'rs', 'fn NAME(value: i32) -> i32', 'None'),
  java: language('Java', 'java', 'jdk', 'public static int NAME(int value)'),
  csharp: language(
    'C#',
    'c-sharp',
    'c# cs c-sharp',
    'public static int NAME(int value)',
    'null',
    "new string('x', N)",
  ),
  c: language('C', 'cpp', 'h', 'int NAME(int value)', 'NULL', '"x" * N'),
  cpp: language('C++', 'cpp', 'c++ cxx cc c/c++', 'int NAME(int value)', 'nullptr', '"x" * N'),
  php: language('PHP', 'php', 'php', 'function NAME(int $value): int', 'null', "str_repeat('x', N)"),
  ruby: language('Ruby', 'ruby', 'rb', 'def NAME(value)', 'nil', "'x' * N"),
  any: language(
    "RUNE's neutral form",
    undefined,
    'agnostic neutral language-agnostic',
    'function NAME(value: int) -> int',
    'null',
    "'x' * N",
  ),
};

/** Finds "Python 3.11", "c++17" and "ts". */
export function languageNamed(written: string): string | undefined {
  const name =
    /^[a-z#+/-]*/
      .exec(written.normalize('NFKC').trim().toLowerCase().replace('.js', 'js'))?.[0]
      .replace(/-$/, '') ?? '';
  return Object.entries(LANGUAGES).find(([id, { aliases }]) => id === name || aliases.includes(name))?.[0];
}

const GUESSES: [RegExp, string[]][] = [
  [/\bdef\s/, ['python', 'ruby']],
  [/\bfunc\s/, ['go']],
  [/\bfn\s/, ['rust']],
  [/\bfunction\b[^$]{0,200}\$/, ['php', 'typescript']],
  [/\bfunction\b/, ['any', 'typescript', 'php']],
  [/=>|\w\??: /, ['typescript', 'any']],
  [/::|\w ?[*&]|\b(?:size_t|unsigned|struct)\b/, ['cpp']],
  [/\(/, ['java', 'csharp', 'cpp', 'typescript']],
];

/** The languages that a signature may be in, likeliest first, so that few grammars are loaded. */
export function guessLanguages(signature: string): string[] {
  return GUESSES.find(([pattern]) => pattern.test(signature))?.[1] ?? [];
}
