import { join } from 'node:path';
import { readJestJson, type TestResult } from '../read/json.ts';
import { type Runner, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile, scriptSettings } from './javascript.ts';

const OPTIONS = {
  valued: [
    '--config',
    '-c',
    '--env',
    '--testEnvironment',
    '--rootDir',
    '--preset',
    '--testTimeout',
    '--maxWorkers',
  ],
  switches: /^(?:-i|--runInBand|--forceExit)$/,
};
const OURS = [
  '--ci',
  '--json',
  '--coverage=false',
  '--passWithNoTests',
  '--no-watchman',
  '--watch=false',
  '--watchAll=false',
  '--bail=0',
  '--reporters=default',
];

const isEmptyFile = ({ message }: TestResult): boolean =>
  message.includes('Your test suite must contain at least one test.');

function runnerFor(name: string, subcommand: string[]): Runner {
  return async (batch) => {
    const program = packageFile(batch, name, `bin/${name}.js`);
    if (!program) return notInstalled(batch, name);
    const { node, options, env, hasOtherSettings } = await scriptSettings(batch, name, OPTIONS);
    const report = join(batch.scratch, 'results.json');
    const paths = batch.targets.map(({ file }) => file);
    return {
      commands: [
        [
          ...node,
          program,
          ...subcommand,
          ...options,
          ...OURS,
          `--outputFile=${report}`,
          '--runTestsByPath',
          ...paths,
        ],
      ],
      env,
      hasOtherSettings,
      read() {
        const results = readJestJson(textIfWritten(report) || '{"testResults":[]}');
        return {
          results: results.filter((each) => !isEmptyFile(each)),
          isComplete: true,
          isExcused: results.some(isEmptyFile),
        };
      },
    };
  };
}

export const jest: Runner = runnerFor('jest', []);
/** Create React App keeps Jest's config to itself. */
export const reactScripts: Runner = runnerFor('react-scripts', ['test']);
