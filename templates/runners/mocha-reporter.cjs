const { appendFileSync } = require('node:fs');
const { inspect } = require('node:util');

const report = process.env.TEST_RESULTS_FILE;
const write = (fields) => appendFileSync(report, `${JSON.stringify(fields)}\n`);

/** Some libraries leave the values out of the message. */
function describe({ message = '', actual, expected, showDiff }) {
  const addsValues = showDiff && typeof expected === 'object' && !message.includes('\n');
  return addsValues
    ? `${message}\nexpected: ${inspect(expected)}\nactual: ${inspect(actual)}`
    : String(message);
}

/** Gives each test's outcome as a line of JSON. Mocha's own JSON lacks the groups and is lost in a crash. */
module.exports = function Reporter(runner) {
  let seen = 0;
  const record = (outcome) => (test, error) =>
    write({
      suite: test.file ?? '',
      name: test.title,
      parents: test.titlePath().slice(0, -1),
      outcome,
      message: error ? describe(error) : '',
      stack: error?.stack,
    });
  runner.on('pass', record('passed'));
  runner.on('pending', record('skipped'));
  runner.on('fail', record('failed'));
  runner.on('test end', () => seen++);
  runner.on('end', () => write({ isComplete: seen >= runner.total }));
};
