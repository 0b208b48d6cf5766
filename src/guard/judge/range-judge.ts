import { groupBy } from '../../core/collections.ts';
import { CONFIG_FILE, DEFAULT_CONFIG } from '../../core/config.ts';
import type { Finding } from '../../core/finding.ts';
import { type CommitRange, changesOfEach, type RangeCommit } from '../../git/range.ts';
import { LINK_MODE, type TreeChange } from '../../git/trees.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import { agentAttribution } from '../approval/signals.ts';
import { approvedFingerprints } from '../approval/trailer.ts';
import { type GuardedChange, unvouched } from '../compare/change.ts';
import { Chains } from '../compare/fingerprint.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { commitSide } from '../compare/side.ts';
import { type Incoming, judge } from './judge.ts';

export interface JudgedCommit {
  commit: RangeCommit;
  attribution?: string;
  /** The guarded changes that no trailer matches. */
  unapproved: GuardedChange[];
  flips: Finding[];
}

/** A commit beside one of its parents. */
interface Step {
  commit: RangeCommit;
  parent?: string;
  changes: TreeChange[];
  config: GuardConfig;
}

/** Enough to share each git call among many commits, and few enough to keep few lists in memory. */
const BATCH_SIZE = 10;

/** Judges each commit of a range, oldest first. Its own trailers count, and those of the commits after it. */
export async function judgeRange(where: GuardedRepository, range: CommitRange): Promise<JudgedCommit[]> {
  const newestFirst = (await stepsOf(where, range)).reverse();
  const chains = new Chains();
  const judged: JudgedCommit[] = [];
  for (let start = 0; start < newestFirst.length; start += BATCH_SIZE) {
    const batch = newestFirst.slice(start, start + BATCH_SIZE).map((steps) => judgeCommit(where, steps));
    for (const each of await Promise.all(batch)) {
      chains.add(approvedFingerprints(each.commit.message));
      judged.push({
        ...each,
        unapproved: each.unapproved.flatMap((change) => unvouched(change, chains) ?? []),
      });
    }
  }
  return judged.reverse();
}

/**
 * Each commit beside its first parent. A merge also stands beside any parent from before the range, or
 * `merge -s ours main` on an old branch would take back what main has approved since.
 */
async function stepsOf(where: GuardedRepository, { commits }: CommitRange): Promise<Step[][]> {
  const inRange = new Set(commits.map(({ id }) => id));
  const parentsOf = ({ parents: [first, ...rest] }: RangeCommit) => [
    first,
    ...rest.filter((id) => !inRange.has(id)),
  ];
  const wanted = commits.flatMap((commit) => parentsOf(commit).map((parent) => ({ id: commit.id, parent })));
  const diffs = (await changesOfEach(where.repository, wanted)).reverse();

  const configs = new Map<string, GuardConfig>();
  const steps: Step[][] = [];
  for (const commit of commits) {
    const own: Step[] = [];
    for (const parent of parentsOf(commit)) {
      const config =
        parent === undefined
          ? DEFAULT_CONFIG
          : (configs.get(parent) ??
            (await guardConfig(where, await commitTree(where.repository, parent), parent)));
      const changes = diffs.pop() ?? [];
      if (parent !== undefined) configs.set(parent, config);
      if (!changes.some(altersGuardConfig)) configs.set(commit.id, config);
      own.push({ commit, parent, changes, config });
    }
    steps.push(own);
  }
  return steps;
}

function altersGuardConfig({ path, before, after }: TreeChange): boolean {
  return path === CONFIG_FILE || [before, after].some((entry) => entry?.mode === LINK_MODE);
}

async function judgeCommit({ repository }: GuardedRepository, steps: readonly Step[]): Promise<JudgedCommit> {
  const { commit, config } = steps[0] as Step;
  const judgements = await Promise.all(
    steps.map(({ parent, changes, config }) => {
      const entries = (end: 'before' | 'after') =>
        new Map(changes.map((change) => [change.path, change[end]]));
      return judge(repository, {
        parent: parent ? commitSide(repository, parent, entries('before')) : { read: async () => undefined },
        result: commitSide(repository, commit.id, entries('after')),
        incoming: commit.parents
          .filter((id) => id !== parent)
          .map((id): Incoming => ({ how: 'merge', commit: id })),
        paths: changes.map((change) => change.path),
        config,
      });
    }),
  );
  const byPath = groupBy(
    judgements.flatMap((each) => each.changes),
    (change) => change.path,
  );
  const attribution = agentAttribution([commit.author, commit.committer], commit.message);
  const isAllowed = config.guard.unknownAuthor === 'allow' && attribution === undefined;
  const unapproved = isAllowed ? [] : [...byPath.values()].flatMap((changes) => changes.slice(0, 1));
  return { commit, attribution, unapproved, flips: judgements[0]?.flips ?? [] };
}
