import type { TaskEvent, TaskEvents } from './commit.ts';
import type { Goal } from './goal.ts';
import type { Matching } from './matching.ts';

const CARRIED = 0.7;

/** `isKnown` tells whether a spec was there before: the ticks with which a new spec comes are no events. */
export function taskEvents(matching: Matching, isKnown: (spec: string) => boolean): TaskEvents {
  const wasDone = matching.old.filter((old) => old.task?.done && matching.partnerOf(old)?.key !== old.key);
  const doneWords = new Set(wasDone.flatMap((old) => [...old.allWords]));
  // Splitting or merging ticked tasks makes new ones of their words.
  const isCarried = (goal: Goal): boolean => matching.scale.share(goal.words, doneWords) >= CARRIED;
  const isNewlyTicked = (goal: Goal): boolean => {
    const old = matching.partnerOf(goal);
    return old ? !old.task?.done : isKnown(goal.spec) && !isCarried(goal);
  };
  // A heading is done by the boxes under it, which are events themselves.
  const tasks = matching.current.filter((goal) => goal.task && !(goal.name && goal.children.length > 0));
  return {
    ticked: tasks.filter((goal) => goal.task?.done && isNewlyTicked(goal)).map(toEvent),
    reopened: tasks.filter((goal) => !goal.task?.done && matching.partnerOf(goal)?.task?.done).map(toEvent),
  };
}

function toEvent({ spec, id, text }: Goal): TaskEvent {
  return { spec, id, title: text };
}
