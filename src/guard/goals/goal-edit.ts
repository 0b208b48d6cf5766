import type { Place } from '../../core/text-file.ts';

/** One thing that a commit does to a test or a Markdown spec, which may ask less than before. */
export interface GoalEdit {
  /** The first two are provable, and can need approval. The others are warnings. */
  rule: 'guard/weakened-test' | 'guard/narrowed-goal' | 'guard/changed-test' | 'guard/changed-goal';
  /** What happened, without a full stop: `"rejects a full deck" is now skipped`. */
  message: string;
  /** In the new text. For a file that is gone, an empty TextFile of its path. */
  place: Place;
  /** What stood there, in the old text. */
  was: Place;
  /** Names the edit without its position or layout, so that an approval outlives a rebase or a formatter. */
  subject: string;
  /** Replacements in the new text that undo this edit and nothing else. Absent where there are none. */
  undo?: { start: number; end: number; text: string }[];
  /** For a spec that is deleted or emptied: the files whose old versions bring it back. */
  files?: string[];
  /** Set where the edit is that the file of `was` now has the path of `place`. */
  isRename?: true;
}

export interface GoalComparison {
  edits: GoalEdit[];
  /** Files that could not be compared, each with the reason. */
  notChecked: { path: string; reason: string }[];
}
