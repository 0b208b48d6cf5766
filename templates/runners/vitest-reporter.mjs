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

/** Older versions name the file from the project's root. Empty where it is not plain which file it is. */
function sourceOf({ VITEST_TEST_PATH: path }, files) {
  const named = files.filter(({ filepath }) => filepath === path || filepath.endsWith(`/${path}`));
  return named.length === 1 ? named[0].filepath : '';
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
        suite: sourceOf(error, files),
        name: 'An unhandled error',
        outcome: 'failed',
        ...failure(error),
      })),
    ];
    writeFileSync(process.env.TEST_RESULTS_FILE, results.map((each) => JSON.stringify(each)).join('\n'));
  }
}
