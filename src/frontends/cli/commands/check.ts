import { CannotCheck } from '../../../core/errors.ts';
import { toReport, type Verdict } from '../../../core/finding.ts';
import { type Checker, verdictsOf } from '../../../engine/checker.ts';
import { openWorkspace, type Workspace } from '../../../engine/workspace.ts';
import { tell } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';
import { deliverReport, REPORT_FORMATS } from '../reporters.ts';
import { checkTargets, matchTarget } from '../targets.ts';

interface Checked {
  workspace: Workspace;
  checker: Checker;
  verdicts: Verdict[];
}

async function checkWorkingTree(targets: string[], useCache: boolean): Promise<Checked> {
  const { workspace, checker, outcomes } = await checkTargets(targets, { useCache });
  if (outcomes.length === 0) tell('Found no specs. To start a feature list, run: specgate new features');
  return { workspace, checker, verdicts: verdictsOf(outcomes) };
}

/** The staged commit or, given a range, its commits. */
async function checkCommits(targets: string[], useCache: boolean, range?: string): Promise<Checked> {
  const workspace = await openWorkspace(process.cwd(), { useCache });
  const { checker, report } = await (range === undefined
    ? import('../../../guard/judge/staged.ts').then(async ({ readStaged, stagedReport }) =>
        stagedReport(await readStaged(workspace, '--staged')),
      )
    : (await import('../../../guard/judge/range.ts')).rangeReport(workspace, range));
  const named = new Set(targets.flatMap((target) => matchTarget(target, report.specs, workspace.root)));
  if (report.specs.length === 0)
    tell(`Found no spec to check in ${range === undefined ? 'what is staged' : 'these commits'}.`);
  return { workspace, checker, verdicts: targets.length > 0 ? [...named] : report.specs };
}

export const command: Command = defineCommand({
  operands: '[PATH or SLUG…]',
  details: 'With no target: the spec whose folder you stand in, else every spec.',
  options: {
    staged: { description: 'Judge what is staged, as the hook would' },
    range: { description: 'Judge these commits and their approvals, as CI should', value: 'A..B' },
    'no-cache': { description: 'Neither read nor write cached verdicts' },
    strict: { description: 'Fail on warnings too' },
    all: { description: 'Show every finding, where text would leave some out' },
    format: { description: 'The kind of report', value: 'FORMAT', choices: REPORT_FORMATS },
    output: { description: 'Write the report to a file, and only its summary to stderr', value: 'FILE' },
  },
  examples: [
    'specgate check',
    'specgate check login --format markdown',
    'specgate check --staged',
    'specgate check --range origin/main..HEAD',
    'specgate check --format html --output report.html',
  ],
  async run(values, targets) {
    if (values.staged && values.range !== undefined)
      throw new CannotCheck('Give --staged or --range, not both.');
    const check = values.staged || values.range !== undefined ? checkCommits : checkWorkingTree;
    const { workspace, checker, verdicts } = await check(targets, !values['no-cache'], values.range);
    const report = toReport(verdicts, values.strict);
    await deliverReport(report, { ...workspace, checker }, values);
    return report.ok ? 0 : 1;
  },
});
