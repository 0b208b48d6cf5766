import { type Choice, type Claim, keyOfClaim, negated } from '../read/claim.ts';
import { accepts, BUILT_IN_TYPE, isExact, isLower, isPartOf, isVague } from './claims.ts';
import { isLooser } from './looser.ts';

export function isAlwaysTrue(choice: Choice): boolean {
  const keys = new Set(choice.map(keyOfClaim));
  const outcomes = choice.filter(({ relation }) => relation === 'type');
  if (outcomes.some((ok) => ok.expected === 'Ok' && keys.has(keyOfClaim({ ...ok, expected: 'Err' }))))
    return true;
  return choice.some((claim) => {
    if (claim.isFixed)
      return claim.isNegated === /^false$/i.test(claim.subject) || claim.relation === 'equal';
    return (claim.measure && isLower(claim) && accepts(claim, 0)) || keys.has(keyOfClaim(negated(claim)));
  });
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
  const isAlike = (claim: Claim): boolean =>
    isPartOf(claim.subject, only.subject) && claim.relation === only.relation;
  const isPiece = (claim: Claim): boolean =>
    isAlike(claim) && only.expected.toLowerCase().includes(claim.expected.slice(1).toLowerCase());
  return only.relation === 'contains' ? now.some(isPiece) : isExact(only) && now.every(isAlike);
}

/** Whether an assertion would hold for almost any value that the code gives. */
export function isHollow(choice: Choice): boolean {
  return choice.some((claim) => {
    if (/\bexists(?:Sync)?\b/.test(claim.subject))
      return !claim.isNegated && /^(?:true)?$/i.test(claim.expected);
    // A query for a text says something even where it only has to find one, and so does an error.
    const isPlain = !/"|\/ |\berr\w*$/i.test(claim.subject);
    const isLoose =
      claim.relation === 'type'
        ? BUILT_IN_TYPE.test(claim.expected)
        : claim.relation === 'exists' || !!claim.measure;
    return isPlain && isLoose && isVague(claim);
  });
}
