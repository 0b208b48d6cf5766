import { nameOf } from '../../core/paths.ts';
import { readShell } from '../../syntax/shell/commands.ts';
import type { Parsed } from './read/json.ts';

/** How one of a project's scripts starts a runner. */
export interface Invocation {
  env: Record<string, string>;
  words: string[];
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=([^$`]*)$/;

function scriptsOf(manifest: Parsed): Map<string, string> {
  return new Map(Object.entries<unknown>(manifest.scripts ?? {}).map(([name, text]) => [name, String(text)]));
}

/** The text of the scripts that a command names, and of those that they name. */
export function scriptsReached(command: string, manifest: Parsed): string[] {
  const scripts = scriptsOf(manifest);
  const reached = new Set([command]);
  for (const text of reached) {
    if (text !== command && !/\b(?:npm|pnpm|yarn|bun|run-[sp]|concurrently|turbo)\b|--run\b/.test(text))
      continue;
    for (const word of text
      .replace(/\bnpm t\b|\bnpm:/g, (short) => (short === 'npm t' ? 'test' : ''))
      .split(/[\s"';&|()]+/)) {
      const isNamed = (name: string): boolean =>
        name === word || (word.endsWith(':*') && name.startsWith(word.slice(0, -1)));
      for (const [name, script] of scripts) if (isNamed(name)) reached.add(script);
    }
  }
  return [...reached].slice(1);
}

/** The commands of the test scripts that hold one of the words, those of `test` first. */
export function invocationsOf(manifest: Parsed, ...marks: string[]): Invocation[] {
  const others = [...scriptsOf(manifest)].filter(([name]) => /test|e2e/.test(name)).map(([, text]) => text);
  return [...new Set([...scriptsReached('test', manifest), ...others])]
    .flatMap((script) => readShell(script).commands)
    .filter(({ words }) => words.some((word) => marks.includes(nameOf(word).replace(/^_|\.[cm]?js$/g, ''))))
    .map(({ words }) => ({
      words,
      env: Object.fromEntries(
        words.map((word) => ASSIGNMENT.exec(word)?.slice(1)).filter((pair) => pair !== undefined),
      ),
    }));
}

export interface KnownOptions {
  /** Those that take a value. */
  valued: readonly string[];
  switches: RegExp;
}

/** The options that say how tests run. Those that choose files, reporters, coverage or watching are left. */
export function settingsIn(words: readonly string[], { valued, switches }: KnownOptions): string[] {
  return words.flatMap((word, index) => {
    if (valued.includes(word)) return words.slice(index, index + 2);
    return valued.includes(word.split('=')[0] ?? '') || switches.test(word) ? [word] : [];
  });
}
