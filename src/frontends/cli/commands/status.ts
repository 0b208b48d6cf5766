import { CannotCheck } from '../../../core/errors.ts';
import { jsonText } from '../../../core/escape.ts';
import { openWorkspace } from '../../../engine/workspace.ts';
import { paintFor, print, screenOf } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';
import { gatherStatus } from '../status.ts';

export const command: Command = defineCommand({
  details: 'The verdicts are the same with or without the daemon. It exits 0 whenever it could report.',
  options: {
    all: { description: 'List every spec, even past one screen' },
    short: { description: 'One line, for a shell prompt' },
    format: { description: 'The kind of report', value: 'FORMAT', choices: ['text', 'json'] },
  },
  examples: ['specgate status', 'specgate status --short', 'specgate status --format json'],
  async run({ all, short, format }) {
    if (short && format === 'json') throw new CannotCheck('Give either --short or --format json, not both.');
    const gathering = openWorkspace(process.cwd()).then((workspace) => gatherStatus(workspace, !short));
    if (format === 'json') {
      print(jsonText(await gathering));
      return 0;
    }
    // Loaded while git works.
    const [status, { statusLine, statusText }] = await Promise.all([
      gathering,
      import('../../../report/status.ts'),
    ]);
    const screen = { ...screenOf(process.stdout), ...(all && { rows: Number.POSITIVE_INFINITY }) };
    print(short ? statusLine(status) : statusText(status, screen, paintFor(process.stdout)));
    return 0;
  },
});
