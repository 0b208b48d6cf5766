import { groupBy } from '../../../core/collections.ts';
import type { Goal } from './goal.ts';
import { isAsked, isInert, strikesOn } from './marks.ts';
import type { Matching } from './matching.ts';
import { MOST } from './wording.ts';

/** A goal that is new or reworded, with the words that it lacked. */
interface Heir {
  goal: Goal;
  gained: Set<string>;
}

/** What a commit adds to the tasks of one spec, or to its requirements and criteria. */
interface Growth {
  spec: string;
  words: Set<string>;
  /** Whether they may say the same as a lost one in any words. */
  isRewrite: boolean;
}

/** Shares of an old goal's words. Specs of one project have many words in common by chance. */
const SOME = 0.25;
const MUCH = 0.6;

/** What a commit adds to the goals. Only that can have taken the place of one that is gone. */
export class Heirs {
  readonly #matching: Matching;
  /** Both by whether they are about tasks: a task never stands for a criterion, nor a criterion for a task. */
  readonly #heirs: Map<boolean, Heir[]>;
  readonly #growth = new Map<boolean, Growth[]>();

  constructor(matching: Matching) {
    const heirs = matching.current.flatMap((goal) => {
      const old = matching.partnerOf(goal);
      const gained = new Set([...goal.allWords].filter((word) => !old?.allWords.has(word)));
      const isChanged = gained.size > 0 || goal.key !== old?.key;
      return isChanged && !isInert(goal) && strikesOn(goal).length === 0 ? [{ goal, gained }] : [];
    });
    this.#matching = matching;
    this.#heirs = groupBy(heirs, ({ goal }) => isTask(goal));
    for (const [kind, ofKind] of this.#heirs) {
      const growth = [...groupBy(ofKind, ({ goal }) => goal.spec)].map(([spec, own]) => ({
        spec,
        words: new Set(own.flatMap(({ gained }) => [...gained])),
        isRewrite: isRewrite(
          own.map(({ goal }) => goal),
          matching,
        ),
      }));
      this.#growth.set(kind, growth);
    }
  }

  /** The goal into which an old one was merged: it has most of its words, and had not all of them before. */
  absorberOf(old: Goal): Goal | undefined {
    return this.#heirs
      .get(isTask(old))
      ?.find(({ goal, gained }) => this.echoes(old, gained) && this.#share(old, goal.allWords) >= MOST)?.goal;
  }

  /** The first of the new goals in an old one's place, if it was split into them. */
  firstPartOf(old: Goal, fresh: readonly Goal[]): Goal | undefined {
    const words = new Set(fresh.flatMap(({ allWords }) => [...allWords]));
    return this.#share(old, words) >= MUCH ? fresh[0] : undefined;
  }

  /** `home` is the old goal's spec after the commit. */
  mayReplace(old: Goal, home: string): boolean {
    return (this.#growth.get(isTask(old)) ?? []).some(({ spec, words, isRewrite }) =>
      spec === home ? isRewrite || this.echoes(old, words) : this.#share(old, words) >= MUCH,
    );
  }

  /** A spec that is gone may be written anew as any other, so there a few words count too. */
  echoesAnywhere(old: Goal): boolean {
    return (this.#growth.get(isTask(old)) ?? []).some(({ words }) => this.echoes(old, words));
  }

  /** Whether new words may be about an old goal. One word in common, such as "add", means nothing. */
  echoes(old: Goal, words: ReadonlySet<string>): boolean {
    const shared = [...old.words].filter((word) => words.has(word));
    return shared.length >= Math.min(2, old.words.size) && this.#share(old, words) >= SOME;
  }

  #share(old: Goal, words: ReadonlySet<string>): number {
    return this.#matching.scale.share(old.words, words);
  }
}

/** A new goal that is still to be met, or several that are new or restated. A remark after a ticked task is neither. */
function isRewrite(goals: readonly Goal[], matching: Matching): boolean {
  const restated = goals.filter((goal) => {
    const old = matching.partnerOf(goal);
    return !old || (goal.task?.done ? !goal.key.includes(old.key) : goal.key !== old.key);
  });
  return restated.length > 1 || matching.unpaired(restated).some(isAsked);
}

function isTask({ kind }: Goal): boolean {
  return kind === 'task';
}
