import { CONFIG_FILE, DEFAULT_CONFIG } from '../../core/config.ts';
import { changesOfEach, type RangeCommit } from '../../git/range.ts';
import type { Repository } from '../../git/repository.ts';
import { changesBetween, LINK_MODE, type TreeChange } from '../../git/trees.ts';
import { CommitFiles } from '../../snapshot/commit-files.ts';
import { overlayTree } from '../../snapshot/overlay.ts';
import { type GuardConfig, guardedKind } from '../compare/guarded-files.ts';
import { type GuardedRepository, guardConfig } from '../compare/history.ts';
import { commitSide, type Side, treeSide } from '../compare/side.ts';
import { mayBeGuarded } from '../goals/paths.ts';
import { type Proposal, startsOf } from './proposal.ts';

/** A commit beside each of its parents, the first one first. */
export interface Step {
  commit: RangeCommit;
  proposals: [Proposal, ...Proposal[]];
}

/** What a commit hands on to its children. */
interface Legacy {
  files: CommitFiles;
  config?: GuardConfig;
}

const DIFFS_AT_ONCE = 200;

/** Walks commits that come after their parents. It keeps nothing of one whose children are done. */
export async function* stepsOf(
  where: GuardedRepository,
  commits: readonly RangeCommit[],
): AsyncIterable<Step> {
  const { repository } = where;
  const lastChild = new Map(commits.flatMap(({ id, parents }) => parents.map((parent) => [parent, id])));
  const legacies = new Map<string, Legacy>();
  for await (const { commit, diffs } of withDiffs(repository, commits)) {
    const [diff = []] = diffs;
    const parents: (Required<Legacy> & { id: string })[] = [];
    for (const id of commit.parents) {
      const { files = new CommitFiles(repository, id), config: known } = legacies.get(id) ?? {};
      const config = known ?? (await configOf(where, files));
      parents.push({ id, files, config });
      legacies.set(id, { files, config });
      if (lastChild.get(id) === commit.id) legacies.delete(id);
    }
    const files = parents[0]?.files.child(commit.id, diff) ?? new CommitFiles(repository, commit.id);
    const config = parents[0]?.config ?? DEFAULT_CONFIG;
    const isAltered = diff.some((change) => altersGuardConfig(change, config));
    legacies.set(commit.id, { files, config: isAltered ? undefined : config });

    const proposals = diffs.map((changes, index): Proposal => {
      const parent = parents[index];
      const others = commit.parents.toSpliced(index, 1);
      const proposal: Proposal = {
        parent: parent
          ? sideOf(repository, parent.files, changes, 'before')
          : treeSide(overlayTree(new Map())),
        result: sideOf(repository, files, changes, 'after'),
        incoming: others.map((id) => ({ how: 'merge', commit: id, isAbsorbed: true })),
        paths: changes.map((change) => change.path),
        config: parent?.config ?? config,
      };
      const fromOther = diffs.length === 2 ? diffs[1 - index] : undefined;
      return fromOther
        ? { ...proposal, mergedPaths: () => mergedPaths(repository, proposal, fromOther) }
        : proposal;
    });
    yield { commit, proposals: proposals as Step['proposals'] };
  }
}

/** Each commit with what it changes from each parent, or for a first commit from nothing. */
async function* withDiffs(
  repository: Repository,
  commits: readonly RangeCommit[],
): AsyncIterable<{ commit: RangeCommit; diffs: TreeChange[][] }> {
  const pairsOf = ({ id, parents: [first, ...rest] }: RangeCommit) =>
    [first, ...rest].map((parent) => ({ id, parent }));
  for (let start = 0; start < commits.length; start += DIFFS_AT_ONCE) {
    const some = commits.slice(start, start + DIFFS_AT_ONCE);
    const diffs = await changesOfEach(repository, some.flatMap(pairsOf));
    for (const commit of some) yield { commit, diffs: diffs.splice(0, pairsOf(commit).length) };
  }
}

async function configOf(where: GuardedRepository, files: CommitFiles): Promise<GuardConfig> {
  const config = await guardConfig(where, await files.tree(), files.commit);
  // The config is kept to the end, and must not keep the whole tree with it.
  const lists = structuredClone(config.lists?.() ?? []);
  return { ...config, lists: () => lists };
}

function altersGuardConfig({ path, before, after }: TreeChange, config: GuardConfig): boolean {
  const isNewList = !before && guardedKind(path, config) === 'list';
  return path === CONFIG_FILE || isNewList || [before, after].some((entry) => entry?.mode === LINK_MODE);
}

function sideOf(
  repository: Repository,
  files: CommitFiles,
  changes: readonly TreeChange[],
  end: 'before' | 'after',
): Side {
  const known = new Map(changes.map((change) => [change.path, change[end]]));
  const changed = commitSide(repository, files.commit, known);
  let whole: Promise<Side> | undefined;
  const listed = (): Promise<Side> => (whole ??= files.tree().then(treeSide));
  return {
    commit: files.commit,
    read: async (path) => (known.has(path) ? changed : await listed()).read(path),
    tree: async () => (await listed()).tree(),
  };
}

/** The paths of a merge, but for those that only the incoming side changed and that are taken as it has them. */
async function mergedPaths(
  repository: Repository,
  { parent, incoming: [incoming], paths, config }: Proposal,
  fromIncoming: readonly TreeChange[],
): Promise<readonly string[]> {
  if (!paths.some((path) => mayBeGuarded(path, config))) return paths;
  const [start, otherStart] = incoming ? await startsOf(repository, incoming, parent) : [];
  if (start === undefined || otherStart !== undefined || parent.commit === undefined) return paths;
  const ours = start === parent.commit ? [] : await changesBetween(repository, start, parent.commit);
  const merged = new Set([...ours, ...fromIncoming].map(({ path }) => path));
  return paths.filter((path) => merged.has(path));
}
