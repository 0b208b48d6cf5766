import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { trailersIn } from '../../guard/approval/trailer.ts';
import { guardedKind } from '../../guard/compare/guarded-files.ts';
import { commitSide, treeSide } from '../../guard/compare/side.ts';
import { judgeFromEachSide } from '../../guard/judge/judge.ts';
import type { Pending } from '../../guard/judge/pending.ts';
import type { Incoming } from '../../guard/judge/proposal.ts';
import type { StagedCommit } from '../../guard/judge/staged.ts';
import { ancestorCommands } from '../../process/facts.ts';
import { affectsTests } from '../../proof/tested-content.ts';
import { overlayTree } from '../../snapshot/overlay.ts';

/** The trailers of the commits that this one takes the place of. `--amend -m` and a fixup would drop them. */
export async function replacedTrailers(repository: Repository, amends: boolean): Promise<string[]> {
  const commits = replacedCommits(repository, amends);
  if (commits.length === 0) return [];
  const options = ['--no-walk=unsorted', '--no-show-signature', '--ignore-missing', '--format=%B'];
  return trailersIn(await repository.text(['log', ...options, ...commits, '--']));
}

function replacedCommits(repository: Repository, amends: boolean): string[] {
  const fixups = join(repository.gitDir, 'rebase-merge', 'current-fixups');
  const folded = (existsSync(fixups) && readFileSync(fixups, 'utf8').match(/\b[0-9a-f]{40,64}\b/g)) || [];
  return folded.length > 0 || amends ? ['HEAD', ...folded] : [];
}

/** No variable marks an amend. Where git's own command line cannot be seen, the kept author date has to do. */
export async function isAmend(repository: Repository): Promise<boolean> {
  for (const [program = '', ...args] of ancestorCommands()) {
    if (/(?:^|\/)git$/.test(program)) return args.some((arg) => /^--am(?:e|en|end)?$/.test(arg));
  }
  const options = ['--no-walk', '--no-show-signature', '--ignore-missing', '--format=@%ad', '--date=raw'];
  return (await repository.text(['log', ...options, 'HEAD', '--'])) === process.env.GIT_AUTHOR_DATE;
}

/** The flips of the commit that is being amended, which the amended one makes anew, on other code. */
export async function amendedFlips(staged: StagedCommit): Promise<Pending['flipped']> {
  const { repository, after, changes, config, operation } = staged;
  const changesCode = changes.some(({ path }) => affectsTests(path) && guardedKind(path, config) !== 'list');
  if (!changesCode || operation.incoming.length > 0) return [];
  const parents = (await repository.text(['rev-parse', 'HEAD^@'])).split('\n').filter(Boolean);
  const [parent, ...merged] = parents;
  const proposal = {
    parent: parent === undefined ? treeSide(overlayTree(new Map())) : commitSide(repository, parent),
    result: treeSide(after),
    incoming: merged.map((commit): Incoming => ({ how: 'merge', commit, isAbsorbed: true })),
    paths: config.lists?.() ?? [],
    config: { ...config, guard: { ...config.guard, goals: 'off' as const } },
  };
  return (await judgeFromEachSide(staged, [proposal])).flipped;
}
