import { type StatusBarItem, ThemeColor } from 'vscode';
import type { ProjectStatus } from '../../../src/frontends/lsp/protocol.ts';

/** The side view's welcome texts in package.json go by these. */
export type ServerState = 'missing' | 'starting' | 'running' | 'outdated' | 'stopped';

interface Look {
  icon: string;
  text: string;
  background?: 'error' | 'warning';
}

const LOOKS: Record<Exclude<ServerState, 'running'>, Look> = {
  missing: { icon: 'warning', text: 'not installed', background: 'warning' },
  starting: { icon: 'loading~spin', text: 'starting' },
  outdated: { icon: 'warning', text: 'upgrade needed' },
  stopped: { icon: 'error', text: 'not running', background: 'error' },
};

export function showStatus(
  item: StatusBarItem,
  state: ServerState,
  projects: readonly ProjectStatus[],
): void {
  if (state === 'running' && projects.length === 0) {
    item.hide();
    return;
  }
  const { icon, text, background } = state === 'running' ? lookOf(projects) : LOOKS[state];
  item.text = `$(${icon}) specgate: ${text}`;
  item.tooltip = text;
  item.backgroundColor = background && new ThemeColor(`statusBarItem.${background}Background`);
  item.show();
}

function lookOf(projects: readonly ProjectStatus[]): Look {
  const text = projects.map(({ summary }) => summary).join(' | ');
  const states = new Set(projects.flatMap(({ features }) => features.map(({ state }) => state)));
  const hasErrors = projects.some(({ error, specs }) => error || specs.some(({ errors }) => errors > 0));
  const background = projects.some(({ waiting }) => waiting.length > 0) ? 'warning' : undefined;
  if (hasErrors || states.has('failing')) return { icon: 'error', text, background };
  if (background) return { icon: 'shield', text, background };
  const isInDoubt =
    states.has('unproven') ||
    states.has('stale') ||
    projects.some(({ specs }) => specs.some(({ notChecked }) => notChecked > 0));
  return { icon: isInDoubt ? 'question' : 'check', text };
}
