import { commands, Disposable, EventEmitter, StatusBarAlignment, window } from 'vscode';
import type { ProjectStatus } from '../../../src/frontends/lsp/protocol.ts';
import { type Row, rowsOf } from './rows.ts';
import { type ServerState, showStatus } from './status-bar.ts';

const VIEW = 'specgate.view';

/** The side view and the status bar item. */
export class Display {
  readonly #changed = new EventEmitter<void>();
  readonly #item = window.createStatusBarItem('specgate', StatusBarAlignment.Left);
  readonly #view = window.createTreeView<Row>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: this.#changed.event,
      getChildren: (row) => (row ? row.children : rowsOf(this.#shown())),
      getTreeItem: (row) => row,
    },
  });
  readonly #projects = new Map<string, ProjectStatus>();
  #state: ServerState = 'starting';

  constructor() {
    Object.assign(this.#item, { name: 'specgate', command: `${VIEW}.focus` });
  }

  /** Whatever a server said ends with it. */
  setState(state: ServerState): void {
    this.#state = state;
    if (state !== 'running') this.#projects.clear();
    this.#draw();
  }

  setStatus(status: ProjectStatus): void {
    this.#projects.set(status.root, status);
    this.#draw();
  }

  dispose(): void {
    Disposable.from(this.#changed, this.#item, this.#view).dispose();
  }

  #shown(): ProjectStatus[] {
    return [...this.#projects.values()].filter(
      ({ error, specs, waiting }) => error || specs.length + waiting.length > 0,
    );
  }

  #draw(): void {
    const projects = this.#shown();
    const value = projects.flatMap(({ waiting }) => waiting).length;
    showStatus(this.#item, this.#state, projects);
    this.#view.badge = { value, tooltip: `${value} waiting for approval` };
    commands.executeCommand('setContext', 'specgate.state', this.#state);
    commands.executeCommand('setContext', 'specgate.isWaiting', value > 0);
    this.#changed.fire();
  }
}
