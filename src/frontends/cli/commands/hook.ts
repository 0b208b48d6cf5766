import { CannotCheck } from '../../../core/errors.ts';
import { HOOK_NAMES } from '../../../guard/compare/hook-lines.ts';
import { runHook } from '../../git-hook/hook.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  operands: 'HOOK [ARGUMENT…]',
  details: 'The installed hooks run this, with the arguments that git gave them.',
  options: { checked: { description: 'The specs of this commit have passed in an earlier hook' } },
  examples: ['specgate hook pre-commit'],
  async run({ checked = false }, [name, messageFile, source]) {
    const hook = HOOK_NAMES.find((each) => each === name);
    if (!hook) throw new CannotCheck(`The hooks are: ${HOOK_NAMES.join(', ')}.`);
    return (await runHook({ hook, messageFile, source, checked })) ? 0 : 1;
  },
});
