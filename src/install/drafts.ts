import { join } from 'node:path';
import { inside, readIfThere, type Step, write } from './edits.ts';

/** The project's files as a plan will leave them. One file, such as package.json, can be edited for two reasons. */
export class Drafts {
  readonly #root: string;
  readonly #texts = new Map<string, string>();

  constructor(root: string) {
    this.#root = root;
  }

  read(path: string): string {
    return this.#texts.get(path) ?? readIfThere(join(this.#root, path)) ?? '';
  }

  write(path: string, text: string): void {
    this.#texts.set(path, text);
  }

  steps(): Step[] {
    return [...this.#texts].flatMap(([path, text]) => write(inside(this.#root, path), text));
  }
}
