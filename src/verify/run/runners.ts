import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Framework } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { template, templatePath } from '../emit/emitter.ts';
import type { Launch } from './process.ts';
import {
  readGoEvents,
  readJestJson,
  readJUnitXml,
  readNodeEvents,
  readTrx,
  type TestResult,
} from './results.ts';

/** All paths are absolute. */
export interface RunPlace {
  folder: string;
  tests: string[];
  /** The support file, and the authored files that are no tests. */
  helpers: string[];
  /** An empty folder for results and build products, so that none lands in the project. */
  scratch: string;
}

export interface Runner {
  /** Run in turn, until one fails. */
  commands: Launch['command'][];
  env?: Launch['env'];
  results(output: string): TestResult[];
}

const DEBIAN_JUNIT_CONSOLE = '/usr/share/java/junit-platform-console-standalone.jar';

function resultsIn(folder: string, ending: string, read: (text: string) => TestResult[]): Runner['results'] {
  return () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith(ending))
      .flatMap((name) => read(readFileSync(join(folder, name), 'utf8')));
}

function written(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function jestCommand(folder: string): string[] {
  try {
    return [process.execPath, createRequire(join(folder, 'any.js')).resolve('jest/bin/jest')];
  } catch {
    throw new CannotCheck(
      "Jest is not installed in this project. Install it, or use Node's own runner: --framework node",
    );
  }
}

function junitRunner({ tests, helpers, scratch }: RunPlace): Runner {
  const jar = process.env.JUNIT_CONSOLE_JAR || DEBIAN_JUNIT_CONSOLE;
  if (!existsSync(jar)) {
    throw new CannotCheck(
      `Found no JUnit console launcher at ${jar}. Set JUNIT_CONSOLE_JAR to a junit-platform-console-standalone jar, or set verify.runner to your Maven or Gradle command.`,
    );
  }
  const classes = join(scratch, 'classes');
  return {
    commands: [
      ['javac', '-encoding', 'UTF-8', '-proc:none', '-cp', jar, '-d', classes, ...tests, ...helpers],
      [
        'java',
        '-jar',
        jar,
        ...(/-6\.\d+\.\d+\.jar$/.test(jar) ? ['execute'] : []),
        '-cp',
        classes,
        '--scan-classpath',
        '--details=none',
        `--reports-dir=${scratch}`,
      ],
    ],
    results: resultsIn(scratch, '.xml', readJUnitXml),
  };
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
          ...jestCommand(folder),
          `--config=${JSON.stringify(config)}`,
          ...options,
          '--runTestsByPath',
          ...tests,
        ],
      ],
      results: resultsIn(scratch, 'jest-results', readJestJson),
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
      commands: [['dotnet', 'test', project, '--logger', 'trx', '--results-directory', dirname(project)]],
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
