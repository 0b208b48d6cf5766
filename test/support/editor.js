import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { eventually } from './daemon.js';
import { BIN } from './repo.js';

/** `specgate lsp` as a real process, behind the protocol's own client connection. */
export class Editor {
  diagnostics = new Map();
  messages = [];
  questions = [];
  #documents = new Map();

  /** `isExtended` makes it a client that takes specgate's own methods, as the VS Code extension is. */
  static async start(t, repo, { root = repo.root, env, isExtended } = {}) {
    const editor = new Editor(repo, root, env);
    t.after(() => editor.child.kill('SIGKILL'));
    await editor.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: null,
      workspaceFolders: [{ uri: pathToFileURL(root).href, name: 'project' }],
      capabilities: isExtended ? { experimental: { specgate: true } } : {},
    });
    await editor.connection.sendNotification('initialized', {});
    return editor;
  }

  constructor(repo, root, env) {
    this.root = root;
    this.child = spawn(process.execPath, [BIN, 'lsp', '--stdio'], {
      cwd: repo.home,
      env: { ...repo.env, ...env },
    });
    this.exited = once(this.child, 'close').then(([code]) => code);
    this.connection = createProtocolConnection(this.child.stdout, this.child.stdin);
    this.connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
      this.diagnostics.set(uri, diagnostics);
      this.onDiagnostics?.(diagnostics);
    });
    this.connection.onNotification('window/showMessage', ({ message }) => this.messages.push(message));
    this.connection.onNotification('specgate/status', (status) => {
      this.status = status;
    });
    for (const method of ['window/showMessageRequest', 'specgate/ask']) {
      this.connection.onRequest(method, (question) => {
        this.questions.push(question);
        return this.answer?.(question) ?? null;
      });
    }
    this.connection.listen();
  }

  /** Runs one of the server's commands, and gives the last message. `answer` stands for the person. */
  async command(name, answer, ...args) {
    this.answer = answer;
    await this.connection.sendRequest('workspace/executeCommand', {
      command: `specgate.${name}`,
      arguments: args,
    });
    return this.messages.at(-1);
  }

  uri(path) {
    return pathToFileURL(`${this.root}/${path}`).href;
  }

  text(path) {
    return this.#documents.get(path).getText();
  }

  open(path, text) {
    const textDocument = { uri: this.uri(path), languageId: 'markdown', version: 1, text };
    this.#documents.set(path, TextDocument.create(...Object.values(textDocument)));
    return this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  close(path) {
    return this.connection.sendNotification('textDocument/didClose', {
      textDocument: { uri: this.uri(path) },
    });
  }

  /** The range of the first occurrence of a text. */
  find(path, text) {
    const document = this.#documents.get(path);
    const start = document.getText().indexOf(text);
    return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
  }

  type(path, old, text) {
    return this.#change(path, { range: this.find(path, old), text });
  }

  apply(path, { edit }) {
    return this.#change(path, {
      text: TextDocument.applyEdits(this.#documents.get(path), edit.changes[this.uri(path)]),
    });
  }

  /** Sends a request about the first occurrence of a text. */
  ask(method, path, text, context = { diagnostics: [] }) {
    const range = this.find(path, text);
    const request = { textDocument: { uri: this.uri(path) }, position: range.start, range, context };
    return this.connection.sendRequest(`textDocument/${method}`, request);
  }

  /** Waits until the rules of the file's errors are exactly these, and gives those errors. */
  errors(path, ...rules) {
    const now = () => this.diagnostics.get(this.uri(path))?.filter(({ severity }) => severity === 1);
    return eventually(
      () =>
        now()
          ?.map(({ code }) => code)
          .join() === rules.join() && now(),
      () => `${rules} in ${path}: ${JSON.stringify([...this.diagnostics])}`,
      20_000,
    );
  }

  #change(path, change) {
    const document = this.#documents.get(path);
    TextDocument.update(document, [change], document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    return this.connection.sendNotification('textDocument/didChange', {
      textDocument,
      contentChanges: [change],
    });
  }
}
