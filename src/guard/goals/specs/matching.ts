import { groupBy } from '../../../core/collections.ts';
import type { Goal } from './goal.ts';
import { keyOf, Scale } from './wording.ts';

const REWORDED = 0.5;
/** Goals of different specs are often alike by chance. */
const REWORDED_AND_MOVED = 0.7;

const inSpec = ({ spec, kind, key }: Goal): string => key && `${spec}\n${kind}\n${key}`;
const inParent = (goal: Goal): string => goal.key && `${inSpec(goal)}\n${goal.parent?.key}`;

/** Ways to know a goal again, surest first. An empty key matches nothing. */
const IDENTITIES: ((goal: Goal) => string)[] = [
  (goal) => `${inParent(goal)}\n${[...goal.allWords].join(' ')}`,
  inParent,
  inSpec,
  ({ spec, name, parent }) => name && `${spec}\n${parent?.name}\n${name}`,
  ({ spec, task, text }) => (task ? leadOf(spec, text) : ''),
  ({ kind, key }) => key && `${kind}\n${key}`,
];

/** A task's first sentence often stays when a report of the work takes the place of the rest. */
function leadOf(spec: string, text: string): string {
  const lead = keyOf(text.split(/\. | [—–] /, 1)[0] ?? '');
  return lead.split(' ').length < 3 ? '' : `${spec}\n${lead}`;
}

/** Pairs each old goal with what it has become, whatever its number, place or spec. */
export class Matching {
  readonly scale: Scale;
  readonly old: readonly Goal[];
  readonly current: readonly Goal[];
  readonly #partners = new Map<Goal, Goal>();

  constructor(old: readonly Goal[], current: readonly Goal[]) {
    this.old = old;
    this.current = current;
    this.scale = new Scale([...old, ...current].map((goal) => goal.allWords));
    for (const identity of IDENTITIES) this.#pairEqual(identity);
  }

  /** The new goal of an old one, or the old goal of a new one. */
  partnerOf(goal: Goal): Goal | undefined {
    return this.#partners.get(goal);
  }

  unpaired(goals: readonly Goal[]): Goal[] {
    return goals.filter((goal) => !this.#partners.has(goal));
  }

  /** Compares every unpaired old goal with every unpaired new one, and pairs the most alike first. */
  pairReworded(): void {
    const fresh = this.unpaired(this.current);
    const candidates = this.unpaired(this.old).flatMap((old) =>
      fresh.flatMap((goal) => {
        if ((old.kind === 'task') !== (goal.kind === 'task')) return [];
        const likeness = this.#likeness(old, goal);
        return likeness >= (old.spec === goal.spec ? REWORDED : REWORDED_AND_MOVED)
          ? [{ old, goal, likeness }]
          : [];
      }),
    );
    for (const { old, goal } of candidates.sort((left, right) => right.likeness - left.likeness)) {
      this.#pair(old, goal);
    }
    // A heading such as "Requirement 2" is known only by what stands under it.
    for (const old of this.unpaired(this.old).reverse()) {
      for (const child of old.children) this.#pair(old, this.partnerOf(child)?.parent);
    }
  }

  #likeness(old: Goal, goal: Goal): number {
    return Math.max(
      this.scale.likeness(old.words, goal.words),
      this.scale.likeness(old.allWords, goal.allWords),
    );
  }

  #pairEqual(identity: (goal: Goal) => string): void {
    const fresh = groupBy(this.unpaired(this.current), identity);
    for (const [key, olds] of groupBy(this.unpaired(this.old), identity)) {
      const goals = (key && fresh.get(key)) || [];
      // Of several equal goals, only the numbers can tell which one is gone.
      if (goals.length !== olds.length) {
        const byId = new Map(goals.map((goal) => [goal.id, goal]));
        for (const old of olds) this.#pair(old, byId.get(old.id));
      }
      const rest = this.unpaired(goals);
      for (const [index, old] of this.unpaired(olds).entries()) this.#pair(old, rest[index]);
    }
  }

  #pair(old: Goal, goal: Goal | undefined): void {
    if (goal && !this.#partners.has(old) && !this.#partners.has(goal))
      this.#partners.set(old, goal).set(goal, old);
  }
}
