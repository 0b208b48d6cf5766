import { text } from 'node:stream/consumers';
import { CannotCheck, messageOf } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { AGENT_NAMES } from '../../../install/agents/vendors.ts';
import { print, tell } from '../../../terminal/output.ts';
import { answer } from '../../agent-hook/answer.ts';
import { CLIENTS, type Reply } from '../../agent-hook/clients.ts';
import { readEvent } from '../../agent-hook/event.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  operands: 'NAME',
  details: `It reads the hook's JSON on standard input. "specgate init --agent NAME" sets it up.\nNAME is one of ${AGENT_NAMES.join(', ')}.`,
  options: {
    verify: { description: 'When the agent stops, run "specgate verify" and hand back its failures' },
  },
  examples: ['specgate agent-hook claude < payload.json'],
  async run({ verify }, operands) {
    const name = AGENT_NAMES.find((each) => each === operands.join(' '));
    if (!name) throw new CannotCheck(`Name one agent: ${AGENT_NAMES.join(', ')}.`);
    const reply = await text(process.stdin)
      .then(readEvent)
      .then((event) => answer(CLIENTS[event.isFromCursor ? 'cursor' : name], event, { verify }))
      // To an agent, exit 2 means "refused". A fault of ours must neither stop its tools nor keep it from stopping.
      .catch(
        (error): Reply => ({
          stderr: `specgate could not check: ${printable(messageOf(error))}`,
          exitCode: 1,
        }),
      );
    if (reply.stdout) print(reply.stdout);
    if (reply.stderr) tell(reply.stderr);
    return reply.exitCode;
  },
});
