interface SlashCommand {
  name: string;
  description: string;
  subcommand: 'check --format markdown' | 'verify';
  /** What the words after the command are. */
  operands: string;
  task: string;
}

/** A file without it is the user's own, and is neither updated nor removed. */
export const SLASH_MARK = '<!-- Written by specgate init. Delete this line to keep your own changes. -->';

export const SLASH_COMMANDS: readonly SlashCommand[] = [
  {
    name: 'spec-check',
    description: 'Validate a spec with specgate',
    subcommand: 'check --format markdown',
    operands: 'the name or path of the spec; with none, every spec is checked',
    task: 'Show its report as it is, and add no verdict of your own. Offer to mend each FAIL with the fix that it gives.',
  },
  {
    name: 'spec-validate',
    description: 'Test the running application against its specs with specgate',
    subcommand: 'verify',
    operands: 'the options to pass on, if any',
    task: 'Show its report as it is. Mend a failure in the application, never in a spec or a generated test.',
  },
];

export function slashPrompt(command: SlashCommand, specgate: string, placeholder?: string): string {
  const source = placeholder
    ? `Arguments: ${placeholder}`
    : 'The arguments are the words after this command.';
  return [
    SLASH_MARK,
    `${source}\nThey are ${command.operands}.`,
    'Run this in a shell, with each argument quoted and added at its end:',
    `    ${specgate} ${command.subcommand}`,
    `${command.task} In a feature list, change nothing but "passes".`,
  ].join('\n\n');
}
