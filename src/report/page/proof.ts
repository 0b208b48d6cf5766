import { type Claim, claimsByState, FEATURE_STATES, type FeatureState } from '../../core/claim.ts';
import { groupBy } from '../../core/collections.ts';
import { type Markup, markup } from '../markup.ts';
import { detailLines } from './findings.ts';
import { type Kind, pathLabel, tag } from './parts.ts';

export const LOOKS: Record<FeatureState, { sign: string; tone: Kind | 'pass' }> = {
  failing: { sign: '✕', tone: 'error' },
  unproven: { sign: '?', tone: 'warning' },
  stale: { sign: '~', tone: 'warning' },
  proven: { sign: '✓', tone: 'pass' },
  ready: { sign: '▸', tone: 'info' },
  waiting: { sign: '○', tone: 'unchecked' },
};
const OPEN_CLAIMS = 20;

export function stateTag(state: FeatureState, count?: number): Markup {
  const { sign, tone } = LOOKS[state];
  return tag([sign, count, FEATURE_STATES[state]].filter(Boolean).join(' '), tone);
}

/** The features that are marked as done, by what their tests last said. */
export function proofSection(claims: readonly Claim[]): Markup {
  const lists = [...groupBy(claims, ({ list }) => list)].map(([path, own]) => {
    const states = claimsByState(own);
    return markup`
      <details data-spec="${path}" ${claims.length <= OPEN_CLAIMS && 'open'}>
        <summary class="row">
          ${pathLabel(path)}<span class="facts">${states.map(([state, same]) => stateTag(state, same.length))}</span>
        </summary>
        <ul>${states.flatMap(([, same]) => same.map(claimItem))}</ul>
      </details>`;
  });
  return markup`
    <p class="note">
      Each feature that is marked as done, with what its tests last said in this clone. To run them:
      <code>specgate verify --passing</code>
    </p>
    <div class="panel list">${lists}</div>`;
}

function claimItem({ feature, state, finding }: Claim): Markup {
  return markup`
    <li class="entry">
      <p>${stateTag(state)}<b>${feature}</b></p>
      ${finding && markup`<p class="note">${finding.message}</p>${detailLines(finding)}`}
    </li>`;
}
