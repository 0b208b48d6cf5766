import type { Progress } from './finding.ts';
import type { Place } from './text-file.ts';

/** One acceptance criterion or scenario. */
export interface Criterion extends Place {
  /** As tasks and tests cite it, such as `2.1`. */
  id: string;
  text: string;
  /** Withdrawn, or a bug's present behaviour: it can be cited, and demands nothing. */
  isInert?: true;
}

/** A requirement in the one shape that tracing and the report page read, whatever its format. */
export interface Requirement extends Place {
  /** Unique within its file: `2`, `FR-001`, or the name where the format has no ids. */
  id: string;
  title: string;
  /** The user story or statement, without the criteria. */
  text: string;
  criteria: Criterion[];
  /** Withdrawn, and kept only so that later numbers hold. */
  isInert?: true;
}

/** A task's citation of a requirement or criterion. */
export interface TaskLink extends Place {
  requirement: Requirement;
  criterion?: Criterion;
}

export interface Task extends Place {
  id: string;
  title: string;
  done: boolean;
  isOptional?: true;
  /** Only the links that lead somewhere. */
  links: TaskLink[];
}

export function taskProgress(tasks: readonly { done: boolean }[]): Progress {
  if (tasks.length === 0) return {};
  return { tasks: { done: tasks.filter((task) => task.done).length, total: tasks.length } };
}
