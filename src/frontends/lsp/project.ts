import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Connection, MessageType } from 'vscode-languageserver';
import { groupBy } from '../../core/collections.ts';
import { messageOf } from '../../core/errors.ts';
import type { Finding } from '../../core/finding.ts';
import type { Checker } from '../../engine/checker.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { KeepCurrent } from '../../live/keep-current.ts';
import { Cache } from '../../state/cache.ts';
import { placedFaults, toDiagnostic } from './diagnostics.ts';

/** One repository's open documents, and the findings of the specs that they are part of. */
export class Project {
  readonly #connection: Connection;
  /** The root as the editor names it, which may be through a link. */
  readonly #root: string;
  readonly #buffers = new Map<string, string>();
  /** Editors compare URIs as text, and each encodes them in its own way. */
  readonly #uris = new Map<string, string>();
  readonly #current: KeepCurrent;
  #findings = new Map<string, Finding[]>();
  #published = new Set<string>();

  constructor(connection: Connection, workspace: Workspace, root: string) {
    this.#connection = connection;
    this.#root = root;
    // Keystrokes would push the saved versions' verdicts out of the cache, which the hook needs.
    this.#current = new KeepCurrent(
      { ...workspace, cache: new Cache() },
      {
        onUpdate: ({ verdicts }, _time, { paths }) =>
          this.#publish(
            verdicts.flatMap(({ findings }) => findings),
            [...paths],
          ),
        onFailure: (error) => this.#fail(messageOf(error)),
        onBlind: (note) => connection.console.warn(note),
      },
      { buffers: this.#buffers },
    );
    this.#current.watch();
  }

  setText(path: string, uri: string, text: string): void {
    const isNew = !this.#buffers.has(path);
    this.#buffers.set(path, text);
    this.#uris.set(path, uri);
    this.#current.changes.add({ path, relist: isNew });
  }

  close(path: string): void {
    this.#buffers.delete(path);
    this.#current.changes.add({ path, relist: true });
  }

  uriOf(path: string): string {
    return this.#uris.get(path) ?? pathToFileURL(join(this.#root, path)).href;
  }

  /** Waits for the latest keystroke to be checked, since an edit for an older text would land in the wrong place. */
  async findingsIn(path: string): Promise<Finding[]> {
    await this.#current.changes.flush();
    return this.#findings.get(path) ?? [];
  }

  /** Undefined while nothing can be checked. */
  async checker(): Promise<Checker | undefined> {
    await this.#current.changes.flush();
    return this.#current.monitor.checker();
  }

  /** An open file that was just `checked` gets diagnostics even when the list is empty. */
  #publish(findings: readonly Finding[], checked: readonly string[] = []): void {
    this.#findings = groupBy(findings, ({ file }) => file);
    const byUri = new Map([...this.#findings].map(([path, own]) => [this.uriOf(path), own]));
    const open = checked.filter((path) => this.#buffers.has(path)).map((path) => this.uriOf(path));
    for (const uri of new Set([...this.#published, ...byUri.keys(), ...open]))
      this.#connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri)?.map(toDiagnostic) ?? [] });
    this.#published = new Set(byUri.keys());
  }

  /** Clears the old findings, which may be stale, and shows the error, since no findings would look like a pass. */
  #fail(message: string): void {
    const faults = placedFaults(message);
    this.#publish(faults);
    if (faults.some(({ file }) => this.#buffers.has(file))) return;
    const warning = { type: MessageType.Error, message: `specgate cannot check: ${message}` };
    this.#connection.sendNotification('window/showMessage', warning);
  }
}
