import { plural, quote } from '../core/words.ts';
import type { Repository } from '../git/repository.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import { workingTree } from '../snapshot/working-tree.ts';
import type { Content } from '../state/content-stamp.ts';
import { contentOnDisk, stampOf } from '../state/content-stamp.ts';
import { addProofs, readProofs } from '../state/proofs.ts';
import type { Evidence, Inventory, Provable, Subject } from './inventory.ts';
import { withEvidence } from './inventory.ts';
import type { TestRun } from './runners/run.ts';
import { differingPaths, testedContent } from './tested-content.ts';
import type { Trial } from './trial.ts';
import { trialOf } from './trial.ts';

export interface Proving {
  repository: Repository;
  /** Ends the run, and all that it started. */
  signal: AbortSignal;
  /** Called when tests start, with what is run. Gives what to call when they end. */
  onRun?(what: string): () => void;
}

/** The successes that are remembered for exactly this content. */
export function rememberedRuns(repository: Repository, tested: Content): Map<string, TestRun> {
  const stamp = stampOf(tested);
  const successes = readProofs<TestRun>(repository).filter(
    (each) => each.stamp === stamp && each.run.state === 'passed',
  );
  return new Map(successes.map(({ evidence, run }) => [evidence, run]));
}

/** Each piece of the features' evidence that has no result yet, once. */
export function evidenceLeft(subjects: readonly Provable[], known: ReadonlyMap<string, TestRun>): Evidence[] {
  const all = new Map(subjects.flatMap(({ evidence }) => evidence.map((each) => [each.key, each] as const)));
  return [...all.values()].filter(({ key }) => !known.has(key));
}

/** Runs evidence in the working tree, whose content is `tested`, and remembers what it showed. */
export async function runEvidence(
  evidence: readonly Evidence[],
  inventory: Inventory,
  tested: Content,
  { repository, signal, onRun }: Proving,
): Promise<Map<string, TestRun>> {
  const runs = new Map<string, TestRun>();
  if (evidence.length === 0) return runs;
  const { timeouts, featureRunner } = inventory.config.verify;
  const files = await onDisk(repository, inventory);
  const options = { root: repository.root, files, seconds: timeouts.tests, signal, featureRunner };
  const testFiles = evidence.filter((each) => 'target' in each);
  const commands = evidence.filter((each) => 'command' in each);
  const what = [
    ...(testFiles.length > 0 ? [plural(testFiles.length, 'test file')] : []),
    ...commands.map(({ label }) => quote(label)),
  ];
  const onEnd = onRun?.(what.join(' and '));
  try {
    if (testFiles.length > 0) {
      const { runTestFiles } = await import('./runners/test-files.ts');
      const results = await runTestFiles(
        testFiles.map(({ target }) => target),
        options,
      );
      for (const [index, { key }] of testFiles.entries()) runs.set(key, results[index] as TestRun);
    }
    for (const { key, command } of commands) {
      runs.set(key, await (await import('./runners/project-command.ts')).runTestCommand(command, options));
    }
  } finally {
    onEnd?.();
  }
  // After an edit in mid-run, nobody knows which version was tested. New files are taken for the tests' own output.
  const now = await testedOnDisk(repository, inventory);
  const isUnchanged = differingPaths(tested, now).every((path) => !tested.has(path));
  const stamp = isUnchanged ? stampOf(tested) : 'unknown';
  addProofs(
    repository,
    Array.from(runs, ([key, run]) => ({ evidence: key, stamp, run })),
  );
  return runs;
}

/** Looks at the disk afresh, whatever the inventory's tree has read before. */
export async function testedOnDisk(
  repository: Repository,
  inventory: Inventory,
  index?: Content,
): Promise<Content> {
  return testedContent(
    await contentOnDisk(repository, index),
    await onDisk(repository, inventory),
    inventory,
  );
}

/** The inventory's paths, read from the disk with no git call. */
function onDisk(repository: Repository, { files }: Inventory): Promise<FileTree> {
  return workingTree({ root: repository.root, repository }, { paths: files.source.paths, sparse: new Set() });
}

/** Runs the evidence of some features of the working tree. With `reuse`, only what has not passed on this content. */
export async function prove(
  subjects: readonly Subject[],
  inventory: Inventory,
  { reuse = false, ...proving }: Proving & { reuse?: boolean },
): Promise<Trial[]> {
  const [provable, tested] = await Promise.all([
    withEvidence(subjects, inventory),
    testedOnDisk(proving.repository, inventory),
  ]);
  const known = reuse ? rememberedRuns(proving.repository, tested) : new Map<string, TestRun>();
  const runs = new Map([
    ...known,
    ...(await runEvidence(evidenceLeft(provable, known), inventory, tested, proving)),
  ]);
  return provable.map((subject) => trialOf(subject, runs));
}
