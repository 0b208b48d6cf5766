import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import type { Repository } from '../../git/repository.ts';
import { isTrailer } from './trailer.ts';

const SCISSORS = /^\S+ -{24} >8 -{24}$/m;

/** Git tells its hooks that no editor will open by naming the shell's no-op as the editor. */
export function usesEditor(): boolean {
  return process.env.GIT_EDITOR !== ':';
}

/** The file that git hands to its message hooks. */
export class CommitMessage {
  readonly #repository: Repository;
  readonly #path: string;
  readonly text: string;

  constructor(repository: Repository, path: string) {
    this.#repository = repository;
    this.#path = path;
    this.text = readFileSync(path, 'utf8').split(SCISSORS)[0] ?? '';
  }

  /** Whether git would abort, were it not for our trailers. Without an editor, `#12 Fix` is no comment. */
  async isEmpty(): Promise<boolean> {
    return !hasWords(usesEditor() ? await this.#withoutComments() : this.text);
  }

  async addTrailers(trailers: readonly string[]): Promise<void> {
    const present = new Set(this.text.split('\n').map((line) => line.trim()));
    const missing = trailers.filter((trailer) => !present.has(trailer));
    if (missing.length === 0) return;
    if (!this.text.endsWith('\n')) appendFileSync(this.#path, '\n');
    // Git would put a trailer above a message that looks like a comment, and so make it the subject.
    if (!hasWords(await this.#withoutComments()))
      return appendFileSync(this.#path, `\n${missing.join('\n')}\n`);
    const placing = ['--no-divider', '--where=end', '--if-exists=add', '--if-missing=add'];
    const additions = missing.map((trailer) => `--trailer=${trailer}`);
    await this.#repository.text([
      'interpret-trailers',
      '--in-place',
      ...placing,
      ...additions,
      '--',
      this.#path,
    ]);
  }

  /** Adds the trailers to the final message, unless that would keep git from aborting. */
  async finish(trailers: readonly string[], template: string | undefined): Promise<void> {
    if (trailers.length === 0 || this.text === template) return;
    if (!(await this.isEmpty())) return this.addTrailers(trailers);
    // Latin-1 carries any encoding through unchanged.
    const lines = readFileSync(this.#path, 'latin1').split('\n');
    writeFileSync(this.#path, lines.filter((line) => !isTrailer(line)).join('\n'), 'latin1');
  }

  #withoutComments(): Promise<string> {
    return this.#repository.text(['stripspace', '--strip-comments'], { input: this.text });
  }
}

function hasWords(text: string): boolean {
  return text
    .split('\n')
    .some((line) => line.trim() !== '' && !isTrailer(line) && !line.startsWith('Signed-off-by: '));
}
