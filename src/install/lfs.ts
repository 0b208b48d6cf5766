import { join, relative } from 'node:path';
import { shellWord } from '../core/escape.ts';
import type { Repository } from '../git/repository.ts';
import type { HookProblem } from './problem.ts';
import { defaultSite, type HookSite, scriptAt } from './site.ts';

/** Under husky, git-lfs installs no pre-push hook. A push then succeeds and uploads nothing. */
export async function lfsWarnings(repository: Repository, site: HookSite): Promise<HookProblem[]> {
  if (!site.isHusky) return [];
  const script = scriptAt(site, 'pre-push');
  const forwarded = script.includes('/hooks/pre-push') ? scriptAt(defaultSite(repository), 'pre-push') : '';
  if (/git[- ]lfs pre-push/.test(script + forwarded + scriptAt(site, '_/pre-push'))) return [];
  const search = [
    'grep',
    '--untracked',
    '-l',
    '-z',
    '-e',
    '^[^#]*filter=lfs',
    '--',
    ':(glob)**/.gitattributes',
  ];
  if ((await repository.fields(search, { okExitCodes: [1] })).length === 0) return [];
  const message =
    'This project uses git-lfs, but husky hides its pre-push hook, so a push uploads no large files.';
  const file = shellWord(relative('.', join(site.folder, 'pre-push')));
  return [{ message, fix: `printf '\\ngit lfs pre-push "$@"\\n' >> ${file}` }];
}
