// The tests run outside the agent's sandbox, so their commands come from HEAD's config alone.
import { type Finding, isError } from '../../core/finding.ts';
import { proposalOf } from '../../guard/judge/pending.ts';
import { readStaged, type StagedCommit } from '../../guard/judge/staged.ts';
import { interruptible } from '../../process/group.ts';
import { contentStamp } from '../../proof/disk-stamp.ts';
import { trialFindings } from '../../proof/findings.ts';
import { proveFlips } from '../../proof/flips.ts';
import { inventoryOf, passingIn, readLists, type Subject } from '../../proof/inventory.ts';
import { prove } from '../../proof/prove.ts';
import { isRefuted } from '../../proof/trial.ts';
import type { FileTree } from '../../snapshot/file-tree.ts';
import { type GitWorkspace, noteOf } from './session.ts';

const nameOf = ({ list, feature }: Subject): string => `${list.file.path} ${feature.name}`;

/** The features in `passing` that are among the flips of another version of their list. */
function among(passing: readonly Subject[], flips: readonly Subject[]): Subject[] {
  const names = new Set(flips.map(nameOf));
  return passing.filter((subject) => names.has(nameOf(subject)));
}

export async function stagedFlipErrors(
  { repository, after: files, config }: StagedCommit,
  flipped: readonly Subject[],
): Promise<Finding[]> {
  if (flipped.length === 0 || config.verify.onFlip === 'off') return [];
  const proof = await interruptible((signal) =>
    proveFlips({ repository, files, config, flipped }, { signal }),
  );
  return proof.findings.filter(isError);
}

/** For flips that were just committed, and so are what the index holds. */
export async function committedFlipErrors(
  workspace: GitWorkspace,
  flips: readonly Subject[],
): Promise<Finding[]> {
  const staged = await readStaged(workspace, 'agent-hook');
  const passing = passingIn(await readLists(inventoryOf(staged.after, staged.config)));
  return stagedFlipErrors(staged, among(passing, flips));
}

/** Tests a session's flips on the working tree, once for each state of it. `all` tests every claim, flipped or not. */
export async function refutedClaims(
  workspace: GitWorkspace,
  session: string,
  { files, flips, all }: { files: FileTree; flips: readonly Subject[]; all: boolean },
): Promise<Finding[]> {
  const { repository } = workspace;
  const { config } = await proposalOf(workspace, files);
  const inventory = inventoryOf(files, config);
  const passing = passingIn(await readLists(inventory));
  const flipped = config.verify.onFlip === 'off' ? [] : among(passing, flips);
  const subjects = all || (flipped.length > 0 && config.verify.onFlip === 'passing') ? passing : flipped;
  if (subjects.length === 0) return [];

  const last = noteOf<{ state: string; findings: Finding[] }>(workspace, session, 'claims');
  const stateNow = async (): Promise<string> =>
    [await contentStamp(repository, config), ...subjects.map(nameOf)].join('\n');
  const known = last.read();
  if (known?.state === (await stateNow())) return known.findings;
  const trials = await interruptible((signal) =>
    prove(subjects, inventory, { repository, signal, reuse: true }),
  );
  // That an earlier feature has no test was said at its own flip.
  const isToBlame = (trial: (typeof trials)[number]): boolean =>
    trial.state !== 'no-tests' || all || among([trial], flipped).length > 0;
  const findings = trialFindings(trials.filter((trial) => isRefuted(trial) && isToBlame(trial)));
  // Taken afterwards, since tests may write files.
  last.write({ state: await stateNow(), findings });
  return findings;
}
