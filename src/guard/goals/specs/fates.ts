import { remember } from '../../../core/collections.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { entriesOf } from '../../../syntax/markdown/entries.ts';
import type { Passage } from '../../../syntax/passage.ts';
import type { Gap } from './gaps.ts';
import type { Goal } from './goal.ts';
import type { Matching } from './matching.ts';
import { keyOf, wordsOf } from './wording.ts';

/** What became of an old goal that has no partner. */
export type Fate =
  | { is: 'removed' | 'repeated' | 'replaced' }
  | { is: 'merged'; into: Goal }
  | { is: 'commented out' | 'prose'; passage: Passage };

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const MERGED = 0.6;
const ALIKE_IN_PLACE = 0.25;
const QUOTED = 0.8;

interface NewPassage extends Passage {
  words: Set<string>;
}

export class Fates {
  readonly #matching: Matching;
  readonly #passages = new Map<TextFile, { comments: NewPassage[]; prose: NewPassage[] }>();
  /** The new goals that have words which they lacked, with those words. */
  readonly #grown: { goal: Goal; gained: Set<string> }[];

  constructor(matching: Matching) {
    this.#matching = matching;
    this.#grown = matching.current.flatMap((goal) => {
      const had = matching.partnerOf(goal)?.allWords;
      const gained = new Set([...goal.allWords].filter((word) => !had?.has(word)));
      return gained.size > 0 ? [{ goal, gained }] : [];
    });
  }

  /** `file` is the new version of the goal's file. */
  of(old: Goal, gap: Gap, file: TextFile): Fate {
    const { scale, current } = this.#matching;
    const { comments, prose } = remember(this.#passages, file, () => this.#newPassages(old.file, file));
    const quotes = ({ words }: NewPassage): boolean => scale.share(old.words, words) >= QUOTED;
    const comment = comments.find(quotes);
    if (comment) return { is: 'commented out', passage: comment };
    const into = this.#absorber(old, gap);
    if (into) return { is: 'merged', into };
    const passage = prose.find(quotes);
    if (passage) return { is: 'prose', passage };
    const isTwin = (goal: Goal): boolean =>
      goal.spec === old.spec && goal.key === old.key && goal.parent?.key === old.parent?.key;
    if (current.some((goal) => isTwin(goal) && scale.share(old.allWords, goal.allWords) >= QUOTED))
      return { is: 'repeated' };
    return { is: gap.fresh.length > 0 ? 'replaced' : 'removed' };
  }

  /** The goal that took in an old one's words, or the first of those that it was split into. */
  #absorber(old: Goal, gap: Gap): Goal | undefined {
    const { scale } = this.#matching;
    const peers = this.#grown.filter(({ goal }) => !goal.task === !old.task);
    const holder = peers.find(
      ({ goal, gained }) =>
        scale.share(old.words, goal.allWords) >= MERGED && scale.share(old.words, gained) >= 0.2,
    );
    if (holder) return holder.goal;
    const freshWords = new Set(gap.fresh.flatMap((goal) => [...goal.allWords]));
    if (scale.share(old.words, freshWords) >= MERGED) return gap.fresh[0];
    return gap.fresh.find((goal) => this.#matching.likeness(old, goal) >= ALIKE_IN_PLACE);
  }

  /** The comments and paragraphs of the new file that are no goal, and did not stand so in the old one. */
  #newPassages(oldFile: TextFile, file: TextFile): { comments: NewPassage[]; prose: NewPassage[] } {
    const withWords = (passage: Passage): NewPassage => ({ ...passage, words: wordsOf(passage.text) });
    const comments = [...file.text.matchAll(COMMENT)].map((match) => ({
      start: match.index,
      text: match[0],
    }));
    const proseOf = (text: TextFile, goals: readonly Goal[]): Passage[] => {
      const starts = new Set(goals.filter((goal) => goal.file === text).map((goal) => goal.own.start));
      const entries = entriesOf({ start: 0, text: text.text });
      return entries.filter(({ start }) => !starts.has(text.lineStart(text.lineAt(start))));
    };
    const known = new Set(proseOf(oldFile, this.#matching.old).map(({ text }) => keyOf(text)));
    return {
      comments: comments.filter(({ text }) => !oldFile.text.includes(text)).map(withWords),
      prose: proseOf(file, this.#matching.current)
        .filter(({ text }) => !known.has(keyOf(text)))
        .map(withWords),
    };
  }
}
