import { writeFileSync } from 'node:fs';

const OUTCOMES = { pass: 'passed', fail: 'failed' };

function failure(error = {}) {
  return { message: [error.message, error.diff].filter(Boolean).join('\n'), stack: error.stack };
}

function* resultsOf(task, suite, parents) {
  const { state, errors = [] } = task.result ?? {};
  const isFile = parents === undefined;
  const common = { suite, name: isFile ? suite : task.name, parents, ...failure(errors[0]) };
  if (!task.tasks) yield { ...common, outcome: OUTCOMES[state] ?? 'skipped' };
  else if (errors.some(({ message }) => !/^No test (?:suite )?found in /.test(message)))
    yield { ...common, outcome: 'failed' };
  for (const child of task.tasks ?? []) yield* resultsOf(child, suite, isFile ? [] : [...parents, task.name]);
}

/** Gives each test's outcome as a line of JSON. Vitest's own JSON leaves out diffs and unhandled errors. */
export default class Reporter {
  onTestRunEnd(modules, errors) {
    this.onFinished(
      modules.map(({ task }) => task),
      errors,
    );
  }

  /** What Vitest called before version 3. */
  onFinished(files = [], errors = []) {
    const results = [
      ...files.flatMap((file) => [...resultsOf(file, file.filepath)]),
      ...errors.map((error) => ({
        suite: error.VITEST_TEST_PATH ?? '',
        name: 'An unhandled error',
        outcome: 'failed',
        ...failure(error),
      })),
    ];
    writeFileSync(process.env.TEST_RESULTS_FILE, results.map((each) => JSON.stringify(each)).join('\n'));
  }
}
