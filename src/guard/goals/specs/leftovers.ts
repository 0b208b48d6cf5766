import type { TextFile } from '../../../core/text-file.ts';
import { entriesOf } from '../../../syntax/markdown/entries.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import { COMMENT, textOf } from './blocks.ts';
import type { Undo } from './edit.ts';
import { type Goal, isIn } from './goal.ts';
import { strikesIn, withoutStrike } from './marks.ts';
import type { Matching } from './matching.ts';
import { keyOf, MOST, wordsOf } from './wording.ts';

/** The words of a goal, where they are still in the file and no longer read as one. */
export type Leftover =
  { is: 'commented out' | 'struck out'; start: number; undo: Undo } | { is: 'now plain text'; start: number };

/** Looks for old goals in the comments and paragraphs that are new in their file. */
export function leftoversIn(
  file: TextFile,
  olds: readonly Goal[],
  matching: Matching,
): (old: Goal) => Leftover | undefined {
  const oldFile = (olds[0] as Goal).file;
  const withWords = (passage: Passage): Passage & { words: Set<string> } => ({
    ...passage,
    words: wordsOf(passage.text),
  });
  const comments = [...file.text.matchAll(COMMENT)]
    .filter(([text]) => !oldFile.text.includes(text))
    .map((match) => withWords({ start: match.index, text: match[0] }));
  const known = new Set(proseOf(oldFile, olds).map(({ text }) => keyOf(text)));
  const prose = proseOf(file, matching.current)
    .filter(({ text }) => !known.has(keyOf(text)))
    .map(withWords);
  const [wasOutside, outside] = [keyOutsideGoals(oldFile, olds), keyOutsideGoals(file, matching.current)];

  return (old) => {
    const quotes = ({ words }: { words: Set<string> }): boolean =>
      matching.scale.share(old.words, words) >= MOST;
    const comment = comments.find(quotes);
    if (comment) return { is: 'commented out', start: comment.start, undo: uncomment(comment) };
    const passage = prose.find(quotes);
    if (!passage) {
      // A scenario is several paragraphs.
      const isQuoted = outside.includes(old.key) && !wasOutside.includes(old.key);
      return isQuoted ? { is: 'now plain text', start: prose[0]?.start ?? 0 } : undefined;
    }
    const undo = strikesIn(passage, old.words).flatMap(withoutStrike);
    const { start } = passage;
    return undo.length > 0 ? { is: 'struck out', start, undo } : { is: 'now plain text', start };
  };
}

function proseOf(file: TextFile, goals: readonly Goal[]): Passage[] {
  const starts = new Set(goals.filter((goal) => isIn(goal, file)).map((goal) => goal.own.start));
  return entriesOf({ start: 0, text: file.text }).filter(
    ({ start }) => !starts.has(file.lineStart(file.lineAt(start))),
  );
}

function keyOutsideGoals(file: TextFile, goals: readonly Goal[]): string {
  const blocks = goals
    .filter((goal) => isIn(goal, file) && goal.kind !== 'requirement')
    .map(({ own }) => own);
  const between = [{ end: 0 }, ...blocks].map(({ end }, index) =>
    textOf(file, { start: end, end: blocks[index]?.start ?? Infinity }),
  );
  return keyOf(between.join('\n'));
}

function uncomment(comment: Passage): Undo {
  const opener = /^<!--(?:[ \t]*\n| ?)/.exec(comment.text)?.[0] ?? '';
  const closer = /(?:\n[ \t]*| ?)-->$/.exec(comment.text)?.[0] ?? '';
  return [
    { start: comment.start, end: comment.start + opener.length, text: '' },
    { start: endOf(comment) - closer.length, end: endOf(comment), text: '' },
  ];
}
