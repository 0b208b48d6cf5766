import { printable } from '../../../core/escape.ts';
import { openWorkspace } from '../../../engine/workspace.ts';
import { hookHealth } from '../../../install/health.ts';
import { setUpClone } from '../../../install/setup.ts';
import { tell } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  details:
    "The project's prepare script runs this. It changes no tracked file, and is silent unless something is wrong.",
  options: { husky: { description: 'Set husky up as well' } },
  examples: ['specgate setup'],
  async run({ husky = false }) {
    const { repository } = await openWorkspace(process.cwd());
    if (!repository || !(await setUpClone(repository, husky))) return 0;
    const { problems, warnings } = await hookHealth(repository);
    for (const { message, fix } of [...problems, ...warnings])
      tell(`specgate: ${printable(message)}\nRun: ${printable(fix)}`);
    return 0;
  },
});
