import type { Claim } from '../../core/claim.ts';
import { claimsByState, PROOF_STATES } from '../../core/claim.ts';
import { type Markup, markup } from '../markup.ts';
import { tag } from './parts.ts';

const TONES = { failing: 'error', unproven: 'unchecked', stale: 'warning', proven: 'pass' } as const;

/** The features that are marked as done, by what their tests last said. */
export function proofSection(claims: readonly Claim[]): Markup {
  const groups = claimsByState(claims).map(
    ([state, own]) =>
      markup`<p><b>${own.length} ${PROOF_STATES[state]}</b> ${own.map(({ feature }) => tag(feature, TONES[state]))}</p>`,
  );
  return markup`<div class="panel">${groups}<p class="note">To run their tests: <code>specgate verify --passing</code></p></div>`;
}
