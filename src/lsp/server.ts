import {
  createConnection,
  type Position,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { ACTION_KINDS, codeActions } from './actions.ts';
import { definitions, hover, type RuleText, references } from './navigation.ts';
import { type OpenFile, Projects } from './projects.ts';

/** Serves on stdin and stdout. The library ends the process when the editor says so, or goes. */
export function serve(rules: readonly RuleText[]): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const projects = new Projects(connection);
  const atPosition =
    <Result>(answer: (file: OpenFile, position: Position) => Promise<Result>) =>
    async ({ textDocument, position }: TextDocumentPositionParams): Promise<Result | null> => {
      const file = await projects.find(textDocument.uri);
      return file ? answer(file, position) : null;
    };

  connection.onInitialize(() => ({
    serverInfo: { name: 'specgate' },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      codeActionProvider: { codeActionKinds: Object.values(ACTION_KINDS) },
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
    },
  }));
  documents.onDidChangeContent(({ document }) => projects.setText(document.uri, document.getText()));
  documents.onDidClose(({ document }) => projects.close(document.uri));
  connection.onHover(atPosition((file, position) => hover(file, position, rules)));
  connection.onDefinition(atPosition(definitions));
  connection.onReferences(atPosition(references));
  connection.onCodeAction(async (request) => {
    const file = await projects.find(request.textDocument.uri);
    return file ? codeActions(file, request) : [];
  });
  documents.listen(connection);
  connection.listen();
}
