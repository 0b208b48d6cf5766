import { basename } from 'node:path';
import { Baseline } from '../../../config/baseline.ts';
import { CannotCheck } from '../../../core/errors.ts';
import { jsonText, printable } from '../../../core/escape.ts';
import { quote } from '../../../core/words.ts';
import { Checker } from '../../../engine/checker.ts';
import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import { packageVersion } from '../../../installation.ts';
import { readLog } from '../../../log/log.ts';
import type { Log } from '../../../report/log/data.ts';
import { headline } from '../../../report/log/outline.ts';
import { type Paint, plain } from '../../../report/style.ts';
import { workingTree } from '../../../snapshot/working-tree.ts';
import { paintFor, print, tell } from '../../../terminal/output.ts';
import { showProgress } from '../../../terminal/progress.ts';
import { type Command, defineCommand } from '../command.ts';
import { writeOutput } from '../output-file.ts';

/** Each loads its own code only when it is chosen. */
const REPORTERS = {
  text: async (log, { paint }) => (await import('../../../report/log/text.ts')).logText(log, paint),
  json: async (log) => jsonText(log),
  markdown: async (log) => (await import('../../../report/log/markdown.ts')).logMarkdown(log),
  html: async (log, { root }) =>
    (await import('../../../report/log/page.ts')).logPage(log, basename(root), packageVersion()),
} satisfies Record<string, (log: Log, context: { root: string; paint: Paint }) => Promise<string>>;

export const command: Command = defineCommand({
  operands: '[A..B]',
  details:
    "With no range: this branch's own commits, or on the main branch the last day. One commit stands for all of its history.\nIt runs no test and changes nothing. Exit status: 0 whatever it finds.",
  options: {
    format: {
      description: 'The kind of report',
      value: 'FORMAT',
      choices: Object.keys(REPORTERS) as (keyof typeof REPORTERS)[],
    },
    output: { description: 'Write the report to a file, and only its summary to stderr', value: 'FILE' },
  },
  examples: [
    'specgate log',
    'specgate log origin/main..HEAD --format markdown',
    'specgate log HEAD --format html --output log.html',
  ],
  async run({ format = 'text', output }, [range, extra]) {
    if (extra !== undefined)
      throw new CannotCheck(`Unexpected argument ${quote(extra)}. Give one range, as A..B.`);
    const workspace = await openWorkspace(process.cwd(), { useCache: false });
    const { root, cache } = workspace;
    const { log, config } = await readLog(
      requireRepository(workspace, 'log'),
      range,
      showProgress('Reading commits'),
    );
    const paint = output === undefined ? paintFor(process.stdout) : plain;
    const text = await REPORTERS[format](log, { root, paint });
    if (output === undefined) print(text);
    else {
      const checker = new Checker(await workingTree(workspace), cache, {
        config,
        baseline: new Baseline([]),
      });
      await writeOutput(output, text, root, checker);
      tell(`${printable(headline(log))}\nWrote ${printable(output)}`);
    }
    if (range === undefined && log.commits.length === 0)
      tell('For the whole history, run: specgate log HEAD');
    return 0;
  },
});
