import { printable } from '../../core/escape.ts';
import type { Repository } from '../../git/repository.ts';
import { askPerson } from '../../guard/approval/ask.ts';
import { callsInFile, unhookedAgents } from '../../install/agents/present.ts';
import { type AgentSetup, planAgent, planUserAgent } from '../../install/agents/settings.ts';
import { type AgentName, VENDORS } from '../../install/agents/vendors.ts';
import { applySteps, type Step } from '../../install/edits.ts';
import { print } from '../../terminal/output.ts';

/**
 * Offers hooks to each agent that the repository is set up for. Then, for those and the `written` ones,
 * says what is left to do before the hooks run.
 */
export async function offerAgents(
  repository: Repository,
  setup: AgentSetup,
  written: readonly AgentName[],
  mayAsk: boolean,
): Promise<void> {
  const offer = async (
    reason: string,
    question: string,
    options: string,
    plan: () => Step[],
  ): Promise<boolean> => {
    print(`\n${reason}`);
    const isWanted = mayAsk && (await askPerson(question)) === 'yes';
    if (isWanted) applySteps(repository, plan(), print);
    else print(`  To do so, run "specgate init ${options}".`);
    return isWanted;
  };

  const hooked = [...written];
  for (const name of unhookedAgents(setup.root)) {
    const { title, settingsFile } = VENDORS[name];
    const reason = `This repository is set up for ${title}. Hooks in ${settingsFile} would stop its edit of a goal before it is written.`;
    if (await offer(reason, `Add hooks to ${title}?`, `--agent ${name}`, () => planAgent(name, setup)))
      hooked.push(name);
  }
  for (const name of hooked) {
    const { title, user, nextStep } = VENDORS[name];
    if (nextStep) print(nextStep);
    const file = user?.settingsFile(process.env);
    if (file === undefined || callsInFile(file).length > 0) continue;
    const reason = `Started in a subfolder, ${title} loads no project hooks. Hooks in ${printable(file)} would cover that, and act only in repositories that use specgate.`;
    await offer(reason, 'Add them to your own settings?', `--agent ${name} --user`, () =>
      planUserAgent(name),
    );
  }
}
