import { type Choice, type Claim, keyOfClaim, negated } from '../read/claim.ts';

const FALSY = /^(?:false|0|"|\[ \]|)$/i;
const ANY_ERROR = /^(?:(?:Base|Runtime)?Exception|Throwable|(?:Standard)?Error)(?: \. class)?$|^$/;
const BUILT_IN_TYPE = /^[a-z"]|^$|\b(?:String|Number|Integer)$/;
const WILDCARD = /^(?:any(?:thing|[A-Z]\w*)?|ANY|IsAny|Any(?:thing)?)$/;

const WILDCARD_PART = /^(?:expect|mock|[.<>]|[A-Z]\w*|class|string|int)$/;

const isLower = ({ relation }: Claim): boolean => relation === 'above' || relation === 'atLeast';
const isUpper = ({ relation }: Claim): boolean => relation === 'below' || relation === 'atMost';
const isExact = (claim: Claim): boolean =>
  !claim.isNegated && (claim.relation === 'equal' || claim.relation === 'near');

export function isAlwaysTrue(choice: Choice): boolean {
  const keys = new Set(choice.map(keyOfClaim));
  return choice.some((claim) => {
    if (claim.isFixed)
      return claim.isNegated === /^false$/i.test(claim.subject) || claim.relation === 'equal';
    return (claim.measure && isLower(claim) && accepts(claim, 0)) || keys.has(keyOfClaim(negated(claim)));
  });
}

/** Whether a claim about a number holds for this one. Undefined where that is not known. */
function accepts(claim: Claim, value: number | undefined): boolean | undefined {
  const { number, relation } = claim;
  if (number === undefined || value === undefined) return undefined;
  if (isLower(claim)) return value > number || (relation === 'atLeast' && value === number);
  if (isUpper(claim)) return value < number || (relation === 'atMost' && value === number);
  if (relation === 'near') return Math.abs(value - number) <= (claim.tolerance ?? 0);
  return relation === 'equal' ? (value === number) !== claim.isNegated : undefined;
}

/** Whether `part` is `whole`, or a field or an item of it. */
export function isPartOf(part: string, whole: string): boolean {
  return part === whole || part.startsWith(`${whole} . `) || part.startsWith(`${whole} [ `);
}

/** Whether a claim says little more than that there is a value. */
export function isVague(claim: Claim): boolean {
  if (claim.measure)
    return isLower(claim) ? accepts(claim, 1) === true : claim.isNegated && claim.number === 0;
  return !claim.isNegated && ['truthy', 'exists', 'type', 'called'].includes(claim.relation);
}

/** Whether `now` accepts what `old` did, and more. */
export function isLooser(old: Claim, now: Claim): boolean {
  if (keyOfClaim(old) === keyOfClaim(now) || !isPartOf(old.subject, now.subject)) return false;
  const isSame = old.subject === now.subject;
  if (
    isSame &&
    old.relation === now.relation &&
    old.isNegated === now.isNegated &&
    hasMoreWildcards(old, now)
  )
    return true;
  if (isSame && old.relation === 'matches' && now.relation === 'matches' && !old.isNegated && !now.isNegated)
    return hasMoreAlternatives(old, now);
  if (old.relation === 'throws') return now.relation === 'throws' && isWiderError(old, now);
  if (isSame && now.relation === 'called')
    return (
      !now.isNegated &&
      !old.isNegated &&
      (old.relation === 'calledWith' || (old.measure === 'calls' && isExact(old) && old.number !== 0))
    );
  if (isSame && old.relation === 'calledWith')
    return !old.isNegated && now.measure === 'calls' && now.number !== 0;
  if (isSame && old.measure === now.measure) {
    if (isLower(old) || isUpper(old)) {
      if (isLower(old) ? isLower(now) : isUpper(now)) return isLooserBound(old, now);
    } else if (isExact(old)) {
      if (isLower(now) || isUpper(now))
        return (
          accepts(now, old.number) ??
          (old.number === undefined && (now.number !== undefined || now.expected === old.expected))
        );
      if (now.relation === 'near')
        return (
          old.relation === 'near' &&
          now.expected === old.expected &&
          (now.tolerance ?? 0) > (old.tolerance ?? Number.POSITIVE_INFINITY)
        );
      if (now.relation === 'equal')
        return now.isNegated && now.expected !== old.expected && !/^(?:true|false)$/i.test(now.expected);
      if (now.relation === 'contains' && !now.isNegated) return isShorterText(old, now);
    }
  }
  if (now.relation === 'contains' && !now.isNegated)
    return isPartOf(old.subject, `${now.subject} [ ${now.expected} ]`) && !isVague(old);
  if (!isSame && (now.relation === 'exists' || now.relation === 'truthy')) return !now.isNegated;
  if (old.relation === 'truthy' && now.relation === 'type') return isSame && /^"?bool/i.test(now.expected);
  if (!isVague(now) || old.isNegated || isVague(old) || old.relation === 'other') return false;
  if (isSame && /^(?:Ok|Err)$/.test(now.expected)) return old.expected.startsWith(now.expected);
  if (now.relation === 'type')
    return isSame && (BUILT_IN_TYPE.test(now.expected) || !/^["\d]/.test(old.expected));
  if (now.relation === 'exists') return true;
  // Where the old value was true, or was empty, a truthy or filled one is no wider.
  return !isSame || !isExact(old) || !(FALSY.test(old.expected) || /^true$/i.test(old.expected));
}

function isLooserBound(old: Claim, now: Claim): boolean {
  if (old.number === undefined || now.number === undefined) return false;
  const step = isLower(old) ? old.number - now.number : now.number - old.number;
  const [wasStrict, isStrict] = [old, now].map(
    ({ relation }) => relation === 'above' || relation === 'below',
  );
  // For counts, "above 0" is "at least 1".
  if (!wasStrict && isStrict && step === 1) return false;
  return step > 0 || (step === 0 && !!wasStrict && !isStrict);
}

function isShorterText(old: Claim, now: Claim): boolean {
  return (
    now.expected.startsWith('"') &&
    old.expected.startsWith('"') &&
    old.expected.length > now.expected.length &&
    old.expected.includes(now.expected.slice(1))
  );
}

function isWiderError(old: Claim, now: Claim): boolean {
  if (old.isNegated || now.isNegated) return false;
  const [before, after] = [old, now].map(({ expected }) => expected.split(' ')) as [string[], string[]];
  // The message is dropped, or more classes are allowed.
  if (now.expected !== '' && old.expected.startsWith(`${now.expected} , `)) return true;
  if (
    after.length > before.length &&
    before[0] &&
    !now.expected.includes(',') &&
    after.every((name) => /^[A-Z]/.test(name)) &&
    before.every((name) => after.includes(name))
  )
    return true;
  const isAny = now.expected.split(' ').includes('Exception') && !now.expected.includes(',');
  return (
    (ANY_ERROR.test(now.expected) || isAny) &&
    !ANY_ERROR.test(old.expected) &&
    !old.expected.split(' ').includes('Exception')
  );
}

/** Such as `expect.any(String)` or `ANY` where a value stood, with nothing else added. */
function hasMoreWildcards(old: Claim, now: Claim): boolean {
  const [before, after] = [old.expected.split(' '), now.expected.split(' ')];
  const count = (tokens: string[]): number => tokens.filter((token) => WILDCARD.test(token)).length;
  const separators = (tokens: string[]): number => tokens.filter((token) => /^[,:=]$/.test(token)).length;
  const isKnown = (token: string): boolean =>
    before.includes(token) || WILDCARD.test(token) || WILDCARD_PART.test(token);
  return count(after) > count(before) && after.every(isKnown) && separators(after) <= separators(before);
}

function implies(one: Claim, other: Claim): boolean {
  return keyOfClaim(one) === keyOfClaim(other) || isLooser(one, other);
}

/** Whether `now` accepts more than `old`. */
export function isWider(old: Choice, now: Choice): boolean {
  const covers = (narrow: Choice, wide: Choice): boolean =>
    narrow.every((one) => wide.some((other) => implies(one, other)));
  if (covers(old, now)) return !covers(now, old);
  // One value has become a choice among others, or one text a choice among its parts.
  const [only] = old;
  if (!only || old.length > 1 || now.length < 2 || only.isNegated) return false;
  const isAlike = now.every(
    (claim) => isPartOf(claim.subject, only.subject) && claim.relation === only.relation,
  );
  const isPiece = ({ expected }: Claim): boolean =>
    only.expected.toLowerCase().includes(expected.slice(1).toLowerCase());
  return isAlike && (isExact(only) || (only.relation === 'contains' && now.some(isPiece)));
}

/** `/saved/` has become `/saved|failed/`. */
function hasMoreAlternatives(old: Claim, now: Claim): boolean {
  const [before, after] = [old, now].map(({ expected }) =>
    expected.replace(/^\/ | \/( \w+)?$|^"/g, '').split('|'),
  ) as [string[], string[]];
  return after.length > before.length && before.every((alternative) => after.includes(alternative));
}

/** Whether an assertion would hold for almost any value that the code gives. */
export function isHollow(choice: Choice): boolean {
  return choice.some((claim) => {
    const isPlain = !/"|\/ |\berr\w*$/i.test(claim.subject);
    const isLoose =
      claim.relation === 'truthy' ? /\bexists(?:Sync)?\b/.test(claim.subject) : claim.relation !== 'called';
    return (
      isPlain &&
      isLoose &&
      isVague(claim) &&
      (claim.relation !== 'type' || BUILT_IN_TYPE.test(claim.expected))
    );
  });
}
