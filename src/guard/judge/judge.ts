import type { Finding } from '../../core/finding.ts';
import type { Repository } from '../../git/repository.ts';
import { type GuardedChange, unvouched } from '../compare/change.ts';
import { comparePath } from '../compare/compare.ts';
import { Chains, type Fingerprint } from '../compare/fingerprint.ts';
import { type GuardConfig, guardedKind } from '../compare/guarded-files.ts';
import { commitSide, isSameVersion, type Side } from '../compare/side.ts';

/** A commit that is being merged in, or replayed by a rebase or a cherry-pick. */
export interface Incoming {
  how: 'merge' | 'replay';
  commit: string;
}

/** A commit, made or not. */
export interface Proposal {
  parent: Side;
  result: Side;
  incoming: readonly Incoming[];
  /** At least the guarded paths that differ between the two sides. */
  paths: readonly string[];
  config: GuardConfig;
}

export interface Judgement {
  /** What the commit itself does that needs approval. */
  changes: GuardedChange[];
  /** About `passes`. No approval alters these. */
  flips: Finding[];
  /** Whether it differs from its parent in a guarded way, even if only by what came in. */
  isGuarded: boolean;
}

export async function judge(repository: Repository, proposal: Proposal): Promise<Judgement> {
  const paths = proposal.paths.filter((path) => guardedKind(path, proposal.config));
  const parts = await Promise.all(paths.map((path) => judgePath(repository, proposal, path)));
  return {
    changes: parts.flatMap((part) => part?.changes ?? []),
    flips: parts.flatMap((part) => part?.flips ?? []),
    isGuarded: parts.some((part) => part?.isGuarded),
  };
}

async function judgePath(
  repository: Repository,
  proposal: Proposal,
  path: string,
): Promise<Judgement | undefined> {
  const { parent, result, incoming, config } = proposal;
  const [before, after] = await Promise.all([parent.read(path), result.read(path)]);
  if (isSameVersion(before, after)) return undefined;

  // A list that only the merged branch has is not new, and is guarded from there.
  const others = incoming.map((each) => ({ ...each, side: commitSide(repository, each.commit) }));
  const compared = await Promise.all(
    [parent, ...others.map(({ side }) => side)].map((side) =>
      comparePath(repository, config, path, [side, result]),
    ),
  );
  const own = compared[0] ?? compared.find((each, index) => each && others[index - 1]?.how === 'merge');
  if (!own) return undefined;

  const lineages = compared.flatMap((each) => each?.lineage ?? []);
  const flips = own.lineage ? (await import('./passes.ts')).flipFindings(own.lineage.list, lineages) : [];
  if (!own.change) return { changes: [], flips, isGuarded: false };
  const offers = await Promise.all(
    others.map((other) => offeredFingerprints(repository, proposal, path, other)),
  );
  const left = unvouched(own.change, new Chains().add(offers.flat()));
  return { changes: left ? [left] : [], flips, isGuarded: true };
}

/** The edits that an incoming commit accounts for. */
async function offeredFingerprints(
  repository: Repository,
  { parent, config }: Proposal,
  path: string,
  { how, commit, side }: Incoming & { side: Side },
): Promise<Fingerprint[]> {
  const fingerprintsFrom = async (start: Side): Promise<Fingerprint[]> => {
    const change = (await comparePath(repository, config, path, [start, side]))?.change;
    if (!change) return [];
    const { fingerprint, edits } = change;
    return [
      fingerprint,
      ...edits.flatMap(({ fingerprints, additions = [] }) =>
        how === 'merge' ? [...fingerprints, ...additions] : fingerprints,
      ),
    ];
  };
  const starts = (await startsOf(repository, { how, commit }, parent)).map((id) =>
    commitSide(repository, id),
  );
  if (how === 'replay') return (await Promise.all(starts.map(fingerprintsFrom))).flat();

  // Taking the file from a branch that never touched it is a revert, which no merge makes by itself.
  const [theirs, ...bases] = await Promise.all([side, ...starts].map((each) => each.read(path)));
  const isUntouched = bases.length > 0 && bases.every((base) => isSameVersion(base, theirs));
  return isUntouched ? [] : (await Promise.all([parent, ...starts].map(fingerprintsFrom))).flat();
}

/** The commits that an incoming one's own work starts from. */
export async function startsOf(
  repository: Repository,
  { how, commit }: Incoming,
  parent: Side,
): Promise<string[]> {
  const args =
    how === 'replay'
      ? ['rev-parse', `${commit}^@`]
      : ['merge-base', '--all', parent.commit ?? 'HEAD', commit];
  return (await repository.text(args, { okExitCodes: [1] })).split('\n').filter(Boolean);
}
