import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '../../core/finding.ts';
import { faultKey } from '../../core/finding.ts';
import type { Feature, FeatureList } from '../../formats/features/read/list.ts';
import type { Repository } from '../../git/repository.ts';
import { type GuardedChange, unvouched } from '../compare/change.ts';
import { comparePath } from '../compare/compare.ts';
import { Chains, type Fingerprint } from '../compare/fingerprint.ts';
import { guardedKind } from '../compare/guarded-files.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { commitSide, isSameVersion, type Side } from '../compare/side.ts';
import type { TaskEvent, TaskEvents } from '../goals/specs/commit.ts';
import { judgeGoals, NO_GOAL_EDITS } from './goals.ts';
import type { Incoming, Proposal } from './proposal.ts';
import { startsOf } from './proposal.ts';

export interface Judgement {
  /** What the commit itself does that needs approval. */
  changes: GuardedChange[];
  /** About `passes`. No approval alters these. */
  flips: Finding[];
  /** About tests and Markdown specs: what changed without provably asking less, and what could not be compared. */
  notes: Finding[];
  /** The features that pass now and did in no parent. */
  flipped: { list: FeatureList; feature: Feature }[];
  /** The features that passed in every parent that has them, and no longer do. */
  reopened: Judgement['flipped'];
  /** The tasks that it ticks or reopens, beside every parent. */
  tasks: TaskEvents;
  /** Whether it differs from its parent in a guarded way, even if only by what came in. */
  isGuarded: boolean;
}

async function judge(where: GuardedRepository, proposal: Proposal, withGoals: boolean): Promise<Judgement> {
  const paths = proposal.paths.filter((path) => guardedKind(path, proposal.config));
  const parts = await Promise.all(paths.map((path) => judgePath(where.repository, proposal, path)));
  const flipped = parts.flatMap((part) => part?.flipped ?? []);
  const goals = withGoals ? await judgeGoals(where, proposal, flipped.length > 0) : NO_GOAL_EDITS;
  return {
    changes: [...parts.flatMap((part) => part?.changes ?? []), ...goals.changes],
    flips: parts.flatMap((part) => part?.flips ?? []),
    notes: goals.notes,
    flipped,
    reopened: parts.flatMap((part) => part?.reopened ?? []),
    tasks: goals.tasks,
    isGuarded: parts.some((part) => part?.isGuarded),
  };
}

/**
 * One judgement of a commit from the proposals that set it beside each of its parents, the first one first.
 * Beside the first alone, dropping what the others brought would look like no change.
 */
export async function judgeFromEachSide(
  where: GuardedRepository,
  [own, ...rest]: readonly [Proposal, ...Proposal[]],
): Promise<Judgement> {
  const [first, ...others] = await Promise.all([
    judge(where, own, true),
    ...rest.map((proposal) => judge(where, proposal, proposal.incoming[0]?.start === undefined)),
  ]);
  // A package.json can hold both a hook line and the test script.
  const keyOf = ({ kind, path }: GuardedChange): string => `${kind} ${path}`;
  const changes = new Map(first.changes.map((change) => [keyOf(change), change]));
  for (const change of others.flatMap((each) => each.changes)) {
    const known = changes.get(keyOf(change));
    const seen = new Set(known?.edits.flatMap((edit) => edit.fingerprints));
    const edits = change.edits
      .filter((edit) => !edit.fingerprints.some((each) => seen.has(each)))
      .map((edit) => ({ ...edit, message: `${edit.message}, compared with the incoming side` }));
    if (edits.length > 0)
      changes.set(keyOf(change), { ...(known ?? change), edits: [...(known?.edits ?? []), ...edits] });
  }
  const findings = [first, ...others].flatMap((each) => each.flips);
  const onEverySide = (kind: keyof TaskEvents): TaskEvent[] =>
    first.tasks[kind].filter((task) =>
      others.every(({ tasks }) => tasks[kind].some((each) => isDeepStrictEqual(each, task))),
    );
  return {
    changes: [...changes.values()],
    flips: [...new Map(findings.map((finding) => [faultKey(finding), finding])).values()],
    notes: first.notes,
    flipped: first.flipped,
    reopened: first.reopened,
    tasks: { ticked: onEverySide('ticked'), reopened: onEverySide('reopened') },
    isGuarded: changes.size > 0 || first.isGuarded,
  };
}

async function judgePath(
  repository: Repository,
  proposal: Proposal,
  path: string,
): Promise<Omit<Judgement, 'notes' | 'tasks'> | undefined> {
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
  const list = isNewList
    ? (await import('../compare/list-version.ts')).listInVersion(after, path, config)
    : own?.lineage?.list;
  const flipped = (list && passes?.flippedIn(list, lineages).map(({ feature }) => ({ list, feature }))) ?? [];
  const reopened = (list && passes?.reopenedIn(list, lineages).map((feature) => ({ list, feature }))) ?? [];
  const flips = (own && list && passes?.flipFindings(list, lineages)) ?? [];
  if (!own?.change) return { changes: [], flips, flipped, reopened, isGuarded: false };
  const offers = await Promise.all(
    others.map((other) => offeredFingerprints(repository, proposal, path, other)),
  );
  const left = unvouched(own.change, new Chains().add(offers.flat()));
  return { changes: left ? [left] : [], flips, flipped, reopened, isGuarded: true };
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
