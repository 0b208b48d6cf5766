import { join, relative } from 'node:path';
import { CannotCheck } from '../../../core/errors.ts';
import { jsonText, printable } from '../../../core/escape.ts';
import { plural, quote } from '../../../core/words.ts';
import { Checker } from '../../../engine/checker.ts';
import { openWorkspace, requireRepositoryPath } from '../../../engine/workspace.ts';
import { writeWithin } from '../../../engine/write.ts';
import { listWorkingTree, workingTree } from '../../../snapshot/working-tree.ts';
import { print, tell } from '../../../terminal/output.ts';
import { type Coverage, measureCoverage } from '../../../trace/coverage.ts';
import { COVERAGE_FILE, coverageReport } from '../../../trace/coverage-report.ts';
import { writeReport } from '../../../trace/report-file.ts';
import { readRequirements } from '../../../trace/requirements/read.ts';
import { type Trace, traceTests } from '../../../trace/trace.ts';
import { type Command, defineCommand } from '../command.ts';

function readPercent(written = '0'): number {
  const percent = Number(written.replace(/%$/, '') || Number.NaN);
  if (percent >= 0 && percent <= 100) return percent;
  throw new CannotCheck(`--min-coverage is a number from 0 to 100; found ${quote(written)}.`);
}

function summary({ problems }: Trace, coverage: Coverage): string[] {
  const { total, testable, unknown, integration, e2e, combined } = coverage;
  return [
    ...problems.map(({ file, line, message, kind, severity }) =>
      printable(`${file}:${line}:1: ${severity} ${message} [trace/${kind}]`),
    ),
    `${plural(total, 'requirement')}, ${testable} testable, ${unknown > 0 ? `${unknown} not known but counted, ` : ''}${combined.count} covered`,
    `Integration ${integration.percent}%, end-to-end ${e2e.percent}%, combined ${combined.percent}%`,
  ];
}

export const command: Command = defineCommand({
  details: `Reads the requirement ids that tests cite, runs nothing, and writes ${COVERAGE_FILE}.`,
  options: {
    specs: { description: 'Read requirements here, not from every spec', value: 'PATH', multiple: true },
    tests: { description: 'Read only the tests here', value: 'PATH', multiple: true },
    'min-coverage': { description: 'Fail below this combined percentage', value: 'N' },
    strict: { description: 'Fail on annotations that do not count' },
    output: { description: 'Where to write the report', value: 'FILE' },
    format: { description: 'What to print', value: 'FORMAT', choices: ['text', 'json'] },
  },
  examples: ['specgate trace', 'specgate trace --specs docs/requirements --min-coverage 80'],
  async run(values) {
    const minimum = readPercent(values['min-coverage']);
    const workspace = await openWorkspace(process.cwd());
    const inside = (path: string): string => requireRepositoryPath(workspace.root, path);
    const [specs, tests] = [values.specs?.map(inside) ?? [], values.tests?.map(inside)];
    const output = values.output === undefined ? COVERAGE_FILE : inside(values.output);

    const named = [...specs, ...(tests ?? [])].filter((path) => path !== '');
    const tree = await workingTree(workspace, await listWorkingTree(workspace, named));
    const checker = await Checker.open(tree, workspace.cache);
    const sources = await readRequirements(checker, specs);
    if (sources.length === 0)
      throw new CannotCheck('Found no requirements. Name their folder with --specs PATH.');
    // Given together, --specs and --tests say which specs these tests are about.
    const paired: Record<string, string[]> =
      specs.length > 0 && tests ? { '**': sources.map(({ file }) => file) } : {};
    const config = { ...checker.config, trace: { tests: { ...paired, ...checker.config.trace.tests } } };
    const trace = await traceTests(tree, sources, tests, config);
    const coverage = measureCoverage(trace.requirements);
    (values.output === undefined ? writeReport : writeWithin)(workspace.root, output, coverageReport(trace));

    const isCovered = coverage.combined.count * 100 >= minimum * (coverage.counted || 1);
    const ok = isCovered && !(values.strict && trace.problems.some(({ severity }) => severity === 'warning'));
    if (values.format === 'json') print(jsonText({ version: 1, ok, coverage, ...trace }));
    else
      print([...summary(trace, coverage), `Wrote ${relative('.', join(workspace.root, output))}`].join('\n'));
    if (!isCovered)
      tell(`Combined coverage is ${coverage.combined.percent}%; expected at least ${minimum}%.`);
    return ok ? 0 : 1;
  },
});
