import { columns } from '../../terminal/columns.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';

export function overview(): string {
  const listed = Object.entries(COMMANDS).filter(([, entry]) => !entry.isInternal);
  return [
    'specgate keeps specs valid, and keeps coding agents from editing the goal.',
    'Usage: specgate COMMAND [options]',
    `Commands:\n${columns(listed.map(([name, entry]) => [name, entry.summary]))}`,
    'Run "specgate COMMAND --help" for options and an example.\nExit status: 0 passed, 1 findings block, 2 could not check.',
  ].join('\n\n');
}

export function commandHelp(name: string, summary: string, command: Command): string {
  const options = Object.entries(command.options).map(([key, option]): [string, string] => [
    [`--${key}`, option.value].filter(Boolean).join(' '),
    option.description + (option.choices ? ` (${option.choices.join(', ')})` : ''),
  ]);
  return [
    ['Usage: specgate', name, command.operands, options.length > 0 && '[options]'].filter(Boolean).join(' '),
    [`${summary}.`, command.details].filter(Boolean).join('\n'),
    options.length > 0 && `Options:\n${columns(options)}`,
    `Examples:\n${command.examples.map((example) => `  ${example}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
