import type { Finding } from './finding.ts';

/** In the order in which they are shown. `stale` was proven on older content. */
export const PROOF_STATES = {
  failing: 'failing',
  unproven: 'unproven',
  stale: 'proven on older content',
  proven: 'proven',
} as const;

export type ProofState = keyof typeof PROOF_STATES;

/** A feature that is marked as done, and what its tests last said to that. */
export interface Claim {
  list: string;
  feature: string;
  state: ProofState;
  /** Why it is not proven. An error for one that is failing. */
  finding?: Finding;
}

/** The states that occur, worst first. */
export function claimsByState(claims: readonly Claim[]): [ProofState, Claim[]][] {
  return (Object.keys(PROOF_STATES) as ProofState[])
    .map((state): [ProofState, Claim[]] => [state, claims.filter((claim) => claim.state === state)])
    .filter(([, own]) => own.length > 0);
}

/** Such as `1 failing, 6 proven`. */
export function claimCounts(claims: readonly Claim[]): string {
  return claimsByState(claims)
    .map(([state, own]) => `${own.length} ${PROOF_STATES[state]}`)
    .join(', ');
}

/** What is known of any feature, done or not. */
export const FEATURE_STATES = { ...PROOF_STATES, ready: 'ready', waiting: 'waiting' } as const;

export type FeatureState = keyof typeof FEATURE_STATES;
