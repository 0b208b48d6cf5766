import { messageOf } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';

/** Has git run a hook as far as specgate's own program. Gives what went wrong, if anything did. */
export async function probeHook(
  repository: Repository,
): Promise<'fired' | 'unsupported' | { failure: string }> {
  // Hooks from git's config run first, and would take --probe for the message file.
  const listing = ['config', '-z', '--name-only', '--get-regexp', '^hook\\..+\\.event$'];
  const events = await repository.fields(listing, { okExitCodes: [1] });
  const switches = events.map((key) => key.replace(/event$/, 'enabled'));
  const off = switches.flatMap((key) => ['-c', `${key}=false`]);
  const output = await repository
    .text([...off, 'hook', 'run', 'prepare-commit-msg', '--', '--probe'], { allowConfig: switches })
    .catch((error) => messageOf(error).replace(/^git \S+ failed: /, ''));
  if (output.includes('specgate probe: reached')) return 'fired';
  return /'git --help'/.test(output)
    ? 'unsupported'
    : { failure: output || "It ended before specgate's line." };
}
