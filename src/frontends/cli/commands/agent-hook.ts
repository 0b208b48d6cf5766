import { readFileSync } from 'node:fs';
import { CannotCheck, messageOf } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { AGENT_NAMES } from '../../../install/agents/vendors.ts';
import { print, tell } from '../../../terminal/output.ts';
import { answer } from '../../agent-hook/answer.ts';
import { CLIENTS, hookError } from '../../agent-hook/clients.ts';
import { readEvent } from '../../agent-hook/payload/event.ts';
import { type Command, defineCommand } from '../command.ts';

const STANDARD_INPUT = 0;

/** A fault of ours must neither stop an agent's tools nor keep it from stopping, so it is never exit 2. */
const failure = (error: unknown): string => `specgate could not check: ${printable(messageOf(error))}`;

export const command: Command = defineCommand({
  operands: 'NAME',
  details: `It reads the hook's JSON on standard input. "specgate init --agent NAME" sets it up.\nNAME is one of ${AGENT_NAMES.join(', ')}.`,
  options: {
    verify: { description: 'When the agent stops, run "specgate verify" and hand back its failures' },
    user: { description: "The call stands in the user's own settings, and gives way to the project's" },
  },
  examples: ['specgate agent-hook claude < payload.json'],
  async run({ verify = false, user = false }, operands) {
    const name = AGENT_NAMES.find((each) => each === operands.join(' '));
    if (!name) throw new CannotCheck(`Name one agent: ${AGENT_NAMES.join(', ')}.`);
    const entry = { named: name, verify, user };
    const reply = await Promise.resolve()
      .then(() => readEvent(readFileSync(STANDARD_INPUT, 'utf8'), name))
      .then(
        (event) => answer(event, entry).catch((error) => CLIENTS[event.client].warn(failure(error))),
        (error) => hookError(failure(error)),
      );
    if (reply.stdout) print(reply.stdout);
    if (reply.stderr) tell(reply.stderr);
    return reply.exitCode;
  },
});
