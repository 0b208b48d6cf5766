import { groupBy } from '../../core/collections.ts';
import { nameOf } from '../../core/paths.ts';
import { quote } from '../../core/words.ts';
import { findHookLine, HOOK_NAMES } from './hook-lines.ts';
import { readCalls } from './manager-calls.ts';
import { managerOf } from './manager-files.ts';

interface Line {
  text: string;
  obstacles: string[];
}

/**
 * How a change to a tracked file takes away specgate's line or may keep it from running, if it does.
 * Undefined stands for a file that is absent, or is no regular file.
 */
export function hookLineLoss(path: string, before = '', after?: string): string | undefined {
  if (managerOf(path)) return callLoss(path, before, after);
  const hook = HOOK_NAMES.find((name) => name === nameOf(path));
  const had = hook && findHookLine(hook, before);
  if (!had) return undefined;
  if (after === undefined) return "the hook that holds specgate's line was removed";
  return lossBetween(had, findHookLine(hook, after), "specgate's line");
}

function callLoss(path: string, before: string, after?: string): string | undefined {
  const [old, now] = [readCalls(path, before), readCalls(path, after ?? '')];
  const losses = HOOK_NAMES.flatMap((hook) => {
    const had = old(hook);
    return (had && lossBetween(had, now(hook), `specgate's ${hook} line`)) ?? [];
  });
  if (losses.length === 0) return undefined;
  return after === undefined ? "the config that holds specgate's lines was removed" : losses.join('; ');
}

function lossBetween(had: Line, has: Line | undefined, name: string): string | undefined {
  if (has?.text !== had.text) return `${name} was removed or changed`;
  const known = groupBy(had.obstacles, (obstacle) => obstacle);
  const added = has.obstacles.find((obstacle) => known.get(obstacle)?.pop() === undefined);
  return added === undefined ? undefined : `${quote(added)} can keep ${name} from running`;
}
