import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { trailersIn } from '../../guard/approval/trailer.ts';
import { ancestorCommands } from '../../process/ancestors.ts';

/** The trailers of the commits that this one takes the place of. `--amend -m` and a fixup would drop them. */
export async function replacedTrailers(repository: Repository): Promise<string[]> {
  const commits = await replacedCommits(repository);
  if (commits.length === 0) return [];
  const options = ['--no-walk=unsorted', '--no-show-signature', '--ignore-missing', '--format=%B'];
  return trailersIn(await repository.text(['log', ...options, ...commits, '--']));
}

async function replacedCommits(repository: Repository): Promise<string[]> {
  const fixups = join(repository.gitDir, 'rebase-merge', 'current-fixups');
  const folded = (existsSync(fixups) && readFileSync(fixups, 'utf8').match(/\b[0-9a-f]{40,64}\b/g)) || [];
  return folded.length > 0 || (await isAmend(repository)) ? ['HEAD', ...folded] : [];
}

/** No variable marks an amend. Where git's own command line cannot be seen, the kept author date has to do. */
async function isAmend(repository: Repository): Promise<boolean> {
  for (const [program = '', ...args] of ancestorCommands()) {
    if (/(?:^|\/)git$/.test(program)) return args.some((arg) => /^--am(?:e|en|end)?$/.test(arg));
  }
  const options = ['--no-walk', '--no-show-signature', '--ignore-missing', '--format=@%ad', '--date=raw'];
  return (await repository.text(['log', ...options, 'HEAD', '--'])) === process.env.GIT_AUTHOR_DATE;
}
