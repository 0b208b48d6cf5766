import { CannotCheck } from '../../../core/errors.ts';
import { printable, shellWord } from '../../../core/escape.ts';
import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import { recordApproval } from '../../../guard/approval/approvals.ts';
import { askPerson } from '../../../guard/approval/ask.ts';
import { agentSignal } from '../../../guard/approval/signals.ts';
import { trailerFor } from '../../../guard/approval/trailer.ts';
import { pendingGuard } from '../../../guard/judge/pending.ts';
import { planAgentRemoval, planUserRemoval } from '../../../install/agents/settings.ts';
import { applySteps } from '../../../install/edits.ts';
import { deactivateHusky } from '../../../install/husky.ts';
import { planUninstall } from '../../../install/plan-uninstall.ts';
import { workingTree } from '../../../snapshot/working-tree.ts';
import { print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

function uninstallForUser(): 0 {
  const steps = planUserRemoval();
  for (const { verb, file, apply } of steps) {
    apply();
    print(`${verb} ${printable(file)}`);
  }
  if (steps.length === 0) print('specgate has no hooks in your own agent settings.');
  return 0;
}

export const command: Command = defineCommand({
  details: 'It takes out what init added, agent hooks included. Specs, the config and the baseline stay.',
  options: {
    yes: { description: 'Do not ask. The removal is then not approved for CI' },
    user: { description: 'Take the hooks out of your own agent settings, and leave the repository as it is' },
  },
  examples: ['specgate uninstall'],
  async run({ yes, user }) {
    if (agentSignal()?.strength === 'strong')
      throw new CannotCheck('Only a person may remove the hooks. Ask one.');
    if (user) return uninstallForUser();
    const workspace = await openWorkspace(process.cwd());
    const repository = requireRepository(workspace, 'uninstall');
    const plan = await planUninstall(repository);
    const steps = [...plan.steps, ...planAgentRemoval(repository.root)];
    if (steps.length === 0) {
      print('specgate has no hooks here.');
      return 0;
    }
    const answer = yes ? undefined : await askPerson("Remove specgate's hooks from this repository?");
    if (answer === 'no') {
      print('Nothing was changed.');
      return 1;
    }
    applySteps(repository, steps, print);
    if (plan.unsetsHooksPath) await deactivateHusky(repository);
    print("specgate's hooks are removed.");

    const { changes } = await pendingGuard(workspace, await workingTree(workspace));
    const removals = changes.filter((change) => change.kind === 'hook');
    if (removals.length === 0) return 0;
    if (answer !== 'yes') {
      print('Where CI runs "specgate check --range", a person has to approve the commit that removes them.');
      return 0;
    }
    await recordApproval(repository, removals);
    // No hook is left to add the trailers.
    const trailers = removals.map((change) => `  --trailer ${shellWord(trailerFor(change))}`);
    print(
      `For CI to accept the removal, stage it and commit with:\n${['git commit', ...trailers].join(' \\\n')}`,
    );
    return 0;
  },
});
