import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Framework } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { readGoEvents, readJestJson, readJUnitXml, readNodeEvents, readTrx } from '../../proof/results.ts';
import { template, templatePath } from '../emit/emitter.ts';
import { junitRunner } from './junit.ts';
import { type Runner, type RunPlace, resultsIn } from './runner.ts';

function written(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const PACKAGED = { jest: ['Jest', 'bin/jest.js'], vitest: ['Vitest', 'vitest.mjs'] } as const;

/** The project's own copy of a JavaScript runner, if it is installed. */
export function runnerScript(name: keyof typeof PACKAGED, folder: string): string | undefined {
  try {
    return join(
      createRequire(join(folder, 'any.js')).resolve(`${name}/package.json`),
      '..',
      PACKAGED[name][1],
    );
  } catch {
    return undefined;
  }
}

function packagedCommand(name: keyof typeof PACKAGED, folder: string): string[] {
  const script = runnerScript(name, folder);
  if (script) return [process.execPath, script];
  throw new CannotCheck(
    `${PACKAGED[name][0]} is not installed in this project. Install it, or use Node's own runner: --framework node`,
  );
}

/** Each runs only the given files, one at a time, and without the project's own test settings. */
export const RUNNERS: Record<Framework, (place: RunPlace) => Runner> = {
  node: ({ tests, scratch }) => ({
    commands: [
      [
        process.execPath,
        '--test',
        '--test-concurrency=1',
        `--test-reporter=${pathToFileURL(templatePath('node-reporter.mjs'))}`,
        `--test-reporter-destination=${join(scratch, 'results.jsonl')}`,
        ...tests,
      ],
    ],
    // Inside another run of node:test, it would report to that one.
    env: { NODE_TEST_CONTEXT: undefined },
    results: resultsIn(scratch, '.jsonl', readNodeEvents),
  }),
  jest({ folder, tests, scratch }) {
    const config = {
      rootDir: folder,
      testRegex: '\\.test\\.[cm]?js$',
      transform: {},
      testTimeout: 120_000,
      cacheDirectory: join(scratch, 'cache'),
    };
    const options = [
      '--runInBand',
      '--no-watchman',
      '--json',
      `--outputFile=${join(scratch, 'jest-results')}`,
    ];
    return {
      commands: [
        [
          ...packagedCommand('jest', folder),
          `--config=${JSON.stringify(config)}`,
          ...options,
          '--runTestsByPath',
          ...tests,
        ],
      ],
      results: resultsIn(scratch, 'jest-results', readJestJson),
    };
  },
  vitest({ folder, tests, scratch }) {
    const test = {
      include: tests.map((path) => basename(path)),
      globals: true,
      fileParallelism: false,
      isolate: false,
      testTimeout: 120_000,
    };
    const config = written(
      scratch,
      'vitest.config.mjs',
      `export default ${JSON.stringify({ cacheDir: scratch, test })};`,
    );
    const options = [
      `--root=${folder}`,
      `--config=${config}`,
      '--reporter=json',
      `--outputFile=${join(scratch, 'vitest-results')}`,
    ];
    return {
      commands: [[...packagedCommand('vitest', folder), 'run', ...options]],
      results: resultsIn(scratch, 'vitest-results', readJestJson),
    };
  },
  pytest({ folder, tests, scratch }) {
    const settings = written(scratch, 'pytest.ini', '[pytest]\nmarkers = requirement\n');
    const options = [
      '--noconftest',
      '-p',
      'no:cacheprovider',
      `--rootdir=${folder}`,
      `--junitxml=${join(scratch, 'results.xml')}`,
    ];
    return {
      commands: [['pytest', '-q', '-c', settings, ...options, ...tests]],
      env: { PYTHONDONTWRITEBYTECODE: '1', PYTHONPATH: folder, PYTEST_ADDOPTS: undefined },
      results: resultsIn(scratch, '.xml', readJUnitXml),
    };
  },
  go: ({ tests, helpers }) => ({
    commands: [['go', 'test', '-json', '-count=1', '-vet=off', ...tests, ...helpers]],
    // The tests need no module, so the project's go.mod has no say, and nothing is downloaded.
    env: { GO111MODULE: 'off', GOFLAGS: '' },
    results: readGoEvents,
  }),
  junit5: junitRunner,
  xunit({ tests, helpers, scratch }) {
    for (const file of [...tests, ...helpers]) written(scratch, basename(file), readFileSync(file, 'utf8'));
    const project = written(scratch, 'Specgate.csproj', template('xunit-project.xml'));
    return {
      commands: [['dotnet', 'test', project, '--logger', 'trx', '--results-directory', scratch]],
      results: resultsIn(scratch, '.trx', readTrx),
    };
  },
};

export function customRunner(command: string, { folder, scratch }: RunPlace): Runner {
  return {
    commands: [command],
    env: { SPECGATE_TESTS: folder, SPECGATE_RESULTS: scratch, NODE_TEST_CONTEXT: undefined },
    results: resultsIn(scratch, '.xml', readJUnitXml),
  };
}
