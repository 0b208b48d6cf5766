import { commands, type ExtensionContext, type LogOutputChannel, Uri, window, workspace } from 'vscode';
import { type LanguageClient, State } from 'vscode-languageclient/node';
import { type Diff, METHODS, type Target } from '../../../src/frontends/lsp/protocol.ts';
import { serveDiffTexts, showDiffs } from './diffs.ts';
import { Display } from './display.ts';
import { findSpecgate } from './find-specgate.ts';
import { SHOW_DIFFS } from './rows.ts';
import { clientOf } from './server.ts';

let client: LanguageClient | undefined;

/** The editor never calls this in an untrusted workspace: see `capabilities` in package.json. */
export async function activate(context: ExtensionContext): Promise<void> {
  const display = new Display();
  const log = window.createOutputChannel('specgate', { log: true });
  let turn = Promise.resolve();
  const restart = (): Promise<void> => {
    turn = turn.then(deactivate).then(() => start(context, display, log));
    return turn;
  };
  context.subscriptions.push(
    display,
    log,
    serveDiffTexts(),
    workspace.onDidChangeWorkspaceFolders(restart),
    commands.registerCommand('specgate.restart', restart),
    commands.registerCommand('specgate.showLog', () => log.show()),
    commands.registerCommand('specgate.help', () =>
      commands.executeCommand('markdown.showPreview', Uri.joinPath(context.extensionUri, 'readme.md')),
    ),
    commands.registerCommand(SHOW_DIFFS, async (target: Target) =>
      showDiffs((await client?.sendRequest<Diff[]>(METHODS.diffs, target)) ?? []),
    ),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  // A client that never started refuses to stop.
  await client?.dispose().catch(() => {});
  client = undefined;
}

function start(context: ExtensionContext, display: Display, log: LogOutputChannel): void {
  const specgate = findSpecgate(workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? []);
  if (specgate === undefined) {
    display.setState('missing');
    offerHelpOnce(context);
    return;
  }
  log.info(`Starting ${specgate}`);
  const started = clientOf(specgate, log);
  client = started;
  started.onNotification(METHODS.status, (status) => display.setStatus(status));
  started.onDidChangeState(({ newState }) => {
    if (client !== started) return;
    const running = started.initializeResult?.capabilities.experimental?.specgate ? 'running' : 'outdated';
    display.setState(
      newState === State.Running ? running : newState === State.Starting ? 'starting' : 'stopped',
    );
  });
  // Not awaited, so that a server that hangs can be restarted. The client logs a failure, and its state shows it.
  started.start().catch(() => {});
}

/** After that, the status bar and the side view say it. */
async function offerHelpOnce({ workspaceState }: ExtensionContext): Promise<void> {
  if (workspaceState.get('offeredHelp')) return;
  await workspaceState.update('offeredHelp', true);
  const message = 'specgate is neither in this project nor on PATH, so its specs are not checked.';
  if (await window.showWarningMessage(message, 'How to Install'))
    await commands.executeCommand('specgate.help');
}
