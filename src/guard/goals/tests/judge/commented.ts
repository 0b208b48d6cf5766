import { partitionPoint, remember } from '../../../../core/collections.ts';
import { statementOf } from '../code/shapes.ts';
import { replacement, type Splice } from '../code/splices.ts';
import { type Code, findAll, isString, type Span, textOf } from '../code/tree.ts';

interface Comments {
  /** Their words and operators, run together. */
  text: string;
  spans: (Span & { offset: number })[];
}

const read = new WeakMap<Code, Comments>();

function squeezed(text: string): string {
  return text.replace(/[\s/#*'"`;,]/g, '');
}

function commentsIn(root: Code): Comments {
  return remember(read, root, () => {
    // Python has no block comment, and a string serves as one.
    const strings = findAll(root, (code) => isString(code) && code.parent?.type === 'expression_statement');
    const comments: Comments = { text: '', spans: [] };
    for (const { start, end } of [...root.source.comments, ...strings].sort((a, b) => a.start - b.start)) {
      comments.spans.push({ start, end, offset: comments.text.length });
      comments.text += squeezed(root.source.file.text.slice(start, end));
    }
    return comments;
  });
}

function rootOf(code: Code): Code {
  return code.parent ? rootOf(code.parent) : code;
}

/** Where old code now stands in a comment within `scope`, if it did not before. */
export function commentedOut(
  old: Code,
  scope: Code,
  end = Number.POSITIVE_INFINITY,
): { at: Code; undo?: Splice[] } | undefined {
  const whole = squeezed(textOf(old));
  const written = old.parent?.type === 'expression_statement' ? old.parent : statementOf(old);
  const { text, spans } = commentsIn(rootOf(scope));
  const count = (within: string): number => within.split(whole).length;
  if (whole.length < 6 || count(text) <= count(commentsIn(rootOf(old)).text)) return undefined;
  const spanAt = (offset: number) => spans[partitionPoint(spans, (span) => span.offset <= offset) - 1];
  const from = text.indexOf(whole, spans.find((span) => span.start >= scope.start)?.offset ?? text.length);
  const [first, last] = [spanAt(from), spanAt(from + whole.length - 1)];
  if (from < 0 || !first || !last || first.start > end) return undefined;
  const at = { ...scope, start: first.start, end: last.end, firstToken: 0, endToken: 0 };
  const original = [written, old].find((code) => squeezed(textOf(code)) === squeezed(textOf(at)));
  return { at, undo: original && [replacement(at, original)] };
}
