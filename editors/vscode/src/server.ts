import type { LogOutputChannel } from 'vscode';
import { workspace } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, type StaticFeature } from 'vscode-languageclient/node';
import { type Answer, METHODS, type Target } from '../../../src/frontends/lsp/protocol.ts';
import { ask } from './dialog.ts';

const OWN_METHODS: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { specgate: true };
  },
  initialize() {},
  getState: () => ({ kind: 'static' }),
  clear() {},
};

/** A client for `specgate lsp`, not started yet. */
export function clientOf(specgate: string, outputChannel: LogOutputChannel): LanguageClient {
  // Windows starts a .cmd file only through its shell.
  const shell = process.platform === 'win32';
  const client = new LanguageClient(
    'specgate',
    { command: shell ? `"${specgate}"` : specgate, args: ['lsp', '--stdio'], options: { shell } },
    {
      // Tests in any language are guarded, and the config can make any file a spec. The server knows which.
      documentSelector: [{ scheme: 'file' }],
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        async executeCommand(command, [given], next) {
          // As before a task or a test run: git and the tests see only what is saved.
          await workspace.saveAll(false);
          // A menu passes its own object, which may not fit into JSON.
          const { uri, feature }: Target = given ?? {};
          return next(command, [{ uri, feature }]);
        },
      },
    },
  );
  client.registerFeature(OWN_METHODS);
  client.onRequest<Answer, void>(METHODS.ask, ask);
  return client;
}
