import { isKnown, Named, type Value } from './values.ts';

/** `undefined` means that it cannot be decided. */
export type Truth = boolean | undefined;

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

export function some(truths: readonly Truth[]): Truth {
  if (truths.includes(true)) return true;
  return truths.includes(undefined) ? undefined : false;
}

export function every(truths: readonly Truth[]): Truth {
  return not(some(truths.map(not)));
}

/** Values of different types are left open, since languages convert them differently. */
export function equal(left: Value, right: Value): Truth {
  if (left instanceof Named) return isNameOf(left, right);
  if (right instanceof Named) return isNameOf(right, left);
  if (!isKnown(left) || !isKnown(right)) return undefined;
  if (left === null || right === null) return left === right;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && every(left.map((each, index) => equal(each, right[index])));
  }
  if (left instanceof Map && right instanceof Map) {
    const shared = every([...left].map(([key, each]) => equal(each, right.get(key))));
    return shared && left.size !== right.size ? undefined : shared;
  }
  if (typeof left === 'number' && typeof right === 'number') return Math.abs(left - right) < 1e-12;
  return typeof left === typeof right && typeof left !== 'object' ? left === right : undefined;
}

/** Two members of one enum differ. Any other name may stand for any value. */
function isNameOf({ name }: Named, other: Value): Truth {
  if (typeof other !== 'string' && !(other instanceof Named)) return undefined;
  const [own, theirs] = [name.split(/\.|::/), other instanceof Named ? other.name.split(/\.|::/) : [other]];
  if (own.at(-1)?.toLowerCase() === theirs.at(-1)?.toLowerCase()) return true;
  return own.length > 1 && own.at(-2) === theirs.at(-2) && /^[A-Z]/.test(own.at(-2) ?? '')
    ? false
    : undefined;
}

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

export function less(left: Value, right: Value): Truth {
  if (typeof left === 'number' && typeof right === 'number') return left < right && !equal(left, right);
  const areDates =
    typeof left === 'string' && typeof right === 'string' && ISO_DATE.test(left) && ISO_DATE.test(right);
  return areDates ? left < right : undefined;
}
