import { groupBy } from '../../../core/collections.ts';
import type { Criterion, Requirement, Task } from '../../../core/requirement.ts';
import type { Place, TextFile } from '../../../core/text-file.ts';
import { quote } from '../../../core/words.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { blockAt, isHeading, type Lines, textOf } from './blocks.ts';
import { nameOfTask } from './task-line.ts';
import { keyOf, wordsOf } from './wording.ts';

/** A task, requirement or criterion, in the one shape that is compared. */
export interface Goal extends Place {
  kind: 'task' | 'requirement' | 'criterion';
  spec: string;
  id: string;
  /** A task's title, or what a requirement or criterion states. */
  text: string;
  /** With the goals that are nested in it. */
  block: Lines;
  /** Up to the first goal that is nested in it. */
  own: Lines;
  parent?: Goal;
  children: Goal[];
  key: string;
  /** The key of its heading, where it has one. */
  name: string;
  words: Set<string>;
  /** With the words of its notes and sub-bullets. */
  allWords: Set<string>;
  task?: Task;
  requirement?: Requirement;
  criterion?: Criterion;
}

type Source = Pick<Goal, 'kind' | 'id' | 'text' | 'task' | 'requirement' | 'criterion'> & { place: Place };

/** File by file, in the order in which they stand. */
export function goalsOf(spec: string, requirements: readonly Requirement[], tasks: readonly Task[]): Goal[] {
  const sources = [...requirements.flatMap(sourcesOfRequirement), ...tasks.flatMap(sourcesOfTask)];
  return [...groupBy(sources, ({ place }) => place.file.path).values()].flatMap((inFile) => {
    const goals: Goal[] = [];
    inFile.sort((left, right) => left.place.start - right.place.start);
    for (const [index, source] of inFile.entries()) {
      const goal = toGoal(spec, source, inFile[index + 1]?.place);
      goal.parent = goals.at(-1);
      while (goal.parent && !holds(goal.parent, goal)) goal.parent = goal.parent.parent;
      goal.parent?.children.push(goal);
      goals.push(goal);
    }
    return goals;
  });
}

/** Task 2.1 is part of task 2, even where it is not indented. */
function holds(outer: Goal, goal: Goal): boolean {
  return goal.start < outer.block.end || (goal.kind === 'task' && goal.id.startsWith(`${outer.id}.`));
}

function sourcesOfRequirement(requirement: Requirement): Source[] {
  const { id, title, text, criteria } = requirement;
  return [
    { kind: 'requirement', id, text: `${title} ${text}`.trim(), place: requirement, requirement },
    ...criteria.map(
      (criterion): Source => ({ kind: 'criterion', ...criterion, place: criterion, requirement, criterion }),
    ),
  ];
}

/** An item that has links and no box never says whether it is done, so it is left out. */
function sourcesOfTask(task: Task): Source[] {
  const text = textOf(task.file, blockAt(task));
  const name = nameOfTask(text);
  if (!name && !isHeading(text)) return [];
  return [{ kind: 'task', id: name?.id ?? task.id, text: name?.title ?? task.title, place: task, task }];
}

function toGoal(spec: string, { place, ...source }: Source, next: Place | undefined): Goal {
  const { file, start, end } = place;
  const block = blockAt(place);
  const nextLine = next ? file.lineStart(file.lineAt(next.start)) : Infinity;
  const own = { start: block.start, end: nextLine > block.start ? Math.min(block.end, nextLine) : block.end };
  const firstLine = file.lineText(file.lineAt(start));
  return {
    ...source,
    spec,
    file,
    start,
    end,
    block,
    own,
    children: [],
    key: keyOf(source.text),
    name: isHeading(firstLine) ? keyOf(firstLine) : '',
    words: wordsOf(source.text),
    allWords: wordsOf(textOf(file, own)),
  };
}

/** By path, since a goal may have been loaded from an earlier copy of the same text. */
export function isIn(goal: Goal | undefined, file: TextFile | undefined): boolean {
  return goal !== undefined && goal.file.path === file?.path;
}

/** Such as `task 2.1 "Add the timer"`. OpenSpec's ids are names, which need no text beside them. */
export function labelOf({ kind, id, text, requirement }: Goal): string {
  if (/[\s/]/.test(id) || id === requirement?.title) return `${kind} ${quote(id)}`;
  const title = (kind === 'requirement' && requirement?.title) || text;
  return `${kind} ${id} ${quote(plainText(title))}`;
}
