import { toReport, type Verdict } from '../../core/finding.ts';
import { type Checker, verdictsOf } from '../../engine/checker.ts';
import { openWorkspace } from '../../engine/workspace.ts';
import { type Command, defineCommand } from '../command.ts';
import { REPORT_FORMATS, REPORTERS } from '../reporters.ts';
import { checkTargets, matchTarget } from '../targets.ts';
import { paintFor, print, tell } from '../terminal.ts';

interface Checked {
  checker: Checker;
  verdicts: Verdict[];
}

async function checkWorkingTree(targets: string[], useCache: boolean): Promise<Checked> {
  const { checker, outcomes } = await checkTargets(targets, { useCache });
  if (outcomes.length === 0) tell('Found no specs. To start a feature list, run: specgate new features');
  return { checker, verdicts: verdictsOf(outcomes) };
}

async function checkStaged(targets: string[], useCache: boolean): Promise<Checked> {
  const workspace = await openWorkspace(process.cwd(), { useCache });
  const { checker, report } = await (await import('../../guard/staged.ts')).stagedReport(workspace);
  const verdicts = report.specs;
  const named = new Set(targets.flatMap((target) => matchTarget(target, verdicts, workspace.root)));
  return { checker, verdicts: targets.length > 0 ? [...named] : verdicts };
}

export const command: Command = defineCommand({
  operands: '[PATH or SLUG…]',
  details: 'With no target: the spec whose folder you stand in, else every spec.',
  options: {
    staged: { description: 'Judge what is staged, as the hook would' },
    'no-cache': { description: 'Neither read nor write cached verdicts' },
    strict: { description: 'Fail on warnings too' },
    format: { description: 'The kind of report', value: 'FORMAT', choices: REPORT_FORMATS },
  },
  examples: ['specgate check', 'specgate check login --format markdown', 'specgate check --staged'],
  async run(values, targets) {
    const check = values.staged ? checkStaged : checkWorkingTree;
    const { checker, verdicts } = await check(targets, !values['no-cache']);
    const report = toReport(verdicts, values.strict);
    print(await REPORTERS[values.format ?? 'text'](report, { checker, paint: paintFor(process.stdout) }));
    return report.ok ? 0 : 1;
  },
});
