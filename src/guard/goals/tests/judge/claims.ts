import type { Claim } from '../read/claim.ts';

export const isLower = ({ relation }: Claim): boolean => relation === 'above' || relation === 'atLeast';

export const isUpper = ({ relation }: Claim): boolean => relation === 'below' || relation === 'atMost';

export const isExact = (claim: Claim): boolean =>
  !claim.isNegated && (claim.relation === 'equal' || claim.relation === 'near');

/** Whether a claim about a number holds for this one. Undefined where that is not known. */
export function accepts(claim: Claim, value: number | undefined): boolean | undefined {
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
  return (
    !claim.isNegated && !claim.isBoolean && ['truthy', 'exists', 'type', 'called'].includes(claim.relation)
  );
}

export const BUILT_IN_TYPE = /^[a-z"]|^$|\b(?:String|Number|Integer)$/;
