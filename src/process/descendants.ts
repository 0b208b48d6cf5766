import { spawnSync } from 'node:child_process';
import { groupBy } from '../core/collections.ts';

/** The process groups that a running process's descendants have opened, as Playwright does for a web server. Empty without `ps`. */
export function groupsBelow(leader: number): number[] {
  const table =
    spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = table.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const childrenOf = groupBy(rows, ([, parent]) => parent);
  const family = new Set([leader]);
  const groups: number[] = [];
  for (const member of family) {
    for (const [pid = member, , group] of childrenOf.get(member) ?? []) {
      family.add(pid);
      if (group === pid) groups.push(pid);
    }
  }
  return groups;
}
