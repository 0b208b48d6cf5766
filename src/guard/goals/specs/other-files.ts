import { remember } from '../../../core/collections.ts';
import { isArchived, isWithin, nameOf } from '../../../core/paths.ts';
import type { SpecCommit } from './commit.ts';
import type { Goal } from './goal.ts';
import { isBackground } from './paths.ts';
import { keyOf } from './wording.ts';

/** The Markdown files that a commit adds and in which no format finds a goal. Goals may have moved there. */
export class OtherFiles {
  readonly #commit: SpecCommit;
  readonly #added: string[];
  readonly #keys = new Map<string, Promise<string>>();

  constructor(commit: SpecCommit, current: readonly Goal[]) {
    const read = new Set(current.map(({ file }) => file.path));
    this.#commit = commit;
    this.#added = commit.paths.filter(
      (path) => /\.md$/i.test(path) && !commit.before.entryKind(path) && !read.has(path),
    );
  }

  /** As after a spec is moved to `docs/`, or was copied to another number in an earlier commit. */
  async holdMostOf(goals: readonly Goal[]): Promise<boolean> {
    const { spec, file } = goals[0] as Goal;
    const tail = `/${nameOf(spec)}${file.path.slice(spec.length)}`.replace(/^\/\d+-/, '-');
    const copies = this.#commit.after
      .pathsBelow('')
      .filter((path) => path.endsWith(tail) && path !== file.path);
    const wording = await this.keyOfFiles([
      ...this.#added,
      ...copies.filter((path) => this.#commit.before.entryKind(path)),
    ]);
    return goals.filter(({ key }) => key !== '' && wording.includes(key)).length > goals.length / 2;
  }

  /** Those in a spec's folder or an archive, as after a long task list is cut in two. */
  keyOfSideFiles(spec: string): Promise<string> {
    return this.keyOfFiles(
      this.#added.filter((path) => !isBackground(path) && (isWithin(path, spec) || isArchived(path))),
    );
  }

  /** A file that cannot be read holds no goal. */
  async keyOfFiles(paths: readonly string[]): Promise<string> {
    const keyOfFile = async (path: string): Promise<string> =>
      keyOf((await this.#commit.after.read(path))?.text ?? '');
    const keys = await Promise.allSettled(
      paths.map((path) => remember(this.#keys, path, () => keyOfFile(path))),
    );
    return keys.map((key) => (key.status === 'fulfilled' ? key.value : '')).join('\n');
  }
}
