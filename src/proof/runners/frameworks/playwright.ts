import { join, resolve } from 'node:path';
import type { Parsed, TestResult } from '../read/json.ts';
import { type Runner, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile, scriptSettings } from './javascript.ts';

const OPTIONS = {
  valued: ['--config', '-c', '--project', '--timeout', '--workers', '-j'],
  switches: /^--fully-parallel$/,
};
const NO_BROWSER = "Executable doesn't exist at";

function outcomeOf({ status, expectedStatus }: Parsed): TestResult['outcome'] {
  if (status === 'unexpected') return 'failed';
  // `test.fail()` marks what is known not to work.
  return status === 'skipped' || expectedStatus !== 'passed' ? 'skipped' : 'passed';
}

function resultsOf(group: Parsed, suite: string, parents: string[]): TestResult[] {
  const own = (group.specs as Parsed[]).flatMap(({ title, tests }) =>
    (tests as Parsed[]).map((test): TestResult => {
      const { message = '', stack } = test.results.at(-1)?.error ?? {};
      return { suite, name: title, parents, outcome: outcomeOf(test), message, stack };
    }),
  );
  const inner = ((group.suites ?? []) as Parsed[]).flatMap((each) =>
    resultsOf(each, suite, [...parents, each.title]),
  );
  return [...own, ...inner];
}

export const playwright: Runner = async (batch) => {
  const { targets, scratch } = batch;
  const program = packageFile(batch, '@playwright/test', 'cli.js');
  if (!program) return notInstalled(batch, '@playwright/test');
  const { node, options, env, hasOtherSettings } = await scriptSettings(batch, 'playwright', OPTIONS);
  const [major, minor] = JSON.parse(textIfWritten(join(program, '..', 'package.json')))
    .version.split('.')
    .map(Number);
  const report = join(scratch, 'results.json');
  const ours = [
    '--reporter=json',
    `--output=${join(scratch, 'output')}`,
    '--pass-with-no-tests',
    '--max-failures=0',
    ...(major > 1 || minor >= 50 ? ['--update-snapshots=none'] : []),
  ];
  const patterns = targets.map(({ file }) => `/${file.replace(/[^\w/ -]/g, '\\$&')}$/`);
  return {
    commands: [[...node, program, 'test', ...patterns, ...options, ...ours]],
    // Under CI, the usual config refuses a development server that is already running.
    env: {
      ...env,
      CI: process.env.CI,
      PLAYWRIGHT_JSON_OUTPUT_NAME: report,
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    },
    hasOtherSettings,
    mayLeaveFilesOut: true,
    // Before 1.50, no option keeps it from writing a missing snapshot.
    byproducts: targets.map(({ file }) => `${file}-snapshots`),
    read() {
      const { config, suites = [], errors = [] }: Parsed = JSON.parse(textIfWritten(report) || '{}');
      const results = [
        ...(suites as Parsed[]).flatMap((file) => resultsOf(file, resolve(config.rootDir, file.file), [])),
        ...(errors as Parsed[]).map(({ message = '', stack, location }): TestResult => {
          const suite = location?.file ?? '';
          return { suite, name: suite, outcome: 'failed', message, stack };
        }),
      ];
      const lacksBrowser = results.some(({ message }) => message.includes(NO_BROWSER));
      const missing = { detail: "Playwright's browser is not installed.", fix: 'npx playwright install' };
      return { results, isComplete: errors.length === 0, ...(lacksBrowser && { missing }) };
    },
  };
};
