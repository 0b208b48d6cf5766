import { existsSync, readdirSync } from 'node:fs';
import { eventually, Watch } from './daemon.js';
import { KIRO, requirement } from './ears.js';
import { countNodeStarts, guardedRepo } from './guard.js';

export const [REQUIREMENTS, TASKS] = [`${KIRO}/requirements.md`, `${KIRO}/tasks.md`];
export const RINGS = 'WHEN the timer ends THE Oven SHALL ring';
export const LOCKS = 'WHEN cleaning starts THE Oven SHALL lock the door';
export const ovenSpec = (...criteria) => ({ [REQUIREMENTS]: requirement(1, ...criteria) });
export const ovenTasks = (...tasks) => ({
  [TASKS]: tasks.map((task) => `- ${task}\n  - _Requirements: 1.1, 1.2_\n`).join(''),
});
export const [DONE, OPEN] = ['[x] 1. Wire the bell', '[ ] 2. Fit the latch'];

/** A guarded repository with a spec under way, and its daemon. */
export async function watchedOven(t, files = {}, initOptions) {
  const content = { ...ovenSpec(RINGS, LOCKS), ...ovenTasks(DONE, OPEN), 'src/app.js': '', ...files };
  const repo = guardedRepo(t, content, initOptions);
  const watch = new Watch(t, repo);
  await watch.next();
  return { repo, watch, nodeStarts: countNodeStarts(repo) };
}

/** Waits until the daemon has judged what is staged, in the given file or in any. */
export function untilJudged(repo, staging) {
  const folder = '.git/specgate/foreseen';
  const changes = repo.git(
    '-c',
    'core.quotePath=false',
    'diff',
    '--cached',
    '--raw',
    '--no-abbrev',
    '--no-renames',
  );
  const key = ` ${repo.git('rev-parse', 'HEAD')}\n${changes}\n`;
  const hasKey = (name) =>
    ['passes', 'needs'].some((word) => repo.read(`${folder}/${name}`).includes(key + word));
  const names = () => (existsSync(repo.path(folder)) ? readdirSync(repo.path(folder)) : []);
  const isWanted = (name) => (staging ? name === staging : !name.endsWith('.new'));
  return eventually(
    () => names().filter(isWanted).some(hasKey),
    () => key,
  );
}
