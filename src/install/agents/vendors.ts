import { homedir } from 'node:os';
import { join } from 'node:path';

export type Phase = 'before' | 'after' | 'stop';

export interface Registration {
  event: string;
  phase: Phase;
  matcher?: string;
}

/** How one coding agent is configured. */
export interface Vendor {
  /** As its maker writes it. */
  title: string;
  settingsFile: string;
  /** Files and folders that show a repository to be set up for it. */
  signs: readonly string[];
  /**
   * For a client that loads no project hooks when started in a subfolder: the user's own settings,
   * and the variable that names the folder in which it was started.
   */
  user?: { settingsFile(env: NodeJS.ProcessEnv): string; startFolder: string };
  /** It is answered by exit code, where the others read JSON. */
  readsExitCode?: true;
  /** What the file must hold besides hooks. */
  header?: { version: number | string };
  registrations: readonly Registration[];
  /** The array in the settings that holds an event's entries. */
  listOf(event: string): string[];
  entry(registration: Registration, command: string, seconds: number): object;
  slashCommand?: {
    file(name: string): string;
    /** What stands for the words after the command. Without it, the tool appends them to the prompt. */
    placeholder?: string;
    text(description: string, prompt: string): string;
  };
  /** What the user has to do before the hooks run. */
  nextStep?: string;
}

const byEvent = (event: string): string[] => ['hooks', event];
const nested = ({ matcher }: Registration, command: string, timeout: number): object => ({
  matcher,
  hooks: [{ type: 'command', command, timeout }],
});
const withDescription = (description: string, prompt: string): string =>
  `---\ndescription: ${description}\n---\n\n${prompt}\n`;

function around(before: string, after: string, stop: string, matcher?: string): Registration[] {
  return [
    { event: before, phase: 'before', matcher },
    { event: after, phase: 'after', matcher },
    { event: stop, phase: 'stop' },
  ];
}

export type AgentName = 'claude' | 'cursor' | 'gemini' | 'codex' | 'copilot' | 'kiro';

export const VENDORS: Record<AgentName, Vendor> = {
  claude: {
    title: 'Claude Code',
    settingsFile: '.claude/settings.json',
    signs: ['.claude', 'CLAUDE.md'],
    user: {
      settingsFile: (env) => join(env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
      startFolder: 'CLAUDE_PROJECT_DIR',
    },
    registrations: [
      ...around('PreToolUse', 'PostToolUse', 'Stop', 'Edit|Write|MultiEdit|Bash|PowerShell'),
      { event: 'PostToolUseFailure', phase: 'after', matcher: 'Bash|PowerShell' },
    ],
    listOf: byEvent,
    entry: nested,
    slashCommand: {
      file: (name) => `.claude/commands/${name}.md`,
      placeholder: '$ARGUMENTS',
      text: withDescription,
    },
  },
  cursor: {
    title: 'Cursor',
    settingsFile: '.cursor/hooks.json',
    signs: ['.cursor', '.cursorrules'],
    header: { version: 1 },
    registrations: [
      { event: 'beforeShellExecution', phase: 'before' },
      { event: 'preToolUse', phase: 'before', matcher: 'Write|Delete' },
      { event: 'postToolUse', phase: 'after', matcher: 'Write|Delete|Shell' },
      { event: 'stop', phase: 'stop' },
    ],
    listOf: byEvent,
    entry: ({ matcher }, command, timeout) => ({ command, matcher, timeout }),
    slashCommand: {
      file: (name) => `.cursor/commands/${name}.md`,
      text: (description, prompt) => `# ${description}\n\n${prompt}\n`,
    },
  },
  gemini: {
    title: 'Gemini CLI',
    settingsFile: '.gemini/settings.json',
    signs: ['.gemini', 'GEMINI.md'],
    user: {
      settingsFile: (env) => join(env.GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
      startFolder: 'GEMINI_PROJECT_DIR',
    },
    registrations: around('BeforeTool', 'AfterTool', 'AfterAgent', 'write_file|replace|run_shell_command'),
    listOf: byEvent,
    entry: (registration, command, seconds) => nested(registration, command, seconds * 1000),
    slashCommand: {
      file: (name) => `.gemini/commands/${name}.toml`,
      placeholder: '{{args}}',
      text: (description, prompt) => `description = "${description}"\nprompt = ${JSON.stringify(prompt)}\n`,
    },
  },
  codex: {
    title: 'Codex',
    settingsFile: '.codex/hooks.json',
    signs: ['.codex'],
    registrations: around('PreToolUse', 'PostToolUse', 'Stop', 'Bash|apply_patch'),
    listOf: byEvent,
    entry: nested,
    nextStep:
      'Codex skips new or changed hooks until you trust them, and "codex exec" does so without a word. Open /hooks in Codex.',
  },
  copilot: {
    title: 'Copilot',
    settingsFile: '.github/hooks/specgate.json',
    signs: ['.github/copilot-instructions.md', '.github/copilot', '.github/instructions', '.github/agents'],
    header: { version: 1 },
    // With capitals in the events' names, its CLI, its cloud agent and VS Code all send the same fields.
    registrations: around(
      'PreToolUse',
      'PostToolUse',
      'Stop',
      'Bash|Edit|Write|bash|edit|create|apply_patch',
    ),
    listOf: byEvent,
    entry: ({ matcher }, bash, timeoutSec) => ({ type: 'command', matcher, bash, timeoutSec }),
    slashCommand: {
      file: (name) => `.github/prompts/${name}.prompt.md`,
      text: withDescription,
    },
  },
  kiro: {
    title: 'Kiro',
    settingsFile: '.kiro/hooks/specgate.json',
    signs: ['.kiro/steering', '.kiro/hooks', '.kiro/agents'],
    readsExitCode: true,
    header: { version: 'v1' },
    // Its tools have other names in the IDE than in the CLI, so every tool is looked at.
    registrations: around('PreToolUse', 'PostToolUse', 'Stop'),
    listOf: () => ['hooks'],
    entry: ({ event, phase }, command, timeout) => ({
      name: `specgate-${phase}`,
      trigger: event,
      action: { type: 'command', command },
      timeout,
    }),
    slashCommand: {
      file: (name) => `.kiro/steering/${name}.md`,
      text: (description, prompt) => `---\ninclusion: manual\n---\n\n# ${description}\n\n${prompt}\n`,
    },
  },
};

export const AGENT_NAMES = Object.keys(VENDORS) as AgentName[];
