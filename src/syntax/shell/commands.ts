export interface ShellCommand {
  /** Without their quotes. Nothing is expanded. */
  words: string[];
  /** The files that it writes to with `>` or `>>`. */
  outputs: { file: string; appends: boolean }[];
  /** The operator that led to it. */
  after: string;
  line: string;
  isInSubshell: boolean;
}

export interface ShellScript {
  commands: ShellCommand[];
  /** The lines that open a block, a quote or a command which is still open at the end. */
  unclosed: string[];
}

const QUOTED = /'[^']*'|"(?:[^"\\]+(?=["\\])|\\[\s\S])*"|`[^`]*`|\\./g;
const WORD = `(?:[^\\s;&|()<>'"\`\\\\]+|${QUOTED.source})+`;
const OPERATOR = /&&|\|\||;;|[;&|()\n]/;
const TOKEN = new RegExp(
  `(?<blank>[ \\t\\r]+|#.*)|(?<operator>${OPERATOR.source})|(?<arrow>\\d?[<>]+[&|]?)[ \\t]*(?<file>${WORD})?|(?<word>${WORD})|\\\\\\n|[^]`,
  'g',
);
const HEREDOC = /(?<!<)<<-? ?['"\\]?([A-Za-z_]\w*)['"]?/;
const CLOSERS = new Map(
  Object.entries({ if: 'fi', case: 'esac', for: 'done', while: 'done', until: 'done', '{': '}' }),
);
const LEADING_WORDS = ['then', 'else', 'elif', 'do', '!', 'command', 'builtin', 'time'];

/** Reads shell as people write it. It is no defence against code that is written to mislead. */
export function readShell(script: string): ShellScript {
  const lines = withoutHeredocs(script.split('\n'));
  const commands: ShellCommand[] = [];
  const open: { closer: string; line: string }[] = [];
  let [words, outputs]: [string[], ShellCommand['outputs']] = [[], []];
  let [after, line, row, subshells, runsOn] = ['\n', '', 0, 0, false];
  const endCommand = (): void => {
    if (words.length + outputs.length > 0) {
      commands.push({ words, outputs, after, line, isInSubshell: subshells > 0 });
    }
    [words, outputs] = [[], []];
  };

  for (const { 0: token, groups = {} } of `${lines.join('\n')}\n`.matchAll(TOKEN)) {
    const { blank, operator, arrow, file = '', word } = groups;
    if (blank) continue;
    if (token !== '\n') line = lines[row] ?? '';
    row += token.split('\n').length - 1;
    runsOn = token === '\\\n';
    const isStart = words.length === 0;

    if (operator) {
      if (operator === '(' && words.length === 1) words = [`${words[0]}()`];
      endCommand();
      // A line may end with && and go on below.
      if (operator !== '\n' || !isStart) after = operator;
      if (operator === '(') {
        open.push({ closer: ')', line });
        subshells++;
      } else if (operator === ')' && open.at(-1)?.closer === ')') {
        open.pop();
        subshells--;
      }
    } else if ((arrow === '<<' && subshells < 2) || /^['"`]$/.test(token)) {
      // Within (( )), << is a shift.
      open.push({ closer: token, line });
      break;
    } else if (arrow && /^\d?>[>|]?$/.test(arrow))
      outputs.push({ file: unquote(file), appends: arrow.endsWith('>>') });
    else if (word && isStart && CLOSERS.has(word)) open.push({ closer: CLOSERS.get(word) ?? '', line });
    else if (word && isStart && word === open.at(-1)?.closer) {
      open.pop();
      after = ';';
    } else if (word && !(isStart && LEADING_WORDS.includes(word))) words.push(unquote(word));
  }
  endCommand();
  const dangling = runsOn || ['&&', '||', '|'].includes(after) ? [line] : [];
  return { commands, unclosed: [...open.map((block) => block.line), ...dangling] };
}

function unquote(word: string): string {
  return word.replace(QUOTED, (part) => (part[0] === '\\' ? part.slice(1) : part.slice(1, -1)));
}

/** Takes out each here-document that is closed, since its text is no code. */
function withoutHeredocs(lines: string[]): string[] {
  const lastRows = new Map(lines.map((line, row) => [line.trim(), row]));
  let end: string | undefined;
  return lines.map((line, row) => {
    if (end !== undefined) {
      if (line.trim() === end) end = undefined;
      return '';
    }
    const name = line.trimStart().startsWith('#') ? undefined : HEREDOC.exec(line)?.[1];
    if (name === undefined || (lastRows.get(name) ?? 0) <= row) return line;
    end = name;
    return line.replace(HEREDOC, '');
  });
}
