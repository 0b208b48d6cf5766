import type { Edit, Located } from '../../core/finding.ts';
import type { Chains, Fingerprint } from './fingerprint.ts';
import { fingerprint } from './fingerprint.ts';

/** One thing that happened to a guarded file, as a person would say it. */
export interface GuardedEdit {
  message: string;
  /** All that the message leaves out or cuts short, for the person who is asked to approve it. */
  details?: string[];
  place: Located;
  /** Any one of these vouches for the edit: that of its field, or of its whole feature. */
  fingerprints: Fingerprint[];
  /** The fingerprints that add what is new and take nothing away, as a merge that keeps both sides does. */
  additions?: Fingerprint[];
  /** The field, if it looks like one that the config could make mutable. */
  bookkeeping?: string;
  isReorder?: true;
  /** For a test or a Markdown spec, whose other edits are free: how to take back only this one. */
  undo?: Undo;
}

export interface Undo {
  /** What stood there. */
  was: Located;
  /** Edits of the new text. */
  edits?: Edit[];
  /** Files of a deleted or emptied spec, whose old versions bring it back. */
  files?: string[];
  /** Set where the file only needs the path of `was` again. */
  isRename?: true;
}

/** What a commit does to one file that only a person may do. */
export interface GuardedChange {
  path: string;
  kind: 'list' | 'settings' | 'hook' | 'test' | 'spec';
  /** From the whole file before to the whole file after. */
  fingerprint: Fingerprint;
  /** Never empty. */
  edits: GuardedEdit[];
  /** Said in place of the edits where they are too many to read, as when a list is replaced. */
  summary?: string;
  /** For a list: the field that anyone may set. */
  progressField?: string;
}

/** One fingerprint for all the edits, which holds when the rest of the file has changed since. */
export function bundleFingerprint({ path, edits }: Pick<GuardedChange, 'path' | 'edits'>): Fingerprint {
  return fingerprint([path], undefined, edits.map((edit) => edit.fingerprints[0]).sort());
}

/** What is left of a change after all that the chains vouch for. */
export function unvouched(change: GuardedChange, chains: Chains): GuardedChange | undefined {
  if (chains.has(change.fingerprint) || chains.has(bundleFingerprint(change))) return undefined;
  return withEdits(
    change,
    change.edits.filter((edit) => !edit.fingerprints.some((each) => chains.has(each))),
  );
}

/** The change with only some of its edits. */
export function withEdits(change: GuardedChange, edits: GuardedEdit[]): GuardedChange | undefined {
  if (edits.length === change.edits.length) return change;
  return edits.length > 0 ? { ...change, edits, summary: undefined } : undefined;
}

/** With the other files of a deleted spec, and the old name of a renamed test. */
export function pathsOf({ path, edits }: GuardedChange): string[] {
  return [path, ...edits.flatMap(({ undo }) => (undo?.isRename ? undo.was.file : (undo?.files ?? [])))];
}

/** Only a list has flips. */
export function hasList(changes: readonly GuardedChange[]): boolean {
  return changes.some(({ kind }) => kind === 'list');
}

/** Tests and Markdown specs, of which only the edits that ask less are guarded. */
export function isGoalChange({ kind }: GuardedChange): boolean {
  return kind === 'test' || kind === 'spec';
}
