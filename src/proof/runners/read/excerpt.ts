import { stripVTControlCharacters } from 'node:util';
import { clip } from '../../../core/words.ts';

const NOISE = [
  // Stack frames of JavaScript, Java and .NET, and of Vitest.
  /^\s*at (?:.*:\d+\)?(?: \{)?|\S+\(.*\))$/,
  /^\s*at .*\((?:native|<anonymous>|index \d+|Native Method|Unknown Source)\)(?: \{)?$/,
  /^\s*❯ .*:\d+:\d+$|^\s*(?:\.\.\.|\[\.\.\.\]) ?(?:\d+ (?:more|lines matching).*)?$/,
  // Go's.
  /^goroutine \d+ \[|^created by |^\t.*\.go:\d+(?: \+0x\w+)?$|^[\w./*()-]+\((?:[{0].*|\.\.\.)?\)$/,
  // What Maven and Gradle say after every failure.
  /^\[(?:ERROR|INFO)\] *(?:-*$|-> \[Help|\[Help)/,
  /^\[(?:ERROR|INFO)\] *(?:To see the full|Re-run Maven|For more information|Please refer)/,
  /^\* Try:$|^> Run with --|^(?:\*|>) Get more help at/,
  // What Node and npm say.
  /^Node\.js v\d|^node:internal\//,
  /^npm (?:error|ERR!|notice) (?:Lifecycle|code|path|command|A complete)/,
  /^note: run with `RUST_BACKTRACE|^\s*$/,
];
const WIDEST = 200;
const MOST_READ = 100_000;

export function plainText(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\r\n', '\n');
}

function usefulLines(text: string): string[] {
  return plainText(text)
    .split('\n')
    .map((line) => clip(line.trimEnd(), 2000))
    .filter((line) => !NOISE.some((noise) => noise.test(line)));
}

function joined(lines: readonly string[]): string {
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => clip(line.slice(indent), WIDEST)).join('\n');
}

/** The start of a failure's message, without its stack. */
export function assertionIn(message: string): string {
  const lines = usefulLines(message.slice(0, MOST_READ));
  return joined(lines.slice(0, 12)) + (lines.length > 12 ? '\n…' : '');
}

/** The last lines of a program's output, without stacks. */
export function endOf(output: string): string {
  return joined(usefulLines(output.slice(-MOST_READ)).slice(-20));
}

/** The line of a file that a stack or a message names first. */
export function lineIn(text: string, fileName: string): number | undefined {
  for (const name of [fileName, encodeURI(fileName)]) {
    for (const rest of text.split(`${name}:`).slice(1)) {
      const line = Number.parseInt(rest, 10);
      if (line > 0) return line;
    }
  }
  return undefined;
}
