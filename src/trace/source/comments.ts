import type { TextFile } from '../../core/text-file.ts';

/** A block comment, a docstring, or line comments that follow each other. */
export interface Comment {
  /** Of its first line, from 0. */
  index: number;
  column: number;
  /** It stands in the code that it is about: at the end of a line, or as a docstring. */
  isInside: boolean;
  /** Without comment marks. */
  lines: string[];
}

const QUOTED = /"(?:\\.|[^"\\\n]){0,4000}"|'(?:\\.|[^'\\\n]){0,4000}'/.source;
const TRIPLE_QUOTED = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)/.source;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source;
const TEMPLATE = /`[\s\S]*?(?:(?<!(?<!\\)\\)`|$)/.source;
/** A quote or `/*` in a regular expression opens nothing. */
const REGEXP = /(?<=(?:[(,=:[!&|]|=>|return) ?)\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n]){1,500}\//
  .source;

function tokensOf(path: string): RegExp {
  const either = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'g');
  if (/\.(?:py|rb|exs)$/.test(path)) return either('#.*', TRIPLE_QUOTED, QUOTED);
  if (/\.[cm]?[jt]sx?$/.test(path)) return either(SLASH_COMMENT, REGEXP, TEMPLATE, QUOTED);
  if (path.endsWith('.go')) return either(SLASH_COMMENT, '`[^`]*`', QUOTED);
  if (path.endsWith('.php')) return either(SLASH_COMMENT, '#(?!\\[).*', QUOTED);
  return either(SLASH_COMMENT, TRIPLE_QUOTED, QUOTED);
}

const MARKS = /^\s*(?:\/\/+!?|\/?\*+(?= |$)|\/\*+|#+|"""|''')? ?|(?:\*\/|"""|''')$/g;
const LONGEST_LINE = 4000;

/**
 * Parts what people wrote about the code from the code, so that an id in a test's data is no citation.
 * `code` has the file's lines without comments, and without the later lines of a string.
 */
export function splitSource({ path, text }: TextFile): { comments: Comment[]; code: string[] } {
  const comments: Comment[] = [];
  let [index, counted, lineStart] = [0, 0, 0];
  let wasLineComment = false;
  const code = text.replace(tokensOf(path), (token: string, offset: number) => {
    for (; counted < offset; counted++)
      if (text[counted] === '\n') [index, lineStart] = [index + 1, counted + 1];
    const column = offset - lineStart;
    const opensLine = column < LONGEST_LINE && text.slice(lineStart, offset).trim() === '';
    const lines = token.split('\n');
    const breaks = '\n'.repeat(lines.length - 1);
    const isArgument = (): boolean => /[(,=[+]\s*$/.test(text.slice(Math.max(0, offset - 80), offset));
    const isDocstring = path.endsWith('.py') && /^(?:"""|''')/.test(token) && opensLine && !isArgument();
    if (!isDocstring && !/^(?:#|\/[/*])/.test(token)) return lines[0] + breaks;

    const words = lines.map((line) => line.slice(0, LONGEST_LINE).trim().replace(MARKS, '').trim());
    const isLineComment = opensLine && /^(?:#|\/\/)/.test(token);
    const last = comments.at(-1);
    const continues = last?.column === column && last.index + last.lines.length === index;
    if (continues && isLineComment && wasLineComment) last.lines.push(...words);
    else comments.push({ index, column, isInside: isDocstring || !opensLine, lines: words });
    wasLineComment = isLineComment;
    return breaks;
  });
  return { comments, code: code.split('\n').map((line) => line.slice(0, LONGEST_LINE).trimEnd()) };
}
