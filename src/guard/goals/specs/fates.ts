import type { TextFile } from '../../../core/text-file.ts';
import type { Gap } from './gaps.ts';
import type { Goal } from './goal.ts';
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
  /** For an OpenSpec delta, the key of its whole main spec. */
  mainSpec: string;
  /** The key of the changed files without goals, in the spec's folder or an archive. */
  sideFiles: string;
}

const SPLIT = 0.6;
const ALIKE_IN_PLACE = 0.25;
const ALIKE_ELSEWHERE = 0.35;
/** Where this many goals, and this share of a file's, are in other words, any of them may stand for a lost one. */
const REWRITE = { goals: 3, share: 0.25 };
const WORDS_OF_A_SUMMARY = 5;

export function fatesOf(versions: FileVersions, gaps: readonly Gap[], matching: Matching): Map<Goal, Fate> {
  const leftoverOf = leftoversIn(versions.file, versions.olds, matching);
  const isRewrite = isRewritten(versions, matching);
  const unpaired = matching.unpaired(matching.current).filter(({ file }) => file === versions.file);
  const hasLookalike = (old: Goal): boolean =>
    unpaired.some((goal) => matching.scale.share(old.words, goal.allWords) >= ALIKE_ELSEWHERE);
  const fateOf = (old: Goal, { fresh }: Gap): Fate => {
    const leftover = leftoverOf(old);
    if (leftover && 'undo' in leftover) return leftover;
    const into = matching.absorberOf(old) ?? successorOf(old, fresh, matching);
    if (into) return { is: 'merged', into };
    if (leftover) return leftover;
    if (isRepeated(old, versions.mainSpec, matching)) return { is: 'repeated' };
    if (old.key !== '' && versions.sideFiles.includes(old.key))
      return { is: 'moved to a file that is not checked' };
    if (fresh.length > 0 && fresh.every(isInert)) return { is: 'marked as withdrawn' };
    const isRestated =
      isRewrite || fresh.length > 0 || hasLookalike(old) || isRequirementRestated(old, matching);
    return { is: isRestated ? 'lost in a rewrite' : 'removed' };
  };
  const fates = new Map(gaps.flatMap((gap) => gap.lost.map((old) => [old, fateOf(old, gap)])));
  // What heads other goals asks nothing of its own, and shares their fate if they have but one.
  for (const old of [...fates.keys()].reverse().filter(({ children }) => children.length > 0)) {
    const [first, ...others] = old.children.map((child) => fates.get(child));
    const isShared = first && old.children.some(isOpen) && others.every((fate) => fate?.is === first.is);
    fates.set(old, isShared ? first : { is: 'repeated' });
  }
  return fates;
}

/** Of the new goals in an old one's place, one that is a little like it, or the first that it was split into. */
function successorOf(old: Goal, fresh: readonly Goal[], matching: Matching): Goal | undefined {
  const alike = fresh.find((goal) => matching.likeness(old, goal) >= ALIKE_IN_PLACE);
  const covered = new Set([...old.words].filter((word) => fresh.some((goal) => goal.allWords.has(word))));
  return alike ?? (matching.scale.share(old.words, covered) >= SPLIT ? fresh[0] : undefined);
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

function isRewritten({ olds, file }: FileVersions, matching: Matching): boolean {
  const goals = matching.current.filter((goal) => goal.file === file);
  const reworded = olds.filter((old) => {
    const goal = matching.partnerOf(old);
    return goal && goal.key !== old.key && matching.scale.share(old.words, goal.words) < MOST;
  });
  const count = reworded.length + Math.min(matching.unpaired(olds).length, matching.unpaired(goals).length);
  return count >= REWRITE.goals && count >= Math.min(olds.length, goals.length) * REWRITE.share;
}

/** Whether a criterion's requirement now has a summary in place of its criteria, or several criteria in new words. */
function isRequirementRestated({ criterion, parent }: Goal, matching: Matching): boolean {
  const requirement = criterion && parent && matching.partnerOf(parent);
  if (!parent || !requirement) return false;
  const { children, allWords } = requirement;
  if (children.length > 0)
    return children.filter((goal) => matching.partnerOf(goal)?.key !== goal.key).length > 1;
  const stated = new Set(parent.children.flatMap(({ words }) => [...words]));
  return (
    [...allWords].filter((word) => stated.has(word) && !parent.allWords.has(word)).length >=
    WORDS_OF_A_SUMMARY
  );
}
