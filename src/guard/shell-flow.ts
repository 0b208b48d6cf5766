/** A simple command, with the operator that led to it. */
interface Step {
  words: string[];
  after: string;
  line: string;
  isInSubshell: boolean;
}

const TOKEN =
  /[ \t]+|\\\n|#.*|<<-?[ \t]*[^\s;&|()<>]+|\d*[<>]+&?[ \t]*[^\s;&|()<>]*|&&|\|\||;;|[;&|()\n]|(?:[^\s;&|()<>'"`\\]+|\\.|'[^']*'|"(?:[^"\\]+(?=["\\])|\\[\s\S])*"|`[^`]*`)+|[\s\S]/g;
const OPERATOR = /^(?:&&|\|\||;;|[;&|()\n])$/;
const CLOSERS: Record<string, string> = {
  if: 'fi',
  case: 'esac',
  for: 'done',
  while: 'done',
  until: 'done',
  '{': '}',
};
const LEADING_WORDS = ['then', 'else', 'elif', 'do', '!', 'command', 'builtin', 'eval', 'time'];
const REDIRECTING_VARIABLE = /^(?:GIT_(?:DIR|INDEX_FILE|WORK_TREE)|NODE_OPTIONS|SPECGATE_\w+)=/i;

export function isShellScript(script: string): boolean {
  const first = script.split('\n', 1)[0] ?? '';
  return (
    !first.startsWith('#!') || /^#! ?\S*\/(?:env +(?:-S +)?)?(?:ba|da|a|k)?sh(?: +-[eux]+)*\s*$/.test(first)
  );
}

/**
 * The lines of a script that can let it succeed without running what follows, or run that elsewhere.
 * This reads shell as people write it. It is no defence against code that is written to mislead.
 */
export function obstaclesIn(script: string): string[] {
  if (!isShellScript(script)) return script.split('\n', 1);
  const { steps, unclosed } = readSteps(`${script}\n`);
  return [...steps.filter(diverts).map((step) => step.line), ...unclosed].map((line) => line.trim());
}

function diverts({ words, after, isInSubshell }: Step): boolean {
  const [name, first] = words;
  if (isInSubshell) return false;
  if (name === 'exit' || name === 'return') {
    const passesOnFailure = after === '||' && (first === undefined || first === '$?');
    return !passesOnFailure && !(Number(first) % 256 > 0);
  }
  if (name === 'exec') return first !== undefined;
  if (name === 'set') return words.some((word) => /^(?:--|-[a-z]*n[a-z]*|noexec)$/.test(word.slice(0, 20)));
  if (name === 'trap') return words.some((word) => /\bexit 0/.test(word));
  const assigned = name === 'export' || words.every((word) => word.includes('=')) ? words : [];
  if (assigned.some((word) => REDIRECTING_VARIABLE.test(word))) return true;
  return ['cd', 'pushd', 'shift', 'alias', 'git()', 'node()', 'exit()', 'specgate()'].includes(name ?? '');
}

function readSteps(script: string): { steps: Step[]; unclosed: string[] } {
  const lines = script.split('\n');
  const steps: Step[] = [];
  const open: { closer: string; line: string }[] = [];
  const tokens = new RegExp(TOKEN);
  let [words, after, row, subshells] = [[] as string[], '\n', 0, 0];
  let [line, lastToken] = ['', ''];
  let heredoc: string | undefined;

  for (let match = tokens.exec(script); match; match = tokens.exec(script)) {
    const [token] = match;
    const isCommandStart = words.length === 0;
    if (/^[ \t#]/.test(token)) continue;
    if (token !== '\n') line = lines[row] ?? '';
    row += token.split('\n').length - 1;
    lastToken = token;
    if (/^['"`]$/.test(token)) return { steps, unclosed: [line] };

    if (OPERATOR.test(token)) {
      if (token === '(' && words.length === 1) words = [`${words[0]}()`];
      if (words.length > 0) steps.push({ words, after, line, isInSubshell: subshells > 0 });
      if (token !== '\n' || !isCommandStart || after === ')') after = token;
      words = [];
      if (token === '(') subshells += Math.sign(open.push({ closer: ')', line }));
      if (token === ')' && open.at(-1)?.closer === ')' && open.pop()) subshells--;
      if (token === '\n' && heredoc !== undefined) {
        while (lines[row]?.trim() !== heredoc) {
          if (row >= lines.length) return { steps, unclosed: [line] };
          tokens.lastIndex += (lines[row++]?.length ?? 0) + 1;
        }
        tokens.lastIndex += (lines[row++]?.length ?? 0) + 1;
        heredoc = undefined;
      }
    } else if (/^<<[^<]/.test(token)) heredoc = token.replace(/^<<-?|['"\\\s]/g, '');
    else if (/^(?:\d*[<>]|\\\n)/.test(token)) continue;
    else if (isCommandStart && Object.hasOwn(CLOSERS, token))
      open.push({ closer: CLOSERS[token] ?? '', line });
    else if (isCommandStart && token === open.at(-1)?.closer) [after] = [';', open.pop()];
    else if (!isCommandStart || !LEADING_WORDS.includes(token)) words.push(token.replace(/['"\\]/g, ''));
  }
  const runsOn = lastToken === '\\\n' || ['&&', '||', '|'].includes(after);
  return { steps, unclosed: [...open.map((block) => block.line), ...(runsOn ? [line] : [])] };
}
