import { printable } from '../../core/escape.ts';
import { bundleFingerprint, type GuardedChange } from '../compare/change.ts';
import { type Fingerprint, fingerprintsIn } from '../compare/fingerprint.ts';

const MOST_FINGERPRINTS = 24;

/** The fingerprint of the whole file survives an amend or a squash; those of its parts, a rebase over other edits. */
export function trailerFor(change: GuardedChange): string {
  const parts = new Set(change.edits.flatMap((edit) => edit.fingerprints));
  const fingerprints = new Set([
    change.fingerprint,
    ...(parts.size > MOST_FINGERPRINTS ? [bundleFingerprint(change)] : parts),
  ]);
  return `Spec-Approved: ${printable(change.path)} ${[...fingerprints].join(' ')}`;
}

/** Anywhere in the message, since a squash indents trailers or leaves them in the middle. */
export function isTrailer(line: string): boolean {
  return /^[\s*-]*Spec-Approved:/i.test(line);
}

export function approvedFingerprints(message: string): Fingerprint[] {
  // A web form may wrap a long trailer, which leaves lines of nothing but fingerprints.
  let isInTrailer = false;
  return message.split('\n').flatMap((line) => {
    const fingerprints = fingerprintsIn(line);
    isInTrailer = isTrailer(line) || (isInTrailer && fingerprints.length > 0);
    return isInTrailer ? fingerprints : [];
  });
}
