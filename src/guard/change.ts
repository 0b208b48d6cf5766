import type { Place } from '../core/text-file.ts';
import type { Chains, Link } from './links.ts';
import { link } from './links.ts';

/** One thing that happened to a guarded file, as a person would say it. */
export interface GuardedEdit {
  message: string;
  place: Place;
  /** Any one of these vouches for the edit: that of its field, or of its whole feature. */
  links: Link[];
  /** For a rewrite: the links that add the new entry or feature and keep the old, as a merge may. */
  additions?: Link[];
  /** The field, if it looks like one that the config could make mutable. */
  bookkeeping?: string;
}

/** What a commit does to one file that only a person may do. */
export interface GuardedChange {
  path: string;
  kind: 'list' | 'settings' | 'hook';
  /** From the whole file before to the whole file after. */
  link: Link;
  /** Never empty. */
  edits: GuardedEdit[];
  /** Said in place of the edits where they are too many to read, as when a list is replaced. */
  summary?: string;
}

/** One link for all the edits, which holds when the rest of the file has changed since. */
export function bundleLink({ path, edits }: GuardedChange): Link {
  return link([path], undefined, edits.map((edit) => edit.links[0]).sort());
}

/** What is left of a change after all that the chains vouch for. */
export function unvouched(change: GuardedChange, chains: Chains): GuardedChange | undefined {
  if (chains.has(change.link) || chains.has(bundleLink(change))) return undefined;
  const edits = change.edits.filter((edit) => !edit.links.some((each) => chains.has(each)));
  if (edits.length === change.edits.length) return change;
  return edits.length > 0 ? { ...change, edits, summary: undefined } : undefined;
}
