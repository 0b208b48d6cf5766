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

/** Each trailer of a message, on one line. */
export function trailersIn(message: string): string[] {
  const trailers: string[] = [];
  let isInTrailer = false;
  for (const line of message.split('\n')) {
    const wrapped = fingerprintsIn(line);
    // A web form may wrap a long trailer, which leaves lines of nothing but fingerprints.
    isInTrailer = isTrailer(line) || (isInTrailer && wrapped.length > 0);
    if (isTrailer(line)) trailers.push(line.replace(/^[\s*-]*/, '').trimEnd());
    else if (isInTrailer) trailers.push([trailers.pop(), ...wrapped].join(' '));
  }
  return [...new Set(trailers)];
}

export function approvedFingerprints(message: string): Fingerprint[] {
  return trailersIn(message).flatMap(fingerprintsIn);
}
