import {
  type ClientCapabilities,
  createConnection,
  type HoverParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { ACTION_KINDS, codeActions } from './actions.ts';
import { Client } from './client.ts';
import { Commands } from './commands.ts';
import { featureLenses } from './features.ts';
import { definitions, hover, type RuleText, references } from './navigation.ts';
import { type OpenFile, Projects } from './projects.ts';
import { COMMANDS, METHODS } from './protocol.ts';

/** Serves on stdin and stdout. The library ends the process when the editor asks it to, or exits. */
export function serve(rules: readonly RuleText[]): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const client = new Client(connection);
  const projects = new Projects(client);
  const commands = new Commands(client, projects);
  const inFile =
    <Request extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (file: OpenFile, request: Request) => Promise<Result>,
    ) =>
    async (request: Request): Promise<Result | null> => {
      const file = await projects.find(request.textDocument.uri);
      return file ? answer(file, request) : null;
    };

  connection.onInitialize(({ capabilities, workspaceFolders }) => {
    client.capabilities = capabilities;
    connection.onInitialized(() => {
      if (client.isExtended) for (const { uri } of workspaceFolders ?? []) projects.addFolder(uri);
    });
    return { serverInfo: { name: 'specgate' }, capabilities: offeredTo(capabilities) };
  });
  documents.onDidChangeContent(({ document }) => projects.setText(document.uri, document.getText()));
  documents.onDidClose(({ document }) => projects.close(document.uri));
  connection.onHover(inFile((file, { position }: HoverParams) => hover(file, position, rules)));
  connection.onDefinition(inFile(definitions));
  connection.onReferences(inFile(references));
  connection.onCodeAction(inFile(codeActions));
  connection.onCodeLens(inFile(featureLenses));
  connection.onExecuteCommand((request) => commands.execute(request));
  connection.onRequest(METHODS.diffs, (target: unknown) => commands.diffs(target));
  documents.listen(connection);
  connection.listen();
}

function offeredTo({ textDocument }: ClientCapabilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    // An action that carries its edit may only go to a client that asks for that form.
    codeActionProvider: textDocument?.codeAction?.codeActionLiteralSupport
      ? { codeActionKinds: Object.values(ACTION_KINDS) }
      : false,
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    codeLensProvider: {},
    executeCommandProvider: { commands: Object.values(COMMANDS) },
    experimental: { specgate: true },
  };
}
