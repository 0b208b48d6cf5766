import { extname } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { plural } from '../core/words.ts';
import type { TestResult } from '../proof/results.ts';
import { COVERAGE_FILE, coverageReport } from '../trace/coverage-report.ts';
import { removeReport, writeReport } from '../trace/report-file.ts';
import { type Trace, traceTests } from '../trace/trace.ts';
import { authorTests } from './author/author.ts';
import { type StampedFile, stampedFiles } from './emit/folder.ts';
import { EMITTERS } from './emit/frameworks.ts';
import { generateTests, type PlannedDesign, planDesigns } from './emit/generate.ts';
import { currentFiles, designOf, type Job } from './job.ts';
import { type Round, repairOnce } from './repair/repair.ts';
import { execute } from './run/execute.ts';
import { findViolations, type Violation } from './run/violations.ts';
import { tally, VIOLATIONS_FILE, violationsReport } from './run/violations-report.ts';

export interface Generation {
  designs: PlannedDesign[];
  /** What is run: the generated and authored files that belong to these specs. */
  files: StampedFile[];
  trace: Trace;
}

export interface Execution {
  results: TestResult[];
  violations: Violation[];
  rounds: Round[];
}

/** Writes the tests and the coverage report. Of the project's files, only the specs go into them. */
export async function generate(job: Job): Promise<Generation> {
  const { workspace, settings, sources } = job;
  const before = await currentFiles(workspace, settings);
  const designs = await planDesigns(job, before);
  if (designs.length === 0 && settings.author === undefined) {
    throw new CannotCheck(
      'Found no design to generate tests from. Put design.md beside the requirements, or name it with --tech FILE.',
    );
  }
  await generateTests(job, before, designs);
  if (settings.author !== undefined) await authorTests(job, settings.author);

  const after = await currentFiles(workspace, settings);
  const trace = await traceTests(after, sources);
  const undesigned = sources
    .filter((source) => designOf(job, source) === undefined)
    .flatMap(({ items }) => items);
  const reasons = new Map([
    ...undesigned.map(
      ({ reference }) => [reference, 'Its spec has no design. It needs one, or an authored test.'] as const,
    ),
    ...designs.flatMap(({ plan }) => [...plan.unreached]),
  ]);
  writeReport(workspace.root, COVERAGE_FILE, coverageReport(trace, reasons));

  const origins = new Set([
    undefined,
    ...designs.map(({ api }) => api.file),
    ...sources.map(({ file }) => file),
  ]);
  const language = (path: string): string => extname(path).replace(/[cm]js$/, 'js');
  const files = (await stampedFiles(after, settings.output)).filter(
    ({ path, origin }) =>
      origins.has(origin) && language(path) === language(EMITTERS[settings.framework].supportName),
  );
  return { designs, files, trace };
}

/** Runs the tests, and while they fail has the code repaired and runs them again. */
export async function runAndRepair(job: Job, { designs, files, trace }: Generation): Promise<Execution> {
  const { repair, maxRepairs } = job.settings;
  const { root } = job.workspace;
  const rounds: Round[] = [];
  for (;;) {
    removeReport(root, VIOLATIONS_FILE);
    const results = await execute(job, files, designs);
    const violations = findViolations(
      results,
      designs.map(({ api }) => api),
      trace,
    );
    const execution = { results, violations, rounds };
    if (violations.length === 0) return execution;
    const report = violationsReport(results, violations);
    writeReport(root, VIOLATIONS_FILE, report);
    if (repair === undefined || maxRepairs === 0) return execution;
    if (rounds.length === maxRepairs) {
      job.tell(`Stopped after ${plural(maxRepairs, 'repair round')}.`);
      return execution;
    }
    job.tell(`${tally(results)}. Repair round ${rounds.length + 1} of ${maxRepairs}.`);
    rounds.push(await repairOnce(job, repair, report, rounds.length + 1));
    if (rounds.at(-1)?.touched) return execution;
  }
}
