import { nameOf } from '../../core/paths.ts';
import type { Finished } from '../../process/group.ts';
import { assertionIn, endOf, lineIn } from './read/excerpt.ts';
import type { TestResult } from './read/json.ts';
import type { FailedTest, TestRun } from './run.ts';
import { bareRun, type Target } from './runner.ts';

function fullName({ parents = [], name }: TestResult): string {
  return [...parents, name].join(' > ');
}

function failedTest({ path }: Target, result: TestResult): FailedTest {
  const line = result.line ?? lineIn(result.stack ?? result.message, nameOf(path));
  const name = result.name === result.suite ? path : fullName(result);
  return { name, file: path, ...(line && { line }), assertion: assertionIn(result.message) };
}

/** What one file's results come to. */
export function judge(target: Target, results: readonly TestResult[]): TestRun {
  const having = (outcome: TestResult['outcome']): TestResult[] =>
    results.filter((each) => each.outcome === outcome);
  const failures = having('failed').map((result) => failedTest(target, result));
  const passed = having('passed').length;
  const state = failures.length > 0 ? 'failed' : passed > 0 ? 'passed' : 'no-tests';
  return { state, passed, failures, skipped: having('skipped').map(fullName) };
}

/** For a failure that no test explains. */
export function failedExit({ exitCode, output }: Finished): TestRun {
  return bareRun('failed', endOf(output) || `It exited with ${exitCode} and printed nothing.`);
}
