import type { Command } from './command.ts';

export interface CommandEntry {
  summary: string;
  /** Left out of the overview, because only a program calls it. */
  isInternal?: true;
  load(): Promise<{ command: Command }>;
}

/** In the order of the overview. Each loads only when it is run. */
export const COMMANDS: Record<string, CommandEntry> = {
  check: { summary: 'Validate specs', load: () => import('./commands/check.ts') },

  new: { summary: 'Write a starting point for a spec', load: () => import('./commands/new.ts') },
};
