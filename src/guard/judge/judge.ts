import type { Finding } from '../../core/finding.ts';
import { faultKey } from '../../core/finding.ts';
import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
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
  /** Whether its changes are lost if this commit leaves them out. Those of a cherry-pick stay on their branch. */
  isAbsorbed: boolean;
  /** Where its own work starts, if git cannot tell. */
  start?: string;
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
  /** The features that pass now and did in no parent. */
  flipped: { list: FeatureList; feature: Feature }[];
  /** Whether it differs from its parent in a guarded way, even if only by what came in. */
  isGuarded: boolean;
}

async function judge(repository: Repository, proposal: Proposal): Promise<Judgement> {
  const paths = proposal.paths.filter((path) => guardedKind(path, proposal.config));
  const parts = await Promise.all(paths.map((path) => judgePath(repository, proposal, path)));
  return {
    changes: parts.flatMap((part) => part?.changes ?? []),
    flips: parts.flatMap((part) => part?.flips ?? []),
    flipped: parts.flatMap((part) => part?.flipped ?? []),
    isGuarded: parts.some((part) => part?.isGuarded),
  };
}

/**
 * One judgement of a commit from the proposals that set it beside each of its parents, the first one first.
 * Beside the first alone, dropping what the others brought would look like no change.
 */
export async function judgeFromEachSide(
  repository: Repository,
  proposals: readonly Proposal[],
): Promise<Judgement> {
  const [first, ...others] = await Promise.all(proposals.map((proposal) => judge(repository, proposal)));
  const changes = new Map(first?.changes.map((change) => [change.path, change]));
  for (const change of others.flatMap((each) => each.changes)) {
    const known = changes.get(change.path);
    const seen = new Set(known?.edits.flatMap((edit) => edit.fingerprints));
    const edits = change.edits
      .filter((edit) => !edit.fingerprints.some((each) => seen.has(each)))
      .map((edit) => ({ ...edit, message: `${edit.message}, compared with the incoming side` }));
    if (edits.length > 0)
      changes.set(change.path, { ...(known ?? change), edits: [...(known?.edits ?? []), ...edits] });
  }
  const findings = [first, ...others].flatMap((each) => each?.flips ?? []);
  return {
    changes: [...changes.values()],
    flips: [...new Map(findings.map((finding) => [faultKey(finding), finding])).values()],
    flipped: first?.flipped ?? [],
    isGuarded: changes.size > 0 || first?.isGuarded === true,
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
  const others = incoming.map((each) => ({ ...each, side: commitSide(repository, each.commit) }));
  const compared = await Promise.all(
    [parent, ...others.map(({ side }) => side)].map((side) =>
      comparePath(repository, config, path, [side, result]),
    ),
  );
  const [own] = compared;
  const lineages = compared.flatMap((each) => each?.lineage ?? []);
  // Creating a list is free, but what it marks as done is a claim like any other.
  const isNewList = !own && guardedKind(path, config) === 'list';
  const passes = own?.lineage || isNewList ? await import('./passes.ts') : undefined;
  const list = own?.lineage?.list ?? passes?.listInVersion(after, path, config);
  const flipped = (list && passes?.flippedIn(list, lineages).map(({ feature }) => ({ list, feature }))) ?? [];
  const flips = (own && list && passes?.flipFindings(list, lineages)) ?? [];
  if (!own?.change) return { changes: [], flips, flipped, isGuarded: false };
  const offers = await Promise.all(
    others.map((other) => offeredFingerprints(repository, proposal, path, other)),
  );
  const left = unvouched(own.change, new Chains().add(offers.flat()));
  return { changes: left ? [left] : [], flips, flipped, isGuarded: true };
}

/** The edits that an incoming commit accounts for: its own, since the two sides parted. */
async function offeredFingerprints(
  repository: Repository,
  { parent, config }: Proposal,
  path: string,
  { side, ...incoming }: Incoming & { side: Side },
): Promise<Fingerprint[]> {
  const changeFrom = async (start: Side) =>
    (await comparePath(repository, config, path, [start, side]))?.change;
  const additionsOf = (change?: GuardedChange): Fingerprint[] =>
    change?.edits.flatMap((edit) => edit.additions ?? []) ?? [];
  const starts = (await startsOf(repository, incoming, parent)).map((id) => commitSide(repository, id));
  const changes = (await Promise.all(starts.map(changeFrom))).filter((change) => change !== undefined);
  const own = changes.flatMap((change) => [
    change.fingerprint,
    ...change.edits.flatMap((edit) => edit.fingerprints),
    ...additionsOf(change),
  ]);
  // Where both sides created the file, all that only the other has is its own.
  const isNewOnBoth = (await Promise.all(starts.map((start) => start.read(path)))).every(
    (version) => !version,
  );
  return isNewOnBoth ? [...own, ...additionsOf(await changeFrom(parent))] : own;
}

/** The commits that an incoming one's own work starts from. */
export async function startsOf(
  repository: Repository,
  { how, commit, start }: Incoming,
  parent: Side,
): Promise<string[]> {
  if (start !== undefined) return [start];
  const args =
    how === 'replay'
      ? ['rev-parse', `${commit}^@`]
      : ['merge-base', '--all', parent.commit ?? 'HEAD', commit];
  return (await repository.text(args, { okExitCodes: [1] })).split('\n').filter(Boolean);
}
