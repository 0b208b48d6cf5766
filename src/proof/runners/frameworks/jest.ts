import { join } from 'node:path';
import { readJestJson } from '../read/json.ts';
import { type Runner, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile } from './javascript.ts';

const EMPTY_FILE = 'Your test suite must contain at least one test.';

export const jest: Runner = async (batch) => {
  const program = packageFile(batch, 'jest', 'bin/jest.js');
  if (!program) return notInstalled(batch, 'jest');
  const report = join(batch.scratch, 'results.json');
  const options = [
    '--ci',
    '--json',
    `--outputFile=${report}`,
    '--coverage=false',
    '--passWithNoTests',
    '--no-watchman',
    '--watch=false',
    '--watchAll=false',
    '--bail=0',
  ];
  const reported = () => readJestJson(textIfWritten(report) || '{"testResults":[]}');
  return {
    commands: [
      [process.execPath, program, ...options, '--runTestsByPath', ...batch.targets.map(({ file }) => file)],
    ],
    read: () => ({
      results: reported().filter(({ message }) => !message.includes(EMPTY_FILE)),
      isComplete: true,
    }),
    foundNothing: () =>
      batch.targets.length === 1 && reported().some(({ message }) => message.includes(EMPTY_FILE)),
  };
};
