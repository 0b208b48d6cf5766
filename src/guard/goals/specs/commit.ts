import type { Config } from '../../../core/config.ts';
import type { Criterion, Requirement } from '../../../core/requirement.ts';
import type { FileTree } from '../../../snapshot/file-tree.ts';
import type { GoalComparison } from '../goal-edit.ts';

export interface SpecCommit {
  before: FileTree;
  after: FileTree;
  /** Every path that the commit changes. */
  paths: readonly string[];
  /** The parent commit's. Its `ignore` plays no part. */
  config: Config;
  /** Costly. It is asked about the old text, and only where that was reworded and no ticked task cites it. */
  isCitedByTest?: (requirement: Requirement, criterion?: Criterion) => Promise<boolean>;
  /** Whether any test may cite any spec. Without it, a spec that has no ticked task is never parsed. */
  mayTestsCite?: () => Promise<boolean>;
}

export interface TaskEvent {
  spec: string;
  id: string;
  title: string;
}

export interface TaskEvents {
  ticked: TaskEvent[];
  reopened: TaskEvent[];
}

export type SpecComparison = GoalComparison & TaskEvents;
