import type { Config } from '../core/config.ts';
import type { Repository } from '../git/repository.ts';
import { bookkeepingField } from '../guard/compare/bookkeeping.ts';
import { dataEdits } from '../guard/compare/data-edits.ts';
import { pairFeatures } from '../guard/compare/feature-pairs.ts';
import { versionsOf } from '../guard/compare/history.ts';
import { type DefinedList, listRules, readListVersion } from '../guard/compare/list-version.ts';
import { commitSide } from '../guard/compare/side.ts';

const VERSIONS_READ = 40;

/** The fields that record progress, and that the recent history of these lists shows changing. */
export async function findBookkeeping(
  repository: Repository,
  lists: string[],
  config: Config,
): Promise<string[]> {
  const head = await repository.commitId('HEAD');
  const fields = new Set<string>();
  for (const path of head ? lists : []) {
    let [newer, count]: [DefinedList | undefined, number] = [undefined, 0];
    for await (const { version } of versionsOf(repository, commitSide(repository, head as string), path)) {
      const { list } = readListVersion(version, listRules(path, config));
      if (list && newer) for (const field of changedBookkeeping(list, newer)) fields.add(field);
      newer = list ?? newer;
      if (++count === VERSIONS_READ) break;
    }
  }
  return [...fields].sort();
}

function changedBookkeeping(old: DefinedList, now: DefinedList): string[] {
  const { before, after, origins } = pairFeatures(old, now);
  const ofFeatures = after.flatMap((each, index) => {
    const origin = before[origins[index] ?? -1];
    return origin && origin.content !== each.content ? dataEdits([], origin.data, each.data) : [];
  });
  const edits = [...ofFeatures, ...dataEdits([], old.definition.rest, now.definition.rest)];
  return edits.flatMap(({ at }) => bookkeepingField(at) ?? []);
}
