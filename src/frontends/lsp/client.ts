import { type ClientCapabilities, type Connection, MessageType } from 'vscode-languageserver';
import { printable } from '../../core/escape.ts';
import { type Answer, METHODS, type Question } from './protocol.ts';

const TYPES = { info: MessageType.Info, warning: MessageType.Warning, error: MessageType.Error };

/** The editor, and how to reach the person at it. */
export class Client {
  readonly connection: Connection;
  capabilities: ClientCapabilities = {};

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Whether it knows specgate's own methods. */
  get isExtended(): boolean {
    return Boolean(this.capabilities.experimental?.specgate);
  }

  tell(type: keyof typeof TYPES, text: string): void {
    // VS Code would turn `[text](command:…)` in a feature's name into a link.
    const message = text.split('\n').map(printable).join('\n').replaceAll('](', '] (');
    this.connection.sendNotification('window/showMessage', { type: TYPES[type], message });
  }

  async ask(question: Question): Promise<Answer> {
    if (this.isExtended) return this.connection.sendRequest(METHODS.ask, question);
    const { title, lines, action, hasNext } = question;
    // No comes first, since Enter picks the first, and so does an editor's command to accept a message.
    const actions = ['No', action].map((label) => ({ title: label }));
    const chosen = await this.connection.window.showWarningMessage([...lines, title].join('\n'), ...actions);
    if (chosen?.title === action) return 'yes';
    return chosen && hasNext ? 'skip' : 'stop';
  }

  refreshLenses(): void {
    if (this.capabilities.workspace?.codeLens?.refreshSupport)
      this.connection.sendRequest('workspace/codeLens/refresh').catch(() => {});
  }
}
