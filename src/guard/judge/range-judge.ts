import { CONFIG_FILE, DEFAULT_CONFIG } from '../../core/config.ts';
import type { Finding } from '../../core/finding.ts';
import { type CommitRange, changesOfEach, type RangeCommit } from '../../git/range.ts';
import { LINK_MODE, type TreeChange } from '../../git/trees.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import { overlayTree } from '../../snapshot/overlay.ts';
import { agentAttribution } from '../approval/signals.ts';
import { approvedFingerprints } from '../approval/trailer.ts';
import { type GuardedChange, isGoalChange, unvouched } from '../compare/change.ts';
import { Chains } from '../compare/fingerprint.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import { guardedKind } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { commitSide, treeSide } from '../compare/side.ts';
import { standingOf } from './findings.ts';
import { judgeFromEachSide } from './judge.ts';
import type { Proposal } from './proposal.ts';

export interface JudgedCommit {
  commit: RangeCommit;
  attribution?: string;
  /** What it is judged by, and the paths that differ from its first parent. */
  config: GuardConfig;
  paths: string[];
  /** All its guarded changes. */
  changes: GuardedChange[];
  /** What needs approval and no trailer matches. */
  unapproved: GuardedChange[];
  flips: Finding[];
  notes: Finding[];
  /** The edits of tests and Markdown specs that no trailer matches, and that only an agent would need one for. */
  allowed: GuardedChange[];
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
        allowed: each.allowed.flatMap((change) => unvouched(change, chains) ?? []),
        unapproved: each.unapproved.flatMap((change) => unvouched(change, chains) ?? []),
      });
    }
  }
  return judged.reverse();
}

/** Each commit beside each of its parents. */
async function stepsOf(where: GuardedRepository, { commits }: CommitRange): Promise<Step[][]> {
  const parentsOf = ({ parents: [first, ...rest] }: RangeCommit) => [first, ...rest];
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
      if (own.length === 0 && !changes.some((change) => altersGuardConfig(change, config)))
        configs.set(commit.id, config);
      own.push({ commit, parent, changes, config });
    }
    steps.push(own);
  }
  return steps;
}

function altersGuardConfig({ path, before, after }: TreeChange, config: GuardConfig): boolean {
  const isNewList = !before && guardedKind(path, config) === 'list';
  return path === CONFIG_FILE || isNewList || [before, after].some((entry) => entry?.mode === LINK_MODE);
}

async function judgeCommit(where: GuardedRepository, steps: readonly Step[]): Promise<JudgedCommit> {
  const { repository } = where;
  const { commit, config, changes: diff } = steps[0] as Step;
  const proposals = steps.map(({ parent, changes, config }): Proposal => {
    const entries = (end: 'before' | 'after') => new Map(changes.map((change) => [change.path, change[end]]));
    return {
      parent: parent ? commitSide(repository, parent, entries('before')) : treeSide(overlayTree(new Map())),
      result: commitSide(repository, commit.id, entries('after')),
      incoming: commit.parents
        .filter((id) => id !== parent)
        .map((id) => ({ how: 'merge', commit: id, isAbsorbed: true })),
      paths: changes.map((change) => change.path),
      config,
    };
  });
  const judgement = await judgeFromEachSide(where, proposals);
  // A piece cut from a string keeps the whole string alive, so a copy is kept and the files can go.
  const [changes, flips, notes] = structuredClone([
    judgement.changes,
    judgement.flips,
    judgement.notes,
  ] as const);
  const attribution = agentAttribution([commit.author, commit.committer], commit.message);
  const unapproved = changes.filter(
    (change) => standingOf(change, config, attribution !== undefined) === 'unapproved',
  );
  const allowed = changes.filter((change) => isGoalChange(change) && !unapproved.includes(change));
  const paths = diff.map(({ path }) => path);
  return { commit, attribution, config, paths, changes, unapproved, allowed, flips, notes };
}
