import { join } from 'node:path';
import { jsonLines, type TestResult } from '../read/json.ts';
import { type Runner, templateFile, textIfWritten, withoutOtherFiles } from '../runner.ts';
import { notInstalled, packageFile, scriptSettings } from './javascript.ts';

const OPTIONS = {
  valued: [
    '--config',
    '-c',
    '--root',
    '-r',
    '--environment',
    '--mode',
    '--pool',
    '--testTimeout',
    '--test-timeout',
    '--configLoader',
  ],
  switches: /^--(?:globals|dom|no-isolate|no-threads|no-file-parallelism)$/,
};

export const vitest: Runner = async (batch) => {
  const { targets, scratch, cwd } = batch;
  const program = packageFile(batch, 'vitest', 'vitest.mjs');
  if (!program) return notInstalled(batch, 'vitest');
  const { node, options, env, hasOtherSettings } = await scriptSettings(batch, 'vitest', OPTIONS);
  const report = join(scratch, 'results.jsonl');
  const ours = [
    `--reporter=${templateFile('runners', 'vitest-reporter.mjs')}`,
    '--coverage.enabled=false',
    '--passWithNoTests',
    '--bail=0',
    '--no-cache',
  ];
  return {
    commands: [[...node, program, 'run', ...targets.map(({ file }) => file), ...options, ...ours]],
    env: { ...env, TEST_RESULTS_FILE: report },
    hasOtherSettings,
    byproducts: ['.vite', '.vite-temp', ''].map((name) => join(cwd, 'node_modules', name)),
    // Vitest takes a path as a part of a name, so a.test.ts also runs a.test.tsx.
    read: () => withoutOtherFiles(targets, jsonLines(textIfWritten(report)) as TestResult[]),
  };
};
