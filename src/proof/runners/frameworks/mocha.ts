import { join } from 'node:path';
import type { Parsed, TestResult } from '../read/json.ts';
import { jsonLines } from '../read/json.ts';
import { type Runner, templateFile, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile, scriptSettings } from './javascript.ts';

const OPTIONS = {
  valued: [
    '--config',
    '--require',
    '-r',
    '--import',
    '--loader',
    '--file',
    '--ui',
    '-u',
    '--timeout',
    '-t',
    '--node-option',
    '-n',
  ],
  switches: /^--(?:exit|delay|check-leaks|experimental-.*)$/,
};

export const mocha: Runner = async (batch) => {
  const program = packageFile(batch, 'mocha', 'bin/mocha.js') ?? packageFile(batch, 'mocha', 'bin/mocha');
  if (!program) return notInstalled(batch, 'mocha');
  const { node, options, env } = await scriptSettings(batch, 'mocha', OPTIONS);
  const report = join(batch.scratch, 'results.jsonl');
  const paths = batch.targets.map(({ file }) => file);
  // Mocha adds the config's `spec` to the files that it is given. Commas would split the pattern.
  const allOthers = `!{${paths.map((path) => path.replace(/[[\]{}()*,]/g, '?')).join(',')},}`;
  const ours = [
    '--reporter',
    templateFile('runners', 'mocha-reporter.cjs'),
    '--no-watch',
    '--no-bail',
    '--ignore',
    allOthers,
  ];
  return {
    commands: [[...node, program, ...options, ...ours, ...paths]],
    env: { ...env, TEST_RESULTS_FILE: report },
    mayLeaveFilesOut: true,
    // A test that a helper module declares may have no file.
    owns: ({ file }, { suite }) => suite === file || paths.length === 1,
    read() {
      const events: Parsed[] = jsonLines(textIfWritten(report));
      return {
        results: events.filter(({ outcome }) => outcome) as TestResult[],
        isComplete: events.some(({ isComplete }) => isComplete),
      };
    },
  };
};
