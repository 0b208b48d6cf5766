import { printable } from '../core/escape.ts';
import { bundleLink, type GuardedChange } from './change.ts';
import { type Link, linksIn } from './links.ts';

const MOST_LINKS = 24;

/** The link of the whole file survives an amend or a squash; those of its parts, a rebase over other edits. */
export function trailerFor(change: GuardedChange): string {
  const parts = new Set(change.edits.flatMap((edit) => edit.links));
  const links = new Set([change.link, ...(parts.size > MOST_LINKS ? [bundleLink(change)] : parts)]);
  return `Spec-Approved: ${printable(change.path)} ${[...links].join(' ')}`;
}

/** Anywhere in the message, since a squash indents trailers or leaves them in the middle. */
export function isTrailer(line: string): boolean {
  return /^[\s*-]*Spec-Approved:/i.test(line);
}

export function approvedLinks(message: string): Link[] {
  // A web form may wrap a long trailer, which leaves lines of nothing but links.
  let isInTrailer = false;
  return message.split('\n').flatMap((line) => {
    const links = linksIn(line);
    isInTrailer = isTrailer(line) || (isInTrailer && links.length > 0);
    return isInTrailer ? links : [];
  });
}
