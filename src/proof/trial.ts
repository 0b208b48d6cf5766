import type { ProofState } from '../core/claim.ts';
import type { Evidence, Provable } from './inventory.ts';
import type { TestRun } from './runners/run.ts';

/** One feature, and what its evidence says about it. */
export interface Trial extends Provable {
  state: TestRun['state'] | 'no-evidence' | 'not-run';
  /** Each piece of evidence that has a result. */
  results: { evidence: Evidence; run: TestRun }[];
}

/** The worst piece of evidence decides, except that a file without tests is outweighed by one whose tests pass. */
const WORST_FIRST = [
  'failed',
  'timed-out',
  'not-installed',
  'no-runner',
  'not-run',
  'passed',
  'no-tests',
] as const;

export function trialOf(subject: Provable, runs: ReadonlyMap<string, TestRun>): Trial {
  const states = subject.evidence.map(({ key }) => runs.get(key)?.state ?? 'not-run');
  const results = subject.evidence.flatMap((evidence) => {
    const run = runs.get(evidence.key);
    return run ? [{ evidence, run }] : [];
  });
  return { ...subject, state: WORST_FIRST.find((state) => states.includes(state)) ?? 'no-evidence', results };
}

/** Whether its tests were started and did not back it. */
export function isRefuted({ state }: Trial): boolean {
  return state === 'failed' || state === 'timed-out' || state === 'no-tests';
}

export function proofStateOf(trial: Trial): ProofState {
  return trial.state === 'passed' ? 'proven' : isRefuted(trial) ? 'failing' : 'unproven';
}

export function skippedIn(trials: readonly Trial[]): string[] {
  return [...new Set(trials.flatMap(({ results }) => results.flatMap(({ run }) => run.skipped)))];
}
