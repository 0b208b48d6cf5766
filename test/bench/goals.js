// Proof, the comparison of tests and `log`, through each interface, beside themselves on a smaller input.
import { featureList, range } from './generate.js';
import { tenfold } from './growth.js';
import { keystrokesIn, savesTo } from './long-lived.js';
import { agentHookOf, commandOf, commitOf, repoOf, SPECGATE, withSpecgate } from './repos.js';

const TESTS = 'tests/ledger.test.js';
let revision = 0;

/** `sum` is what the first test expects. */
function suite(count, sum = 0) {
  const test = (index) =>
    `test('adds ${index}', () => {\n  const entry = { amount: ${index} };\n  assert.equal(entry.amount, ${index || sum});\n  assert.ok(entry);\n});\n`;
  return `const assert = require('node:assert');\nconst test = require('node:test');\n${range(count).map(test).join('\n')}`;
}

const project = (count) => ({ ...featureList(10), [TESTS]: suite(count) });
/** A changed expectation, which is a warning, so that there is something to report each time. */
const editTest = (count) => (repo) => repo.write({ [TESTS]: suite(count, ++revision) });

function logOf(commitCount) {
  const repo = repoOf({ ...featureList(commitCount), [TESTS]: suite(50) });
  for (const index of range(commitCount))
    repo.record({ ...featureList(commitCount, index + 1), [TESTS]: suite(50 + index, index % 7) });
  return commandOf(repo, [...SPECGATE, 'log', `HEAD~${commitCount}..HEAD`]);
}

function flipOf(featureCount) {
  let passing = 0;
  const flip = (repo) =>
    repo.write({ ...featureList(featureCount, ++passing), 'src/app.js': `// ${passing}\n` });
  return commitOf(withSpecgate(featureList(featureCount)), flip);
}

export function goalRows() {
  const edited = (where, subjectOf) => tenfold(`An edit among N tests in one file: ${where}`, 50, subjectOf);
  return [
    edited('commit', (count) => commitOf(withSpecgate(project(count)), editTest(count))),
    edited('`status`', (count) =>
      commandOf(repoOf(project(count)), [...SPECGATE, 'status'], editTest(count)),
    ),
    edited('agent hook', (count) => {
      const repo = withSpecgate(project(count));
      return agentHookOf(repo, 'PreToolUse', 'Write', {
        file_path: repo.path(TESTS),
        content: suite(count, 1),
      });
    }),
    edited('save to verdict', (count) => savesTo(repoOf(project(count)), editTest(count))),
    edited('keystroke to diagnostics', (count) =>
      keystrokesIn(repoOf(project(count)), TESTS, (turn) => `entry.amount, ${-turn || 0})`),
    ),
    tenfold('A flip among N features, with its tests: commit', 100, flipOf),
    tenfold('`verify --passing`, N features', 100, (count) =>
      commandOf(repoOf(featureList(count, count)), [...SPECGATE, 'verify', '--passing']),
    ),
    tenfold('`log`, N commits that each flip a feature and edit a test', 20, logOf),
  ];
}
