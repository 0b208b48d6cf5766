import { forgetHookEnvironment } from '../../../process/environment.ts';
import { serve } from '../../lsp/server.ts';
import { type Command, defineCommand } from '../command.ts';
import { ruleCatalogue } from '../rule-catalogue.ts';

export const command: Command = defineCommand({
  details: 'Diagnostics as you type, quick fixes, hover, navigation and approval. An editor starts it.',
  options: {
    stdio: { description: 'Talk on stdin and stdout, which is also the default' },
    clientProcessId: { description: 'Exit when this process does', value: 'PID' },
  },
  examples: ['specgate lsp --stdio'],
  async run() {
    // Git may have started the editor, for a commit message.
    forgetHookEnvironment();
    serve(await ruleCatalogue());
    return new Promise(() => {});
  },
});
