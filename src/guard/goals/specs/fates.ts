import type { TextFile } from '../../../core/text-file.ts';
import { entriesOf } from '../../../syntax/markdown/entries.ts';
import type { Passage } from '../../../syntax/passage.ts';
import type { Gap } from './gaps.ts';
import type { Goal } from './goal.ts';
import { isAsked } from './marks.ts';
import type { Matching } from './matching.ts';
import { keyOf, wordsOf } from './wording.ts';

/** What became of an old goal that has no partner. */
export type Fate =
  | { is: 'removed' | 'repeated' | 'rewritten' }
  | { is: 'merged'; into: Goal }
  | { is: 'commented out' | 'now plain text'; passage: Passage };

/** One file of a spec, before and after. */
export interface FileVersions {
  olds: readonly Goal[];
  file: TextFile;
  /** For an OpenSpec delta, the key of its whole main spec. */
  mainSpec: string;
}

interface NewPassage extends Passage {
  words: Set<string>;
}

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const SPLIT = 0.6;
const ALIKE_IN_PLACE = 0.25;
const QUOTED = 0.8;
/** Where this many goals, and this share of a file's, are in other words, any of them may stand for a lost one. */
const REWRITE = { goals: 3, share: 0.25 };

export function fatesOf(versions: FileVersions, gaps: readonly Gap[], matching: Matching): Map<Goal, Fate> {
  const { scale } = matching;
  const { comments, prose } = newPassages(versions, matching);
  const isRewrite = isRewritten(versions, matching);
  const fateOf = (old: Goal, { fresh }: Gap): Fate => {
    const quotes = ({ words }: NewPassage): boolean => scale.share(old.words, words) >= QUOTED;
    const comment = comments.find(quotes);
    if (comment) return { is: 'commented out', passage: comment };
    const into = matching.absorberOf(old) ?? successorOf(old, fresh, matching);
    if (into) return { is: 'merged', into };
    const passage = prose.find(quotes);
    if (passage) return { is: 'now plain text', passage };
    if (isRepeated(old, versions, matching)) return { is: 'repeated' };
    return { is: isRewrite || fresh.length > 0 ? 'rewritten' : 'removed' };
  };
  const fates = new Map(gaps.flatMap((gap) => gap.lost.map((old) => [old, fateOf(old, gap)])));
  // What heads other goals asks nothing of its own, and shares their fate if they have but one.
  for (const old of [...fates.keys()].reverse().filter(({ children }) => children.length > 0)) {
    const [first, ...others] = old.children.map((child) => fates.get(child));
    const isShared = first && old.children.some(isAsked) && others.every((fate) => fate?.is === first.is);
    fates.set(old, isShared ? first : { is: 'repeated' });
  }
  return fates;
}

/** Of the new goals in an old one's place, the first that it was split into, or one that is a little like it. */
function successorOf(old: Goal, fresh: readonly Goal[], matching: Matching): Goal | undefined {
  const alike = fresh.find((goal) => matching.likeness(old, goal) >= ALIKE_IN_PLACE);
  const freshWords = (): Set<string> => new Set(fresh.flatMap((goal) => [...goal.allWords]));
  return alike ?? (matching.scale.share(old.words, freshWords()) >= SPLIT ? fresh[0] : undefined);
}

/** Whether the same is still asked: by a twin or, once a delta leaves a requirement alone, by the main spec. */
export function isRepeated(
  old: Goal,
  { mainSpec }: Pick<FileVersions, 'mainSpec'>,
  matching: Matching,
): boolean {
  if (old.key !== '' && !(old.parent && matching.partnerOf(old.parent)) && mainSpec.includes(old.key))
    return true;
  return matching.current.some(
    (goal) =>
      goal.key === old.key &&
      goal.spec === old.spec &&
      (!old.task || goal.parent?.key === old.parent?.key) &&
      matching.scale.share(old.task ? old.allWords : old.words, goal.allWords) >= QUOTED,
  );
}

function isRewritten({ olds, file }: FileVersions, matching: Matching): boolean {
  const goals = matching.current.filter((goal) => goal.file === file);
  const reworded = olds.filter((old) => {
    const goal = matching.partnerOf(old);
    return goal && goal.key !== old.key && matching.scale.share(old.words, goal.words) < QUOTED;
  });
  const count = reworded.length + Math.min(matching.unpaired(olds).length, matching.unpaired(goals).length);
  return count >= REWRITE.goals && count >= Math.min(olds.length, goals.length) * REWRITE.share;
}

/** The comments and paragraphs of the new file that are no goal, and did not stand so in the old one. */
function newPassages(
  { olds, file }: FileVersions,
  { current }: Matching,
): Record<'comments' | 'prose', NewPassage[]> {
  const oldFile = (olds[0] as Goal).file;
  const withWords = (passage: Passage): NewPassage => ({ ...passage, words: wordsOf(passage.text) });
  const comments = [...file.text.matchAll(COMMENT)].map((match) => ({ start: match.index, text: match[0] }));
  const known = new Set(proseOf(oldFile, olds).map(({ text }) => keyOf(text)));
  const prose = proseOf(file, current).filter(({ text }) => !known.has(keyOf(text)));
  return {
    comments: comments.filter(({ text }) => !oldFile.text.includes(text)).map(withWords),
    prose: prose.map(withWords),
  };
}

function proseOf(file: TextFile, goals: readonly Goal[]): Passage[] {
  const starts = new Set(goals.filter((goal) => goal.file === file).map((goal) => goal.own.start));
  return entriesOf({ start: 0, text: file.text }).filter(
    ({ start }) => !starts.has(file.lineStart(file.lineAt(start))),
  );
}
