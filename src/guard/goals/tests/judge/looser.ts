import { type Claim, keyOfClaim } from '../read/claim.ts';
import { riseOf } from './amounts.ts';
import { accepts, BUILT_IN_TYPE, isExact, isLower, isPartOf, isUpper, isVague } from './claims.ts';

/** Says whether `now` is looser than `old`, or undefined where the two are not of its kind. */
type Way = (old: Claim, now: Claim) => boolean | undefined;

const EMPTY_OR_BOOLEAN = /^(?:true|false|0|"|\[ \]|)$/i;
const ANY_ERROR = /^(?:(?:Base|Runtime)?Exception|Throwable|(?:Standard)?Error)$/;
const WILDCARD = /^(?:any(?:thing|[A-Z]\w*)?|ANY|IsAny|Any(?:thing)?)$/;
const WILDCARD_PART = /^(?:expect|mock|[.<>]|[A-Z]\w*|class|string|int)$/;

const tokensIn = ({ expected }: Claim): string[] => expected.split(' ').filter(Boolean);

/** Whether `now` accepts what `old` did, and more. */
export function isLooser(old: Claim, now: Claim): boolean {
  if (!isPartOf(old.subject, now.subject) || keyOfClaim(old) === keyOfClaim(now)) return false;
  if (old.subject !== now.subject) return stopsAtOwner(old, now);
  const ways: Way[] = [
    hasMoreWildcards,
    hasMoreAlternatives,
    takesMoreErrors,
    takesMoreCalls,
    hasLooserBound,
    isNoLongerExact,
  ];
  for (const way of ways) {
    const verdict = way(old, now);
    if (verdict !== undefined) return verdict;
  }
  return isNowVague(old, now);
}

/** `user.name == 'Ann'` has become a claim that there is a user, or that it has a name. */
function stopsAtOwner(old: Claim, now: Claim): boolean {
  if (now.relation === 'contains')
    return !now.isNegated && !isVague(old) && isPartOf(old.subject, `${now.subject} [ ${now.expected} ]`);
  if (!isVague(now) || now.relation === 'type') return false;
  return !now.measure || !(old.isNegated || isVague(old) || old.relation === 'other');
}

/** Such as `expect.any(String)` or `ANY` where a value stood, with nothing else added. */
function hasMoreWildcards(old: Claim, now: Claim): true | undefined {
  if (old.relation !== now.relation || old.isNegated || now.isNegated) return undefined;
  const [before, after] = [tokensIn(old), tokensIn(now)];
  // `anyOf: [a, b]` is a key.
  if (after.some((token, at) => WILDCARD.test(token) && after[at + 1] === ':')) return undefined;
  const gain = (pattern: RegExp): number =>
    after.filter((token) => pattern.test(token)).length -
    before.filter((token) => pattern.test(token)).length;
  const isKnown = (token: string): boolean =>
    before.includes(token) || WILDCARD.test(token) || WILDCARD_PART.test(token);
  const hasLostValue = before.some((token) => !after.includes(token));
  return (hasLostValue && gain(WILDCARD) > 0 && gain(/^[,:=]$/) <= 0 && after.every(isKnown)) || undefined;
}

/** `/saved/` has become `/saved|failed/`. */
function hasMoreAlternatives(old: Claim, now: Claim): boolean | undefined {
  const isSearch = old.relation === 'matches' || (old.relation === 'contains' && now.expected.includes('|'));
  if (!isSearch || now.relation !== 'matches' || old.isNegated || now.isNegated) return undefined;
  const alternativesIn = ({ expected }: Claim): string[] =>
    expected.replace(/^\/ | \/(?: \w+)?$|^"/g, '').split('|');
  const [before, after] = [alternativesIn(old), alternativesIn(now)];
  return after.length > before.length && before.every((alternative) => after.includes(alternative));
}

/** Any error will do, or any message, or more classes. */
function takesMoreErrors(old: Claim, now: Claim): boolean | undefined {
  if (old.relation !== 'throws') return undefined;
  if (now.relation !== 'throws' || old.isNegated || now.isNegated) return false;
  if (old.expected.startsWith(`${now.expected} , `)) return true;
  const [before, after] = [old, now].map((claim) =>
    tokensIn(claim).filter((token) => !/^(?:\.|class)$/.test(token)),
  ) as [string[], string[]];
  const isClasses = (names: string[]): boolean => names.every((name) => /^[A-Z]/.test(name));
  const takesAny = (names: string[]): boolean =>
    isClasses(names) && (names.length === 0 || names.some((name) => ANY_ERROR.test(name)));
  if (takesAny(before) || !isClasses(after)) return false;
  return takesAny(after) || (after.length > before.length && before.every((name) => after.includes(name)));
}

function takesMoreCalls(old: Claim, now: Claim): boolean | undefined {
  if (old.relation !== 'calledWith' && now.relation !== 'called') return undefined;
  const isCalled = (claim: Claim): boolean =>
    !claim.isNegated && (claim.relation === 'called' || (claim.measure === 'calls' && claim.number !== 0));
  return isCalled(now) && (old.relation === 'calledWith' ? !old.isNegated : isCalled(old) && isExact(old));
}

function hasLooserBound(old: Claim, now: Claim): boolean | undefined {
  if (old.measure !== now.measure || !((isLower(old) && isLower(now)) || (isUpper(old) && isUpper(now))))
    return undefined;
  const rise = riseOf(old, now);
  if (rise === undefined) return false;
  const step = isLower(old) ? -rise : rise;
  const isStrict = ({ relation }: Claim): boolean => relation === 'above' || relation === 'below';
  // For counts, "above 0" is "at least 1".
  if (!isStrict(old) && isStrict(now) && step === 1) return false;
  return step > 0 || (step === 0 && isStrict(old) && !isStrict(now));
}

/** One value has become a bound, a wider tolerance, any value but one, or a part of its text. */
function isNoLongerExact(old: Claim, now: Claim): boolean | undefined {
  if (!isExact(old) || old.measure !== now.measure) return undefined;
  if (isLower(now) || isUpper(now))
    return (
      accepts(now, old.number) ??
      (old.number === undefined && (now.number !== undefined || now.expected === old.expected))
    );
  if (now.relation === 'near')
    return (
      now.expected === old.expected && (now.tolerance ?? 0) > (old.tolerance ?? Number.POSITIVE_INFINITY)
    );
  if (now.relation === 'equal')
    // A variable may hold the old value, and a boolean has only one other.
    return now.isNegated && now.expected !== old.expected && !/^(?:[a-z_]\w*|True|False)$/.test(now.expected);
  if (!['contains', 'matches'].includes(now.relation) || now.isNegated) return undefined;
  const part = /^"(.+)|^\/ ([\w ]+) \/(?: i)?$/s.exec(now.expected)?.slice(1).join('');
  return !!part && old.expected.startsWith('"') && old.expected !== `"${part}` && old.expected.includes(part);
}

/** Something definite has become truthiness, existence, a type, or "not empty". */
function isNowVague(old: Claim, now: Claim): boolean {
  if (old.relation === 'truthy' && now.relation === 'type') return /^"?bool/i.test(now.expected);
  if (!isVague(now) || old.isNegated || isVague(old) || old.relation === 'other') return false;
  // A count that is truthy is above 0.
  if (now.relation === 'truthy' && isLower(old) && accepts(old, 1)) return false;
  if (/^(?:Ok|Err)$/.test(now.expected)) return old.expected.startsWith(now.expected);
  // A value that is written out and becomes an object of some class is a change of design.
  const mayBeInstance = /^[a-z_]\w*(?: \. \w+)*$/i.test(old.expected) || tokensIn(old).includes(now.expected);
  if (now.relation === 'type') return BUILT_IN_TYPE.test(now.expected) || mayBeInstance;
  // Where the old value was true, or was empty, a truthy or filled one is no wider.
  return now.relation === 'exists' || !isExact(old) || !EMPTY_OR_BOOLEAN.test(old.expected);
}
