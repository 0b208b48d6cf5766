import { Cache } from '../state/cache.ts';

/** Keeps the last result under each name and writes no file. From one commit to the next, few inputs change. */
export class MemoryCache extends Cache {
  readonly #last = new Map<string, { input: string; value: Promise<unknown> }>();

  override remember<Value>(name: string, input: string, compute: () => Promise<Value>): Promise<Value> {
    const last = this.#last.get(name);
    const value = last?.input === input ? (last.value as Promise<Value>) : compute();
    this.#last.set(name, { input, value });
    return value;
  }
}
