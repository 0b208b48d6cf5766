import type { Config } from '../core/config.ts';
import type { Finding } from '../core/finding.ts';
import { someOf } from '../core/words.ts';
import type { Repository } from '../git/repository.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import type { Content } from '../state/content-stamp.ts';
import { findingOn, namesOf, trialFindings } from './findings.ts';
import type { Evidence, Inventory, Provable, Subject } from './inventory.ts';
import { inventoryOf, passingIn, readLists, withEvidence } from './inventory.ts';
import type { Proving } from './prove.ts';
import { evidenceLeft, rememberedRuns, runEvidence, testedOnDisk } from './prove.ts';
import type { TestRun } from './runners/run.ts';
import { contentIn, differingPaths, testedContent } from './tested-content.ts';
import type { Trial } from './trial.ts';
import { trialOf } from './trial.ts';

/** A commit that sets features to pass. */
export interface FlipCommit {
  repository: Repository;
  /** The index. */
  files: FileTree;
  /** The parent commit's, so that a commit cannot choose its own test command. */
  config: Config;
  flipped: readonly Subject[];
}

/** What is known about a commit's flips before anything is run. */
interface FlipPlan {
  inventory: Inventory;
  tested: Content;
  flipped: Provable[];
  /** The features that passed already, since new work breaks old. */
  earlier: Provable[];
  known: Map<string, TestRun>;
  left: Evidence[];
  /** Why what is left cannot be run. */
  obstacle?: Finding;
}

export interface FlipProof {
  /** An error blocks the commit. */
  findings: Finding[];
  proven: Trial[];
  /** How many of the features that passed already still do. */
  stillProven: number;
}

/** Runs nothing. */
export async function planFlips({
  repository,
  files,
  config,
  flipped: subjects,
}: FlipCommit): Promise<FlipPlan> {
  const inventory = inventoryOf(files, config);
  const passing = config.verify.onFlip === 'passing' ? passingIn(await readLists(inventory)) : [];
  const placeOf = ({ list, feature }: Subject): string =>
    `${feature.node.offset} ${list.file.text.length} ${feature.name}`;
  const flips = new Set(subjects.map(placeOf));
  const [flipped, earlier, index] = await Promise.all([
    withEvidence(subjects, inventory),
    withEvidence(
      passing.filter((each) => !flips.has(placeOf(each))),
      inventory,
    ),
    contentIn(repository, files),
  ]);
  const plan = { inventory, flipped, earlier, tested: index, known: new Map<string, TestRun>(), left: [] };
  if (evidenceLeft([...flipped, ...earlier], plan.known).length === 0) return plan;

  const tested = await testedContent(index, files, inventory);
  const known = rememberedRuns(repository, tested);
  const left = evidenceLeft([...flipped, ...earlier], known);
  const differing =
    left.length > 0 ? differingPaths(tested, await testedOnDisk(repository, inventory, index)) : [];
  return {
    ...plan,
    tested,
    known,
    left,
    obstacle: differing.length > 0 ? unstagedFinding(flipped, differing) : undefined,
  };
}

export async function proveFlips(
  commit: FlipCommit,
  proving: Omit<Proving, 'repository'>,
): Promise<FlipProof> {
  const { inventory, tested, known, left, obstacle, ...plan } = await planFlips(commit);
  if (obstacle) return { findings: [obstacle], proven: [], stillProven: 0 };
  const ran = await runEvidence(left, inventory, tested, { ...proving, repository: commit.repository });
  const runs = new Map([...known, ...ran]);
  const flipped = plan.flipped.map((each) => trialOf(each, runs));
  const earlier = plan.earlier.map((each) => trialOf(each, runs));
  // That an earlier feature cannot be tested was said at its own flip.
  const broken = earlier.filter(({ state }) => ['failed', 'timed-out', 'not-installed'].includes(state));
  // A person may have skipped these, which is no fault of this flip. Under one command, the flip's own finding says it.
  const hollow = flipped.some(({ state }) => state === 'no-tests')
    ? []
    : earlier.filter(({ state }) => state === 'no-tests');
  const isProven = ({ state }: Trial): boolean => state === 'passed';
  return {
    findings: [
      ...trialFindings([...flipped, ...broken]),
      ...trialFindings(hollow).map((finding): Finding => ({ ...finding, severity: 'warning' })),
    ],
    proven: flipped.filter(isProven),
    stillProven: earlier.filter(isProven).length,
  };
}

function unstagedFinding(flipped: readonly Subject[], paths: readonly string[]): Finding {
  return findingOn(
    flipped[0] as Subject,
    'guard/untested-flip',
    `The tests of ${namesOf(flipped)} would not run on what is committed, since these files are not fully staged: ${someOf(paths, 20)}.`,
    'Stage them, or set them aside with "git stash --keep-index --include-untracked". What a tool generates belongs in .gitignore.',
  );
}
