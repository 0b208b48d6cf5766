import { remember } from '../../../core/collections.ts';
import { folderOf } from '../../../core/paths.ts';

export interface TestResult {
  /** The class or file, as far as the runner tells. */
  suite: string;
  name: string;
  outcome: 'passed' | 'failed' | 'skipped';
  message: string;
  /** The groups that hold the test, outermost first. */
  parents?: string[];
  /** Where it failed, in the test's own file. */
  line?: number;
  /** Read only for the line. */
  stack?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: the shape is each runner's own
export type Parsed = Record<string, any>;

export function jsonLines(text: string): Parsed[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}

export function readJestJson(text: string): TestResult[] {
  return (JSON.parse(text).testResults as Parsed[]).flatMap((file) => {
    const tests: Parsed[] = file.assertionResults;
    if (tests.length === 0)
      return [{ suite: file.name, name: file.name, outcome: 'failed', message: file.message }];
    return tests.map(({ title, ancestorTitles, status, failureMessages }) => ({
      suite: file.name,
      name: title,
      parents: ancestorTitles,
      outcome: status === 'passed' || status === 'failed' ? status : 'skipped',
      message: failureMessages[0] ?? '',
    }));
  });
}

/** What templates/verify/node-reporter.mjs writes. A file that does not load is reported under its own name. */
export function readNodeEvents(text: string): TestResult[] {
  const events = jsonLines(text);
  const log = events.map((event) => event.log ?? '').join('');
  return (events.filter((event) => event.outcome) as TestResult[]).map((result) =>
    result.name === result.suite ? { ...result, outcome: 'failed', message: log } : result,
  );
}

/** Without subtests, what they print goes to their test. With them, a test that has some counts only if it fails by itself. */
export function readGoEvents(text: string, { withSubtests = false } = {}): TestResult[] {
  const outcomes: Record<string, TestResult['outcome']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };
  const printed = new Map<string, string>();
  const outcomesBelow = new Map<string, Set<string>>();
  return jsonLines(text).flatMap(({ Test = '', Action, Output = '' }) => {
    const name: string = withSubtests ? Test : Test.split('/')[0];
    if (!name) return [];
    if (!/^\s*(?:===|---) /.test(Output)) printed.set(name, (printed.get(name) ?? '') + Output);
    const outcome = outcomes[Action];
    if (!outcome || name !== Test) return [];
    remember(outcomesBelow, folderOf(name), () => new Set()).add(outcome);
    const below = outcomesBelow.get(name);
    if (below && (outcome === 'passed' || (below.has('failed') && !printed.get(name)))) return [];
    return [{ suite: /^Test([^_]*)/.exec(name)?.[1] ?? '', name, outcome, message: printed.get(name) ?? '' }];
  });
}
