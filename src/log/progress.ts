import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../core/config.ts';
import type { RangeCommit } from '../git/range.ts';
import type { Repository } from '../git/repository.ts';
import type { Step } from '../guard/judge/range-steps.ts';
import { type Log, UNITS } from '../report/log/data.ts';
import { commitTree } from '../snapshot/git-tree.ts';
import type { Span } from './span.ts';
import { countedSpecs, progressOf, type SpecProgress, sumOf } from './tallies.ts';

/** Counts features and tasks along the first parents of a span, since the counts of two branches do not add up. */
export class ProgressLine {
  readonly #span: Span;
  readonly #config: Config;
  /** Oldest first, each with the counts of the specs that it changes. */
  readonly #line = new Map<RangeCommit, SpecProgress>();
  /** The commit before the line. Absent where that starts with a first commit. */
  readonly start: string | undefined;

  constructor(span: Span, config: Config) {
    this.#span = span;
    this.#config = config;
    const line: RangeCommit[] = [];
    this.start = span.tip;
    for (const commit of span.commits.toReversed()) {
      if (commit.id !== this.start) continue;
      line.push(commit);
      this.start = commit.parents[0];
    }
    for (const commit of line.reverse()) this.#line.set(commit, new Map());
  }

  async count({ commit, proposals: [{ result, paths }] }: Step): Promise<void> {
    const specs = this.#line.has(commit) ? countedSpecs(paths, this.#config) : [];
    if (specs.length === 0) return;
    this.#line.set(commit, structuredClone(await progressOf(await result.tree(), specs, this.#config)));
  }

  /** To be called when every commit is counted. */
  async finish(repository: Repository): Promise<Pick<Log, 'progress' | 'open'>> {
    const files = this.start === undefined ? undefined : await commitTree(repository, this.start);
    const current: SpecProgress = files
      ? await progressOf(files, countedSpecs(files.pathsBelow(''), this.#config), this.#config)
      : new Map();
    const [first] = this.#line.keys();
    const date = new Date(first?.time ?? this.#span.since ?? Date.now()).toISOString();
    const progress: Log['progress'] = [{ date, ...sumOf(current) }];
    for (const [{ id, time }, changed] of this.#line) {
      if (changed.size === 0) continue;
      const before = sumOf(current);
      for (const [path, counts] of changed) current.set(path, counts);
      const after = sumOf(current);
      if (!isDeepStrictEqual(before, after))
        progress.push({ date: new Date(time).toISOString(), commit: id, ...after });
    }

    const touched = new Set([...this.#line.values()].flatMap((changed) => [...changed.keys()]));
    const open = [...touched].sort().flatMap((path) =>
      UNITS.flatMap((unit) => {
        const tally = current.get(path)?.[unit];
        return tally && tally.done < tally.total ? { path, unit, ...tally } : [];
      }),
    );
    return { progress, open };
  }
}
