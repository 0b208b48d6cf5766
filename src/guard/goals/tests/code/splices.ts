import type { Place } from '../../../../core/text-file.ts';
import { clip, collapseSpace } from '../../../../core/words.ts';
import { statementsIn, unwrapped } from './shapes.ts';
import type { Source } from './tree.ts';
import { type Code, type Span, textOf } from './tree.ts';

export interface Splice extends Span {
  text: string;
}

const LONGEST = 120;

type Stretch = Span & { source: Pick<Source, 'file'> };

export function placeOf(code: Code): Place {
  return { file: code.source.file, start: code.start, end: code.end };
}

/** Code as a message shows it. */
export function shown(code: Code): string {
  return `\`${clip(lineOf(code), LONGEST)}\``;
}

/** Takes the code out, with its lines if it has them to itself, or else with its comma. */
export function removal({ start, end, source }: Stretch): Splice {
  const { file } = source;
  const [from, to] = [file.lineStart(file.lineAt(start)), file.lineEnd(file.lineAt(end))];
  const [left, right] = [file.text.slice(from, start), file.text.slice(end, to)];
  if (left.trim() === '' && /^[\s,;]*$/.test(right))
    return { start: from, end: Math.min(to + 1, file.text.length), text: '' };
  const comma = /,\s*$/.exec(left)?.[0];
  if (comma) return { start: start - comma.length, end, text: '' };
  return { start, end: end + (/^[,;]?\s*/.exec(right)?.[0].length ?? 0), text: '' };
}

/** Puts the stretch from `first` to `last` where `target` stands, indented as the target is. */
export function replacement(target: Stretch, first: Code, last = first): Splice {
  const indentAt = ({ source: { file }, start }: Stretch): string =>
    /^[ \t]*/.exec(file.lineText(file.lineAt(start)))?.[0] ?? '';
  const text = first.source.file.text.slice(first.start, last.end);
  return {
    start: target.start,
    end: target.end,
    text: text.replaceAll(`\n${indentAt(first)}`, `\n${indentAt(target)}`),
  };
}

/** Puts the statements of a block in the place of the `if` or `try` around it. */
export function unwrapping(wrapper: Code, block: Code | undefined): Splice[] | undefined {
  const statements = statementsIn(block);
  return statements[0] && [replacement(wrapper, statements[0], statements.at(-1))];
}

/** "`old` is now `new`". Where both are long, their common start is cut so that the difference shows. */
export function shownApart(old: Code, now: Code): string {
  const [was, is] = [lineOf(old), lineOf(now)];
  if (was === is) return `what ${shown(now)} stands for`;
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const isHidden = common > LONGEST - 30 && Math.max(was.length, is.length) > LONGEST;
  const cut = (text: string): string =>
    clip(isHidden ? `${text.slice(0, 30)}…${text.slice(common - 30)}` : text, LONGEST);
  return `\`${cut(was)}\` is now \`${cut(is)}\``;
}

function lineOf(code: Code): string {
  return collapseSpace(textOf(code.type === 'parenthesized_expression' ? unwrapped(code) : code)).replace(
    /;$/,
    '',
  );
}
