import type { Problem } from '../../../core/rule.ts';
import { didYouMean, quote } from '../../../core/words.ts';
import type { PlacedDelta } from '../read/change.ts';
import {
  fold,
  type Named,
  type RequirementBlock,
  requirementHeadings,
  textOf,
} from '../read/requirements.ts';

export interface Obstacle extends Problem {
  kind: 'header' | 'addition';
}

/** Each suggestion compares a name with all others, so only the first misses of a delta get one. */
const SUGGESTIONS = 20;

/** The requirements of a base spec while a delta is applied to them. */
class Merge {
  readonly blocks = new Map<string, RequirementBlock>();
  readonly #spellings = new Map<string, string>();
  #misses = 0;

  add(name: string, block: RequirementBlock): void {
    this.blocks.set(name, block);
    this.#spellings.set(fold(name), name);
  }

  remove(name: string): void {
    this.blocks.delete(name);
    this.#spellings.delete(fold(name));
  }

  /** The name that is there, if it is the same but for case and spacing. */
  spelling(name: string): string | undefined {
    return this.blocks.has(name) ? name : this.#spellings.get(fold(name));
  }

  suggest(name: string): string {
    const spelling = this.spelling(name);
    if (spelling !== undefined) return ` It is spelled ${quote(spelling)} there.`;
    return ++this.#misses > SUGGESTIONS ? '' : didYouMean(name, this.blocks.keys());
  }
}

/** Applies a delta in archiving's order (RENAMED, REMOVED, MODIFIED, ADDED) and tells what does not fit. */
export function* obstaclesTo(delta: PlacedDelta): Iterable<Obstacle> {
  const merge = new Merge();
  for (const block of delta.base?.blocks ?? []) merge.add(block.name, block);
  const base = `the spec of ${quote(delta.capability)}`;
  const obstacle = (
    operation: string,
    { file, start, name }: Named,
    fault: string,
    fix: string,
  ): Obstacle => ({
    kind: operation === 'ADDED' ? 'addition' : 'header',
    file,
    start,
    message: `${operation} names ${quote(name)}, ${fault}`,
    subject: `${operation} ${name}`,
    cause: operation,
    fix,
  });
  const everywhere = requirementHeadings(delta.base?.headings ?? []);
  const misplaced = new Set(everywhere.map(({ name }) => name).filter((name) => !merge.blocks.has(name)));
  // The main spec has an error of its own for that.
  const unseen = (operation: string, entry: Named): Obstacle => ({
    ...obstacle(
      operation,
      entry,
      `which stands outside "## Requirements" in ${base}, where archiving does not look.`,
      'Move it under "## Requirements" in the main spec.',
    ),
    cause: `${operation} misplaced`,
    isMinor: true,
    warnsIfNew: true,
  });
  const missing = (operation: string, entry: Named): Obstacle =>
    misplaced.has(entry.name)
      ? unseen(operation, entry)
      : obstacle(
          operation,
          entry,
          delta.base
            ? `which ${base} does not have.${merge.suggest(entry.name)}`
            : `but ${base} does not exist.`,
          'Use the exact header of the main spec, or archive the change that adds it first.',
        );

  for (const { from, to } of delta.renamed) {
    const [block, taken] = [merge.blocks.get(from.name), merge.spelling(to.name)];
    if (!block) {
      const isApplied = taken === to.name && [undefined, to.name].includes(merge.spelling(from.name));
      if (!isApplied) yield missing('RENAMED', from);
    } else if (taken === to.name || (taken !== undefined && taken !== from.name)) {
      yield obstacle(
        'RENAMED',
        to,
        `but ${base} already has ${quote(taken)}.`,
        'Choose a name that is free.',
      );
    } else {
      merge.remove(from.name);
      merge.add(to.name, block);
    }
  }
  for (const entry of delta.removed) {
    if (merge.blocks.has(entry.name)) merge.remove(entry.name);
    else yield missing('REMOVED', entry);
  }
  const coming = new Set(delta.rivals.flatMap((rival) => rival.delta.added.map(({ name }) => name)));
  for (const block of delta.modified)
    if (!merge.blocks.has(block.name) && !coming.has(block.name)) yield missing('MODIFIED', block);
  for (const block of delta.added) {
    const taken = merge.spelling(block.name);
    const existing = taken === undefined ? undefined : merge.blocks.get(taken);
    if (!existing || textOf(existing) === textOf(block)) continue;
    const fix = 'Move it under "## MODIFIED Requirements", or choose another name.';
    yield obstacle(
      'ADDED',
      block,
      `but ${base} already has ${quote(taken ?? '')}, so archiving will refuse it.`,
      fix,
    );
  }
}
