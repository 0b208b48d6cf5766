import { remember } from '../../core/collections.ts';
import { digest } from '../../core/digest.ts';

/** `<digest before>..<digest after>` of one thing: a file, a feature, a field or an entry of an array. */
export type Fingerprint = string;

const DIGITS = 12;

/** JSON with sorted keys, so that equal data gives equal text. */
export function canonical(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isObject(value)) return String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(',')}}`;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `scope` names the thing, so that an approval counts nowhere else. Undefined stands for its absence. */
export function fingerprint(scope: readonly unknown[], before: unknown, after: unknown): Fingerprint {
  return [before, after].map((value) => digest(canonical([scope, value])).slice(0, DIGITS)).join('..');
}

export function fingerprintsIn(text: string): Fingerprint[] {
  return text.match(new RegExp(`\\b[0-9a-f]{${DIGITS}}\\.\\.[0-9a-f]{${DIGITS}}\\b`, 'g')) ?? [];
}

/** Accepted fingerprints. A to B and B to C also vouch for A to C, which is what an amend or a squash leaves. */
export class Chains {
  readonly #next = new Map<string, Set<string>>();

  add(fingerprints: Iterable<Fingerprint>): this {
    for (const each of fingerprints) {
      const [from = '', to = ''] = each.split('..');
      remember(this.#next, from, () => new Set()).add(to);
    }
    return this;
  }

  has(wanted: Fingerprint): boolean {
    const [from = '', to = ''] = wanted.split('..');
    const reached = new Set([from]);
    for (const each of reached) {
      const next = this.#next.get(each);
      if (next?.has(to)) return true;
      for (const further of next ?? []) reached.add(further);
    }
    return false;
  }
}

/** The fingerprint of the change that takes this one back. */
export function reversed(change: Fingerprint): Fingerprint {
  return change.split('..').reverse().join('..');
}
