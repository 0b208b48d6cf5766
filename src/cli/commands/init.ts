import { CannotCheck } from '../../core/errors.ts';
import { openWorkspace, requireRepository } from '../../engine/workspace.ts';
import { planInstall, probeHook } from '../../install/git-hooks.ts';
import { activateHusky } from '../../install/husky.ts';
import { shownPath } from '../../install/site.ts';
import { type Command, defineCommand } from '../command.ts';
import { print } from '../terminal.ts';

export const command: Command = defineCommand({
  details:
    'It uses husky where there is a package.json and plain git hooks elsewhere, and keeps existing hooks.',
  options: { yes: { description: 'Take the defaults, ask nothing and write no config' } },
  examples: ['specgate init', 'specgate init --yes'],
  async run() {
    const repository = requireRepository(await openWorkspace(process.cwd()), 'init');
    const { site, steps } = await planInstall(repository);
    for (const step of steps) {
      step.apply();
      print(`${step.verb} ${shownPath(repository, step.file)}`);
    }
    if (site.isHusky) await activateHusky(repository, site);
    const proof = await probeHook(repository);
    if (typeof proof === 'object') throw new CannotCheck(`The hook did not fire. ${proof.failure}`);
    return 0;
  },
});
