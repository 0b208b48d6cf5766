import type { Claim } from '../core/claim.ts';
import type { Config } from '../core/config.ts';
import type { Repository } from '../git/repository.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import { stampOf } from '../state/content-stamp.ts';
import { readProofs } from '../state/proofs.ts';
import { trialFinding } from './findings.ts';
import { inventoryOf, passingIn, readLists, withEvidence } from './inventory.ts';
import type { TestRun } from './runners/run.ts';
import { contentIn, testedContent } from './tested-content.ts';
import type { Trial } from './trial.ts';
import { proofStateOf, trialOf } from './trial.ts';

/** What is known about each feature that is marked as done. It runs nothing. */
export async function knownClaims(
  repository: Repository | undefined,
  files: FileTree,
  config: Config,
): Promise<Claim[]> {
  const inventory = inventoryOf(files, config);
  const subjects = await withEvidence(passingIn(await readLists(inventory)), inventory);
  const records = repository && subjects.length > 0 ? readProofs<TestRun>(repository) : [];
  const stamp =
    repository &&
    records.length > 0 &&
    stampOf(await testedContent(await contentIn(repository, files), files, inventory));
  const oldestFirst = records.toReversed();
  const current = oldestFirst.filter((record) => record.stamp === stamp);
  const isCurrent = new Set(current.map(({ evidence }) => evidence));
  const runs = new Map([...oldestFirst, ...current].map(({ evidence, run }) => [evidence, run]));
  return subjects.map((subject) => {
    const claim = claimOf(trialOf(subject, runs));
    if (subject.evidence.every(({ key }) => isCurrent.has(key))) return claim;
    if (claim.state === 'proven') return { ...claim, state: 'stale' };
    const { finding } = claim;
    const message = `${finding?.message} That was on older content; "specgate verify --passing" runs them again.`;
    return claim.state === 'failing' && finding ? { ...claim, finding: { ...finding, message } } : claim;
  });
}

export function claimOf(trial: Trial): Claim {
  const claim = { list: trial.list.file.path, feature: trial.feature.name, state: proofStateOf(trial) };
  return claim.state === 'proven' ? claim : { ...claim, finding: trialFinding(trial) };
}
