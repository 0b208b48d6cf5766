import { partitionPoint, remember } from '../../../../core/collections.ts';
import { enclosing, shapeOf, statementOf } from '../code/shapes.ts';
import { replacement, type Splice } from '../code/splices.ts';
import { type Code, findAll, isString, rootOf, type Span, textOf } from '../code/tree.ts';

interface Comments {
  /** Their words and operators, run together. */
  text: string;
  spans: (Span & { offset: number })[];
}

export interface Commented {
  at: Code;
  undo?: Splice[];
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

/** Where old code now stands in a comment within `scope`, if it did not before. */
export function commentedOut(old: Code, scope: Code, end = Number.POSITIVE_INFINITY): Commented | undefined {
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
  const original = [old.end < written.end ? written : old, old].find(
    (code) => squeezed(textOf(code)) === squeezed(textOf(at)),
  );
  return { at, undo: original && [replacement(at, original)] };
}

/** The neighbouring statements that went into comments together with an assertion. */
export function commentedAround(
  old: Code,
  outer: Code | undefined,
  find: (code: Code) => Commented | undefined,
): Commented | undefined {
  const own = find(old);
  if (!own) return undefined;
  const statement = [old, ...enclosing(old, outer)]
    .map(statementOf)
    .findLast((code) => shapeOf(code) !== 'block' && code !== outer && find(code));
  const siblings = statement?.parent?.children ?? [];
  if (!statement) return own;
  const reach = (step: number): Code => {
    let at = siblings.indexOf(statement);
    while (siblings[at + step] && find(siblings[at + step] as Code)) at += step;
    return siblings[at] as Code;
  };
  const run = { ...statement, start: reach(-1).start, end: reach(1).end };
  return find(run) ?? find(statement);
}
