import { Baseline, leavesUnjudged } from '../../config/baseline.ts';
import { CannotCheck } from '../../core/errors.ts';
import { jsonText, printable } from '../../core/escape.ts';
import { toReport } from '../../core/finding.ts';
import { Checker, verdictsOf } from '../../engine/checker.ts';
import { loadSettings } from '../../engine/settings.ts';
import { openWorkspace, requireRepository } from '../../engine/workspace.ts';
import { featuresLocator } from '../../formats/features/discover.ts';
import { withGuardFindings } from '../../guard/judge/findings.ts';
import { claimOf } from '../../proof/claims.ts';
import { contentStamp } from '../../proof/disk-stamp.ts';
import { findFeature } from '../../proof/find-feature.ts';
import { runDetails, trialFindings } from '../../proof/findings.ts';
import { inventoryOf, passingIn, readLists } from '../../proof/inventory.ts';
import { prove } from '../../proof/prove.ts';
import type { TestRun } from '../../proof/runners/run.ts';
import type { Trial } from '../../proof/trial.ts';
import { isRefuted } from '../../proof/trial.ts';
import type { ClaimRow } from '../../report/claims.ts';
import { claimsSummary, claimsTable } from '../../report/claims.ts';
import { githubReport } from '../../report/github.ts';
import { claimsJunit } from '../../report/junit.ts';
import { findingText } from '../../report/text.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { recordResult } from '../../state/verified.ts';
import { paintFor, print, tell } from '../../terminal/output.ts';
import { showRunning } from '../../terminal/progress.ts';
import type { ExitCode } from './command.ts';

interface Request {
  /** Features by name. */
  names: readonly string[];
  /** Also every feature that is marked as done. */
  passing: boolean;
  format?: 'text' | 'json' | 'junit' | 'github';
}

/** `verify --feature` and `verify --passing`. They always run the tests, whatever is remembered. */
export async function verifyClaims(
  { names, passing, format = 'text' }: Request,
  signal: AbortSignal,
): Promise<ExitCode> {
  const workspace = await openWorkspace(process.cwd());
  const repository = requireRepository(workspace, passing ? 'verify --passing' : 'verify --feature');
  const files = await workingTree(workspace);
  const inventory = inventoryOf(files, (await loadSettings(files, workspace.cache)).config);
  const lists = await readLists(inventory);
  if (passing)
    await requireReadable(
      new Checker(files, workspace.cache, { config: inventory.config, baseline: new Baseline([]) }),
    );
  const wanted = [...names.map((name) => findFeature(lists, name)), ...(passing ? passingIn(lists) : [])];
  const subjects = [...new Map(wanted.map((each) => [each.feature, each])).values()];

  // Taken first, so that an edit during the run puts the result out of date.
  const stamp = passing ? undefined : await contentStamp(repository, inventory.config);
  const trials = await prove(subjects, inventory, { repository, signal, onRun: showRunning });
  const findings = trialFindings(trials);
  const hasVerdict = ({ state }: Trial): boolean => ['passed', 'failed', 'timed-out'].includes(state);
  for (const { list, feature, state } of trials.filter(hasVerdict)) {
    if (stamp)
      recordResult(
        repository,
        { name: feature.name, list: list.file.path, passed: state === 'passed' },
        stamp,
      );
  }
  const exitCode = passing
    ? passingExit(trials)
    : trials.some((each) => hasVerdict(each) && isRefuted(each))
      ? 1
      : trials.every(hasVerdict)
        ? 0
        : 2;
  const rows = trials.map(rowOf);
  const summary = claimsSummary(rows);
  if (format === 'json')
    print(
      jsonText({
        version: 1,
        ok: exitCode === 0,
        ...(rows.length === 1 && !passing && rows[0]),
        features: rows,
      }),
    );
  else if (format === 'junit') print(claimsJunit(rows));
  else if (format === 'github') print(githubReport(toReport(withGuardFindings([], findings)), summary));
  else if (passing) print(claimsTable(rows, findings, paintFor(process.stdout)));
  else {
    for (const trial of trials.filter(hasVerdict)) print(featureLines(trial).map(printable).join('\n'));
    for (const finding of trialFindings(trials.filter((each) => !hasVerdict(each))))
      tell(findingText(finding, paintFor(process.stderr)));
  }
  return exitCode;
}

/** The claims of a list that cannot be read would be left out in silence. */
async function requireReadable(checker: Checker): Promise<void> {
  const verdicts = verdictsOf(await checker.checkAll(checker.discover([featuresLocator])));
  const fault = verdicts.flatMap(({ findings }) => findings).find(leavesUnjudged);
  if (fault) throw new CannotCheck(`${fault.file}:${fault.line}: ${fault.message}`);
  if (verdicts.length === 0) throw new CannotCheck('Found no feature list, so there is no claim to verify.');
}

/** Exit 0 must mean that something was tested, unless nothing is claimed yet. */
function passingExit(trials: readonly Trial[]): ExitCode {
  if (trials.some(isRefuted)) return 1;
  const has = (wanted: Trial['state']): boolean => trials.some(({ state }) => state === wanted);
  return has('not-installed') || (trials.length > 0 && !has('passed')) ? 2 : 0;
}

function rowOf(trial: Trial): ClaimRow {
  const tests = trial.results.map(({ evidence, run }) => ({
    path: evidence.label,
    passed: run.state === 'passed',
    state: run.state,
    count: run.passed,
    failures: run.failures,
    skipped: run.skipped,
    ...(run.state !== 'passed' && { detail: runDetails(run).join('\n') }),
  }));
  return {
    ...claimOf(trial),
    passes: trial.feature.passes,
    testsPass: trial.state === 'passed',
    tests,
  };
}

function featureLines({ list, feature, state, results }: Trial): string[] {
  const testsPass = state === 'passed';
  const { key } = list.progress;
  const wanted =
    list.progress.notDone === 'false' ? String(testsPass) : testsPass ? 'done' : list.progress.notDone;
  const conclusion = feature.passes === testsPass ? 'which is true to the result' : `but should be ${wanted}`;
  const label = ({ state }: TestRun): string =>
    state === 'passed' ? 'PASS' : state === 'no-tests' ? 'NO TEST' : 'FAIL';
  return [
    ...results.flatMap(({ evidence, run }) => [
      `${label(run)} ${evidence.label}`,
      ...runDetails(run).map((line) => `  ${line}`),
    ]),
    `${feature.name}: its tests ${testsPass ? 'pass' : 'fail'}; "${key}" is ${JSON.stringify(feature.progress?.value ?? false)}, ${conclusion}.`,
  ];
}
