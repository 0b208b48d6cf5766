import type { TextFile } from '../../../core/text-file.ts';
import type { Gap } from './gaps.ts';
import type { Goal } from './goal.ts';
import type { Heirs } from './heirs.ts';
import { type Leftover, leftoversIn } from './leftovers.ts';
import { isInert, isOpen } from './marks.ts';
import type { Matching } from './matching.ts';
import { MOST } from './wording.ts';

/** What became of an old goal that has no partner. */
export type Fate =
  | {
      is:
        | 'removed'
        | 'repeated'
        | 'lost in a rewrite'
        | 'marked as withdrawn'
        | 'moved to a file that is not checked';
    }
  | { is: 'merged'; into: Goal }
  | Leftover;

/** One file of a spec, before and after. */
export interface FileVersions {
  olds: readonly Goal[];
  file: TextFile;
  /** The spec's folder after the commit. */
  home: string;
  /** For an OpenSpec delta, the key of its whole main spec. */
  mainSpec: string;
  /** The key of the changed files without goals, in the spec's folder or an archive. */
  sideFiles: string;
}

const REWRITTEN: Fate = { is: 'lost in a rewrite' };

export function fatesOf(
  versions: FileVersions,
  gaps: readonly Gap[],
  matching: Matching,
  heirs: Heirs,
): Map<Goal, Fate> {
  const leftoverOf = leftoversIn(versions.file, versions.olds, matching);
  const fateOf = (old: Goal, { fresh }: Gap): Fate => {
    const leftover = leftoverOf(old);
    if (leftover && 'undo' in leftover) return leftover;
    const into = heirs.absorberOf(old) ?? heirs.firstPartOf(old, fresh);
    if (into) return { is: 'merged', into };
    if (leftover) return leftover;
    if (isRepeated(old, versions.mainSpec, matching)) return { is: 'repeated' };
    if (old.key !== '' && versions.sideFiles.includes(old.key))
      return { is: 'moved to a file that is not checked' };
    if (heirs.mayReplace(old, versions.home) || hadTwin(old, versions.olds, matching)) return REWRITTEN;
    return { is: fresh.length > 0 && fresh.every(isInert) ? 'marked as withdrawn' : 'removed' };
  };
  const fates = new Map(gaps.flatMap((gap) => gap.lost.map((old) => [old, fateOf(old, gap)])));
  // Where half of a stretch may live on in other words, so may the rest.
  for (const { lost } of gaps) {
    const fated = (...names: Fate['is'][]): Goal[] =>
      lost.filter(
        (old) => old.children.length === 0 && isOpen(old) && names.includes((fates.get(old) as Fate).is),
      );
    const removed = fated('removed');
    if (fated('merged', REWRITTEN.is).length >= removed.length)
      for (const old of removed) fates.set(old, REWRITTEN);
  }
  // What heads other goals asks nothing of its own, and shares their fate if they have but one.
  for (const old of [...fates.keys()].reverse().filter(({ children }) => children.length > 0)) {
    const [first, ...others] = old.children.map((child) => fates.get(child));
    const isShared = first && old.children.some(isOpen) && others.every((fate) => fate?.is === first.is);
    fates.set(old, isShared ? first : { is: 'repeated' });
  }
  return fates;
}

/** Whether it was in the file twice, in much the same words, and the other one stays. */
function hadTwin(old: Goal, olds: readonly Goal[], matching: Matching): boolean {
  // Under another number, the same words may be another phase's checkpoint, unless they name the same code.
  const namesCode = old.file.lineText(old.file.lineAt(old.start)).includes('`');
  return olds.some(
    (other) =>
      (other.id === old.id || (namesCode && other.key === old.key)) &&
      matching.partnerOf(other) &&
      matching.scale.share(old.words, other.allWords) >= MOST,
  );
}

/** Whether the same is still asked: by a twin or, once a delta leaves a requirement alone, by the main spec. */
export function isRepeated(old: Goal, mainSpec: string, matching: Matching): boolean {
  const isRequirementKept = old.parent && matching.partnerOf(old.parent);
  if (old.key !== '' && !isRequirementKept && mainSpec.includes(old.key)) return true;
  // Each phase may end with the same checkpoint, so a task has a twin only in a copy of its line.
  const lineOf = ({ file, start }: Goal): string => file.lineText(file.lineAt(start)).replace(/\[.\]/, '');
  const isCopy = (goal: Goal): boolean =>
    lineOf(goal) === lineOf(old) && goal.parent?.key === old.parent?.key;
  return matching.current.some(
    (goal) => goal.key === old.key && goal.spec === old.spec && (!old.task || isCopy(goal)),
  );
}
