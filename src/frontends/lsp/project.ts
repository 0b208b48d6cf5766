import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Claim } from '../../core/claim.ts';
import { groupBy } from '../../core/collections.ts';
import { DEFAULT_CONFIG } from '../../core/config.ts';
import { messageOf } from '../../core/errors.ts';
import type { Finding } from '../../core/finding.ts';
import { isWithin } from '../../core/paths.ts';
import { TextFile } from '../../core/text-file.ts';
import type { Checker } from '../../engine/checker.ts';
import { specsOf } from '../../engine/discover.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { mayBeGuarded } from '../../guard/goals/paths.ts';
import { isAboutChange } from '../../guard/judge/findings.ts';
import { KeepCurrent } from '../../live/keep-current.ts';
import type { Update } from '../../report/watch-event.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { Cache } from '../../state/cache.ts';
import type { Client } from './client.ts';
import { placedFaults, toDiagnostic } from './diagnostics.ts';
import { Overview } from './overview.ts';
import { METHODS, type ProjectStatus } from './protocol.ts';

/** One repository's open documents, and the findings of the specs that they are part of. */
export class Project {
  readonly workspace: Workspace;
  proof: Claim[] = [];
  readonly #client: Client;
  /** The root as the editor names it, which may be through a link. */
  readonly #root: string;
  readonly #buffers = new Map<string, string>();
  /** Editors compare URIs as text, and each encodes them in its own way. */
  readonly #uris = new Map<string, string>();
  readonly #current: KeepCurrent;
  /** Made when the status is first wanted, since that takes a check of every spec. */
  #overview: Overview | undefined;
  #findings = new Map<string, Finding[]>();
  #published = new Set<string>();

  constructor(client: Client, workspace: Workspace, root: string) {
    this.#client = client;
    this.#root = root;
    // Keystrokes would push the saved versions' verdicts out of the cache, which the hook needs.
    this.workspace = { ...workspace, cache: new Cache() };
    this.#current = new KeepCurrent(
      this.workspace,
      {
        onUpdate: (update, _time, { paths }) => this.#update(update, [...paths]),
        onFailure: (error) => this.#fail(messageOf(error)),
        onBlind: (note) => client.connection.console.warn(note),
        onSave: (path) => {
          if (mayBeGuarded(path, this.#current.monitor.config ?? DEFAULT_CONFIG))
            this.#overview?.recheckWaiting();
        },
        onRun: ({ git, everything }) => {
          if (git || everything) this.#overview?.recheckWaiting();
        },
      },
      { buffers: this.#buffers, wantsEverySpec: () => this.#overview !== undefined },
    );
    if (client.isExtended) this.#openOverview();
    this.#current.watch();
  }

  setText(path: string, uri: string, text: string): void {
    const isNew = !this.#buffers.has(path);
    this.#buffers.set(path, text);
    this.#uris.set(path, uri);
    if (isNew || this.#current.monitor.dependsOn(path)) this.#current.changes.add({ path, relist: isNew });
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

  /** The open files at or below a path that hold a guarded change. */
  async flaggedAt(path: string): Promise<string[]> {
    await this.#current.changes.flush();
    return [...this.#findings]
      .filter(([file, own]) => isWithin(file, path) && own.some(isAboutChange))
      .map(([file]) => file);
  }

  /** Those whose buffer differs from a file on disk. */
  async unsavedAmong(paths: readonly string[]): Promise<string[]> {
    const disk = await workingTree(this.workspace);
    const unsaved: string[] = [];
    for (const path of new Set(paths.filter((each) => this.#buffers.has(each)))) {
      const saved = await disk.read(path).catch(() => undefined);
      // Neovim ends every buffer with a newline, whether or not the file has one.
      const text = new TextFile(path, this.#buffers.get(path) ?? '').text.trimEnd();
      if (saved && saved.text.trimEnd() !== text) unsaved.push(path);
    }
    return unsaved;
  }

  /** Undefined while nothing can be checked. */
  async checker(): Promise<Checker | undefined> {
    await this.#current.changes.flush();
    return this.#current.monitor.checker();
  }

  async status(): Promise<ProjectStatus | undefined> {
    const overview = this.#overview ?? this.#openOverview();
    this.#current.retell();
    await this.#current.changes.flush();
    return overview.current();
  }

  #openOverview(): Overview {
    this.#overview = new Overview(this, (status) => {
      if (this.#client.isExtended) this.#client.connection.sendNotification(METHODS.status, status);
    });
    return this.#overview;
  }

  #update(update: Update, checked: readonly string[]): void {
    const specs = specsOf(this.#buffers.keys(), this.#current.monitor.config ?? DEFAULT_CONFIG);
    const open = new Set([...this.#buffers.keys(), ...specs.map(({ path }) => path)]);
    this.#publish(
      update.verdicts.filter(({ path }) => open.has(path)).flatMap(({ findings }) => findings),
      checked,
    );
    this.proof = update.proof;
    if (update.isProofNew) this.#client.refreshLenses();
    this.#overview?.setChecked(update);
  }

  /** An open file that was just `checked` gets diagnostics even when the list is empty. */
  #publish(findings: readonly Finding[], checked: readonly string[] = []): void {
    this.#findings = groupBy(findings, ({ file }) => file);
    const byUri = new Map([...this.#findings].map(([path, own]) => [this.uriOf(path), own]));
    const open = checked.filter((path) => this.#buffers.has(path)).map((path) => this.uriOf(path));
    for (const uri of new Set([...this.#published, ...byUri.keys(), ...open]))
      this.#client.connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri)?.map(toDiagnostic) ?? [] });
    this.#published = new Set(byUri.keys());
  }

  /** Clears the old findings, which may be stale, and shows the error, since no findings would look like a pass. */
  #fail(error: string): void {
    const faults = placedFaults(error);
    this.#publish(faults);
    this.#overview?.setChecked({ error });
    if (!faults.some(({ file }) => this.#buffers.has(file)))
      this.#client.tell('error', `specgate cannot check: ${error}`);
  }
}
