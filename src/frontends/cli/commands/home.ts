import { HOME } from '../../../installation.ts';
import { print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  details: 'Installed hooks ask this of a specgate command that is a shim rather than a link.',
  options: {},
  examples: ['specgate home'],
  async run() {
    print(HOME);
    return 0;
  },
});
