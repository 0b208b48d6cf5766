import type { Finding } from '../../core/finding.ts';
import type { CommitRange, RangeCommit } from '../../git/range.ts';
import { HistoryRepository } from '../../git/recent-blobs.ts';
import { agentAttribution } from '../approval/signals.ts';
import { approvedFingerprints } from '../approval/trailer.ts';
import { type GuardedChange, isGoalChange, unvouched } from '../compare/change.ts';
import { Chains } from '../compare/fingerprint.ts';
import type { GuardConfig } from '../compare/guarded-files.ts';
import type { GuardedRepository } from '../compare/history.ts';
import { mayBeGuarded } from '../goals/paths.ts';
import { standingOf } from './findings.ts';
import { type Judgement, judgeFromEachSide } from './judge.ts';
import { type Step, stepsOf } from './range-steps.ts';

export interface JudgedCommit {
  commit: RangeCommit;
  attribution?: string;
  /** What it is judged by, and the paths that differ from its first parent. */
  config: GuardConfig;
  paths: readonly string[];
  /** All its guarded changes. */
  changes: GuardedChange[];
  /** What no trailer matches. */
  unvouched: GuardedChange[];
  /** Of those, what needs approval. */
  unapproved: GuardedChange[];
  /** Of those, the edits of tests and Markdown specs that only an agent would need one for. */
  allowed: GuardedChange[];
  flips: Finding[];
  notes: Finding[];
}

export type StepJudge = (step: Step) => Promise<Pick<Judgement, 'changes' | 'flips' | 'notes'>>;

/** Enough to share a git call among many commits, and few enough to keep few files in memory. */
const READ_AHEAD = { commits: 50, files: 50 };

/** Judges each commit of a range, oldest first. Its own trailers count, and those of the commits after it. */
export async function judgeRange(
  where: GuardedRepository,
  { commits }: Pick<CommitRange, 'commits'>,
  judge: StepJudge = ({ proposals }) => judgeFromEachSide(where, proposals),
): Promise<JudgedCommit[]> {
  const judged: Pick<JudgedCommit, 'commit' | 'config' | 'paths' | 'changes' | 'flips' | 'notes'>[] = [];
  const history = { ...where, repository: new HistoryRepository(where.repository) };
  try {
    // One at a time, so that the syntax trees of only one commit are held.
    for await (const step of readAhead(stepsOf(history, commits))) {
      const [{ paths, config }] = step.proposals;
      const { changes, flips, notes } = await judge(step);
      // A piece cut from a string keeps the whole string alive, so a copy is kept and the files can go.
      judged.push({ ...structuredClone({ paths, changes, flips, notes }), commit: step.commit, config });
    }
  } finally {
    await history.repository.close();
  }

  const chains = new Chains();
  const newestFirst = judged.reverse().map((each): JudgedCommit => {
    const { author, committer, message } = each.commit;
    chains.add(approvedFingerprints(message));
    const attribution = agentAttribution([author, committer], message);
    const left = each.changes.flatMap((change) => unvouched(change, chains) ?? []);
    const unapproved = left.filter(
      (change) => standingOf(change, each.config, attribution !== undefined) === 'unapproved',
    );
    const allowed = left.filter((change) => isGoalChange(change) && !unapproved.includes(change));
    return { ...each, attribution, unvouched: left, unapproved, allowed };
  });
  return newestFirst.reverse();
}

/** Reads the changed files of several commits in one git call. A merge needs few of its own. */
async function* readAhead(steps: AsyncIterable<Step>): AsyncIterable<Step> {
  const [waiting, reads]: [Step[], (() => Promise<unknown>)[]] = [[], []];
  async function* release(): AsyncIterable<Step> {
    // A file that cannot be read is an error only for a commit that needs it.
    await Promise.allSettled(reads.splice(0).map((read) => read()));
    for (let step = waiting.shift(); step; step = waiting.shift()) yield step;
  }
  for await (const step of steps) {
    const [{ parent, result, paths, config }, isMerge] = step.proposals;
    waiting.push(step);
    for (const path of isMerge
      ? []
      : paths.filter((each) => mayBeGuarded(each, config)).slice(0, READ_AHEAD.files))
      reads.push(() => Promise.all([parent.read(path), result.read(path)]));
    if (waiting.length >= READ_AHEAD.commits || reads.length >= READ_AHEAD.files) yield* release();
  }
  yield* release();
}
