import { isTestPath } from '../../core/test-paths.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { guardedKind } from '../compare/guarded-files.ts';
import { isGoalPath } from './specs/paths.ts';
import { isRunnerConfig, mayHoldInlineTests } from './tests/paths.ts';

/** Whether the guard may have something to say about an edit of this file, judging by its name. */
export function mayBeGuarded(path: string, config: GuardConfig): boolean {
  return (
    guardedKind(path, config) !== undefined ||
    isGoalPath(path, config) ||
    isTestPath(path) ||
    mayHoldInlineTests(path) ||
    isRunnerConfig(path)
  );
}
