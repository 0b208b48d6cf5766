import type { Command } from './command.ts';

export interface CommandEntry {
  summary: string;
  /** Left out of the overview, because only a program calls it. */
  isInternal?: true;
  load(): Promise<{ command: Command }>;
}

/** In the order of the overview. Each loads only when it is run. */
export const COMMANDS: Record<string, CommandEntry> = {
  init: { summary: 'Install the hooks, and report what is here', load: () => import('./commands/init.ts') },
  check: { summary: 'Validate specs', load: () => import('./commands/check.ts') },
  status: { summary: 'Show specs, progress, hooks and daemon', load: () => import('./commands/status.ts') },
  watch: { summary: 'Revalidate specs as they are saved', load: () => import('./commands/watch.ts') },
  lsp: { summary: 'Run the language server', load: () => import('./commands/lsp.ts') },

  log: { summary: 'Report what some commits did to the goals', load: () => import('./commands/log.ts') },
  approve: { summary: 'Approve guarded changes, as a person', load: () => import('./commands/approve.ts') },
  restore: {
    summary: 'Undo guarded changes, and keep the flips',
    load: () => import('./commands/restore.ts'),
  },
  baseline: {
    summary: "Record today's errors, so that only new ones block",
    load: () => import('./commands/baseline.ts'),
  },
  fix: { summary: 'Apply the rewrites that are safe', load: () => import('./commands/fix.ts') },
  explain: { summary: "Show a rule's reason and examples", load: () => import('./commands/explain.ts') },
  new: { summary: 'Write a starting point for a spec', load: () => import('./commands/new.ts') },
  trace: { summary: 'Report which requirements the tests cover', load: () => import('./commands/trace.ts') },
  verify: {
    summary: 'Prove features by their tests, or test the application against its specs',
    load: () => import('./commands/verify.ts'),
  },
  hook: { summary: 'Do the work of a git hook', isInternal: true, load: () => import('./commands/hook.ts') },
  setup: {
    summary: "Set up this clone's hooks after an install",
    isInternal: true,
    load: () => import('./commands/setup.ts'),
  },
  uninstall: { summary: 'Remove the hooks', load: () => import('./commands/uninstall.ts') },
  'agent-hook': { summary: "Answer a coding agent's hook", load: () => import('./commands/agent-hook.ts') },
  home: { summary: "Print the package's folder", isInternal: true, load: () => import('./commands/home.ts') },
};
