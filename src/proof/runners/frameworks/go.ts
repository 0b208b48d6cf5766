import { textOf } from '../project.ts';
import { jsonLines, readGoEvents } from '../read/json.ts';
import { bareRun, type Runner, type Target } from '../runner.ts';

const TEST_FUNCTION = /(?<=^func\s+)(?:Test|Fuzz|Example)[\p{L}\d_]*/gmu;

/** Go runs packages, not files, so a file's tests are chosen by name. */
export const go: Runner = async ({ files, targets }) => {
  const namesIn = new Map<Target, string[]>();
  for (const target of targets)
    namesIn.set(target, (await textOf(files, target.path)).match(TEST_FUNCTION) ?? []);
  const names = [...new Set([...namesIn.values()].flat())].filter((name) => name !== 'TestMain');
  if (names.length === 0) return bareRun('no-tests');
  return {
    commands: [['go', 'test', '-json', '-count=1', '-run', `^(${names.join('|')})$`, '.']],
    fix: 'install Go from https://go.dev/dl/',
    owns: (target, { name }) => namesIn.get(target)?.includes(name.split('/')[0] ?? '') ?? false,
    read({ output }) {
      const results = readGoEvents(output, { withSubtests: true });
      const prose = output
        .split('\n')
        .map((line) => (line.startsWith('{') ? (jsonLines(line)[0]?.Output ?? '') : `${line}\n`));
      // A panic ends the package's run.
      const ended = new Set(
        jsonLines(output)
          .filter(({ Action }) => ['pass', 'fail', 'skip'].includes(Action))
          .map(({ Test }) => Test),
      );
      return { results, isComplete: names.every((name) => ended.has(name)), prose: prose.join('') };
    },
  };
};
