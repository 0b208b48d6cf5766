import { CannotCheck } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import type { Repository } from '../../../git/repository.ts';
import { outdatedAgents } from '../../../install/agents/present.ts';
import { planAgent, planUserAgent } from '../../../install/agents/settings.ts';
import { AGENT_NAMES, VENDORS } from '../../../install/agents/vendors.ts';
import { applySteps } from '../../../install/edits.ts';
import { hookHealth } from '../../../install/health.ts';
import { activateHusky, keepGuardInStubs } from '../../../install/husky.ts';
import { planInstall } from '../../../install/plan-install.ts';
import { probeHook } from '../../../install/probe.ts';
import { INIT } from '../../../install/problem.ts';
import { type HookSite, shownPath } from '../../../install/site.ts';
import { print } from '../../../terminal/output.ts';
import { offerAgents } from '../agent-offers.ts';
import { type Command, defineCommand } from '../command.ts';
import { reportAndOffer } from '../offers.ts';

async function proveHooks(repository: Repository, site: HookSite): Promise<void> {
  const { problems, warnings } = await hookHealth(repository);
  const [problem] = problems;
  if (problem)
    throw new CannotCheck(
      `The hooks are installed but would not run. ${problem.message}\nRun: ${problem.fix}`,
    );
  const proof = await probeHook(repository);
  if (typeof proof === 'object')
    throw new CannotCheck(`The hooks are installed, but a trial run failed.\n${proof.failure}`);
  const where = `The hooks are in ${printable(shownPath(repository, site.folder))}`;
  print(
    proof === 'fired'
      ? `${where}, and git fired one as a trial.`
      : `${where}. A trial run needs git 2.36 or later.`,
  );
  for (const { message, fix } of warnings.filter((each) => each.fix !== INIT))
    print(`${message}\nRun: ${printable(fix)}`);
}

export const command: Command = defineCommand({
  details:
    "It uses the project's hook manager, or plain git hooks if there is none, and keeps existing hooks.",
  options: {
    yes: { description: 'Take the defaults, ask nothing and write no config' },
    husky: { description: 'Bring in husky, and keep the hooks in .husky' },
    agent: {
      description: "Also add hooks to this agent's settings",
      value: 'NAME',
      choices: AGENT_NAMES,
      multiple: true,
    },
    verify: { description: 'With --agent: run "specgate verify" after each task, and add /spec-validate' },
    user: {
      description:
        'With --agent claude or gemini: also add hooks to your own settings, for a start in a subfolder',
    },
  },
  examples: ['specgate init', 'specgate init --yes --agent claude'],
  async run({ yes, husky = false, agent = [], verify = false, user = false }) {
    if (verify && agent.length === 0) throw new CannotCheck('--verify needs an agent: --agent NAME --verify');
    const needUser = AGENT_NAMES.filter((name) => VENDORS[name].user);
    if (user && !agent.some((name) => needUser.includes(name)))
      throw new CannotCheck(`--user needs ${needUser.map((name) => `--agent ${name}`).join(' or ')}.`);
    const workspace = await openWorkspace(process.cwd());
    const repository = requireRepository(workspace, 'init');
    const { site, modules, steps, advice } = await planInstall(repository, husky);
    const setup = { root: repository.root, modules, verify };
    const named = [...new Set(agent)];
    const outdated = outdatedAgents(setup.root).filter((name) => !named.includes(name));
    steps.push(
      ...named.flatMap((name) => [...planAgent(name, setup), ...(user ? planUserAgent(name) : [])]),
      ...outdated.flatMap((name) => planAgent(name, { ...setup, verify: false })),
    );

    applySteps(repository, steps, print);
    if (site.isHusky) {
      activateHusky(repository, site);
      keepGuardInStubs(site);
    }
    await proveHooks(repository, site);
    for (const line of advice) print(line);
    await offerAgents(repository, { ...setup, verify: false }, [...named, ...outdated], !yes);
    await reportAndOffer(workspace, repository, !yes);
    return 0;
  },
});
