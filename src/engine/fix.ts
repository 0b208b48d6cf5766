import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { groupBy, remember } from '../core/collections.ts';
import { applyEdits } from '../core/edits.ts';
import type { Finding } from '../core/finding.ts';
import type { SpecRef } from '../core/format.ts';
import { hasListName } from '../formats/features/discover.ts';
import { encodeLike, FileTree } from '../snapshot/file-tree.ts';
import { Cache } from '../state/cache.ts';
import { Checker, type Outcome } from './checker.ts';

export interface Mended {
  path: string;
  before: Uint8Array;
  after: Uint8Array;
}

export interface FixPlan {
  files: Mended[];
  /** Path to the reason why its safe edits cannot be made. */
  refusals: Map<string, string>;
  /** The findings that the specs have once the files are written. */
  remaining: Finding[];
}

type Contents = ReadonlyMap<string, Uint8Array>;

/** Works out what `fix` would write, and writes nothing. */
export async function planFix(checker: Checker, outcomes: readonly Outcome[]): Promise<FixPlan> {
  const { source } = checker.files;
  const read = new Map<string, Promise<Uint8Array>>();
  const mended = new Map<string, Uint8Array>();
  const refusals = new Map<string, string>();
  const original = (path: string): Promise<Uint8Array> => remember(read, path, () => source.bytes(path));
  const current = async (path: string): Promise<Uint8Array> => mended.get(path) ?? original(path);

  async function findingsOf(spec: SpecRef, trial: Contents = new Map()): Promise<Finding[]> {
    const files = new FileTree({ ...source, bytes: async (path) => trial.get(path) ?? current(path) });
    return (await new Checker(files, new Cache(), checker).check(spec)).verdict?.findings ?? [];
  }

  async function edited(findings: readonly Finding[]): Promise<Contents> {
    const contents = new Map<string, Uint8Array>();
    for (const [path, own] of groupBy(findings, ({ file }) => file)) {
      if (source.kindOf(path) !== 'file') {
        refusals.set(
          path,
          'It is reached through a link. Run fix on the file that the link names, or mend it by hand.',
        );
        continue;
      }
      const bytes = await current(path);
      const text = legacyHookDecode(bytes);
      const after = encodeLike(
        bytes,
        applyEdits(
          text,
          own.map(({ edits = [] }) => edits),
        ),
      );
      if (!encodeLike(bytes, text).equals(bytes))
        refusals.set(path, 'It is not valid UTF-8 or UTF-16. Save it as UTF-8 first.');
      else if (!after.equals(bytes)) contents.set(path, after);
    }
    return contents;
  }

  /** Keeps the edits if they lessen the findings and add none; else looks for a half of them that does. */
  async function improve(
    spec: SpecRef,
    before: Finding[],
    candidates: Finding[],
  ): Promise<Finding[] | undefined> {
    const trial = await edited(candidates);
    if (trial.size === 0) return undefined;
    const after = await findingsOf(spec, trial);
    if (isBetter(after, before)) {
      for (const [path, bytes] of trial) mended.set(path, bytes);
      return after;
    }
    if (candidates.length === 1) return undefined;
    const half = candidates.length >> 1;
    return (
      (await improve(spec, before, candidates.slice(0, half))) ??
      improve(spec, before, candidates.slice(half))
    );
  }

  const remaining: Finding[][] = [];
  for (const { spec, verdict } of outcomes) {
    let findings = verdict?.findings ?? [];
    // Judged again on the very bytes that get edited, in case the file was saved since.
    let next =
      spec.locator.id !== 'features' && findings.some(isFixable) ? await findingsOf(spec) : undefined;
    while (next) {
      findings = next;
      next = await improve(spec, findings, findings.filter(isFixable));
    }
    remaining.push(findings);
  }
  const files = [...mended].map(async ([path, after]) => ({ path, before: await original(path), after }));
  return { files: await Promise.all(files), refusals, remaining: remaining.flat() };
}

export function isFixable({ file, edits }: Finding): boolean {
  return edits?.every((edit) => edit.safe) === true && !hasListName(file);
}

function isBetter(after: readonly Finding[], before: readonly Finding[]): boolean {
  const kinds = (findings: readonly Finding[]): Map<string, Finding[]> =>
    groupBy(findings, ({ file, rule, severity }) => `${rule} ${severity} ${file}`);
  const had = kinds(before);
  return (
    after.length < before.length &&
    [...kinds(after)].every(([kind, own]) => own.length <= (had.get(kind)?.length ?? 0))
  );
}
