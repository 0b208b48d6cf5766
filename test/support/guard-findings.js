import { DEFAULT_CONFIG } from '../../src/core/config.ts';
import { treeSide } from '../../src/guard/compare/side.ts';
import { standingFindings } from '../../src/guard/judge/findings.ts';
import { judgeFromEachSide } from '../../src/guard/judge/judge.ts';
import { Cache } from '../../src/state/cache.ts';
import { treeOf } from './in-memory.js';

/** The guard's findings for a change between two sets of files, with no disk and no git. */
export async function guardFindings(before, after) {
  const [parent, result] = [before, after].map((files) => treeSide(treeOf(files)));
  const paths = Object.keys({ ...before, ...after });
  const { changes, flips, notes } = await judgeFromEachSide({ cache: new Cache() }, [
    {
      parent,
      result,
      paths,
      incoming: [],
      config: { ...DEFAULT_CONFIG, lists: () => ['features.json'] },
    },
  ]);
  return [...changes.flatMap((change) => standingFindings(change, 'unapproved')), ...flips, ...notes];
}
