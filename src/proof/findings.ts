import { groupBy } from '../core/collections.ts';
import { CONFIG_FILE } from '../core/config.ts';
import type { Finding } from '../core/finding.ts';
import { plural, quote, someOf } from '../core/words.ts';
import { locate, shortSubject } from '../engine/findings.ts';
import { placeIn } from '../formats/features/read/model.ts';
import { reopening } from '../formats/features/read/progress.ts';
import type { Subject } from './inventory.ts';
import type { TestRun } from './runners/run.ts';
import type { Trial } from './trial.ts';
import { isRefuted } from './trial.ts';

const FAILURES_SHOWN = 3;
const ASSERTION_LINES = 8;

/** One finding for each cause, however many features share it. Proven features have none. */
export function trialFindings(trials: readonly Trial[]): Finding[] {
  const causeOf = (trial: Trial): string =>
    JSON.stringify([
      trial.list.file.path,
      trial.state,
      culpritsOf(trial).map(({ evidence }) => evidence.key),
    ]);
  const groups = groupBy(
    trials.filter(({ state }) => state !== 'passed'),
    causeOf,
  );
  return [...groups.values()].map(([first, ...others]) => trialFinding(first as Trial, others));
}

/** For a feature that is not proven, and the others that have the same cause. */
export function trialFinding(trial: Trial, others: readonly Trial[] = []): Finding {
  const { state, list } = trial;
  const culprits = culpritsOf(trial);
  const names = namesOf([trial, ...others]);
  const evidence = someOf(culprits.map((each) => quote(each.evidence.label)));
  const details = culprits.flatMap(({ run }) => runDetails(run));
  const orReopen = `or write ${reopening(list.progress)}.`;
  const [message, fix] = {
    failed: [`The tests of ${names} fail: ${evidence}.`, `Mend the code until they pass, ${orReopen}`],
    'timed-out': [
      `The tests of ${names} did not end in time: ${evidence}.`,
      `Mend what keeps them from ending, ${orReopen}`,
    ],
    'no-tests': [`No test of ${names} ran in ${evidence}.`, `Write a test that runs and passes, ${orReopen}`],
    'not-installed': [`The tests of ${names} cannot be run: ${evidence}.`, installAdvice(culprits[0]?.run)],
    'no-runner': [
      `Unproven: ${names}. No runner is known for ${evidence}. A person can set verify.featureRunner in ${CONFIG_FILE}.`,
    ],
    'no-evidence': [
      `Unproven: ${names}. There is no test to run. A person can set verify.testCommand in ${CONFIG_FILE}.`,
    ],
    'not-run': [
      `Unproven: ${names}. The tests have not run here yet; "specgate verify --passing" runs them.`,
    ],
    passed: [''],
  }[state] as [string, string?];
  const rule = isRefuted(trial)
    ? 'guard/false-pass'
    : state === 'not-installed'
      ? 'guard/untested-flip'
      : 'guard/unproven';
  const finding = findingOn(trial, rule, message, fix);
  return rule === 'guard/unproven'
    ? { ...finding, severity: 'info', notChecked: true }
    : { ...finding, details };
}

export function findingOn({ list, feature }: Subject, rule: string, message: string, fix?: string): Finding {
  const { excerpt: _, ...place } = locate(placeIn(list, feature, feature.progress));
  return {
    rule,
    severity: 'error',
    ...place,
    message,
    ...(fix !== undefined && { fix }),
    subject: shortSubject(feature.name),
  };
}

export function namesOf(subjects: readonly Subject[]): string {
  return someOf(subjects.map(({ feature }) => quote(feature.name)));
}

function culpritsOf({ results, state }: Trial): Trial['results'] {
  return results.filter(({ run }) => run.state === state);
}

function installAdvice(run?: TestRun): string {
  return run?.fix ? `Run: ${run.fix}` : 'Install what runs them, so that it is on PATH.';
}

/** The failed tests with their assertions, else whatever the runner said, and the skipped tests. */
export function runDetails({ failures, skipped, detail }: TestRun): string[] {
  const failed = failures.slice(0, FAILURES_SHOWN).flatMap(({ name, file, line, assertion }) => [
    `✗ ${name}${file === undefined ? '' : ` (${[file, line].filter(Boolean).join(':')})`}`,
    ...assertion
      .split('\n')
      .slice(0, ASSERTION_LINES)
      .map((each) => `    ${each}`),
  ]);
  return [
    ...failed,
    ...(failures.length > FAILURES_SHOWN
      ? [`and ${plural(failures.length - FAILURES_SHOWN, 'more failed test')}`]
      : []),
    ...(failures.length === 0 && detail ? detail.split('\n') : []),
    ...(skipped.length > 0 ? [`Skipped: ${someOf(skipped.map(quote))}`] : []),
  ];
}
