import { setTimeout as sleep } from 'node:timers/promises';

export interface Verifier {
  /** The files whose edits call for a run. */
  sources(): Promise<Set<string>>;
  run(): Promise<void>;
  /** A file changed during so many runs in a row that it is taken for their output. */
  onOutput(path: string): void;
  onFailure(error: unknown): void;
}

/** Lets a burst of saves end before a run, and a run's last file events arrive after it. */
const SETTLE_MS = 300;
const RUNS_THAT_PROVE_OUTPUT = 3;

/**
 * Runs at the start and after edits, one run at a time. An edit during a run causes another run. The application
 * under test writes files too, so a file that a run creates or keeps changing counts as output, not as an edit.
 */
export class VerifyLoop {
  readonly #verifier: Verifier;
  readonly #signal: AbortSignal;
  readonly #saved = new Set<string>();
  #sources: Set<string> | undefined;
  #outputs = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #busy: Promise<void> | undefined;

  constructor(verifier: Verifier, signal: AbortSignal) {
    this.#verifier = verifier;
    this.#signal = signal;
  }

  onSave(path: string): void {
    this.#saved.add(path);
    this.schedule();
  }

  /** The timer is not pushed back, or a log that is written all the time would keep any run from starting. */
  schedule(): void {
    if (this.#busy || this.#signal.aborted) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#busy = this.#runIfEdited()
        .catch((error) => {
          this.#saved.clear();
          if (!this.#signal.aborted) this.#verifier.onFailure(error);
        })
        .finally(() => {
          this.#busy = undefined;
          if (this.#saved.size > 0) this.schedule();
        });
    }, SETTLE_MS);
  }

  async idle(): Promise<void> {
    await this.#busy;
  }

  async #runIfEdited(): Promise<void> {
    const before = this.#sources;
    const saved = this.#takeSaved();
    let sources = await this.#verifier.sources();
    this.#sources = sources;
    const edits = saved.filter((path) => sources.has(path) || before?.has(path));
    if (before && edits.length === 0) return;
    // These files changed between runs, so they are edits and not a run's output.
    for (const path of edits) this.#outputs.delete(path);

    let streaks = new Map<string, number>();
    do {
      this.#signal.throwIfAborted();
      await this.#verifier.run();
      await sleep(SETTLE_MS, undefined, { signal: this.#signal });
      const now = await this.#verifier.sources();
      const changed = this.#takeSaved().filter((path) => sources.has(path) && !this.#outputs.has(path));
      this.#outputs = new Set([...now].filter((path) => this.#outputs.has(path) || !sources.has(path)));
      streaks = new Map(changed.map((path) => [path, (streaks.get(path) ?? 0) + 1]));
      for (const [path, runs] of streaks) {
        if (runs < RUNS_THAT_PROVE_OUTPUT) continue;
        streaks.delete(path);
        this.#outputs.add(path);
        this.#verifier.onOutput(path);
      }
      sources = now;
      this.#sources = now;
    } while (streaks.size > 0);
  }

  #takeSaved(): string[] {
    const saved = [...this.#saved];
    this.#saved.clear();
    return saved;
  }
}
