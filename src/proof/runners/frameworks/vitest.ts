import { join } from 'node:path';
import { jsonLines, type TestResult } from '../read/json.ts';
import { type Runner, templateFile, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile } from './javascript.ts';

export const vitest: Runner = async (batch) => {
  const program = packageFile(batch, 'vitest', 'vitest.mjs');
  if (!program) return notInstalled(batch, 'vitest');
  const report = join(batch.scratch, 'results.jsonl');
  const options = [
    `--reporter=${templateFile('runners', 'vitest-reporter.mjs')}`,
    '--coverage.enabled=false',
    '--passWithNoTests',
    '--bail=0',
    '--no-cache',
  ];
  return {
    commands: [[process.execPath, program, 'run', ...batch.targets.map(({ file }) => file), ...options]],
    env: { TEST_RESULTS_FILE: report },
    byproducts: ['', '.vite', '.vite-temp'].map((name) => join(batch.cwd, 'node_modules', name)),
    read: () => ({ results: jsonLines(textIfWritten(report)) as TestResult[], isComplete: true }),
  };
};
