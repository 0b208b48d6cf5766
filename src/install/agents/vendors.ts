export type Phase = 'before' | 'after' | 'stop';

export interface Registration {
  event: string;
  phase: Phase;
  matcher?: string;
}

/** How one coding agent is configured. */
export interface Vendor {
  settingsFile: string;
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

function around(before: string, after: string, stop: string, matcher?: string): Registration[] {
  return [
    { event: before, phase: 'before', matcher },
    { event: after, phase: 'after', matcher },
    { event: stop, phase: 'stop' },
  ];
}

export const VENDORS = {
  claude: {
    settingsFile: '.claude/settings.json',
    registrations: [
      ...around('PreToolUse', 'PostToolUse', 'Stop', 'Edit|Write|MultiEdit|Bash|PowerShell'),
      { event: 'PostToolUseFailure', phase: 'after', matcher: 'Bash|PowerShell' },
    ],
    listOf: byEvent,
    entry: nested,
    slashCommand: {
      file: (name) => `.claude/commands/${name}.md`,
      placeholder: '$ARGUMENTS',
      text: (description, prompt) => `---\ndescription: ${description}\n---\n\n${prompt}\n`,
    },
  },
  cursor: {
    settingsFile: '.cursor/hooks.json',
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
    settingsFile: '.gemini/settings.json',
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
    settingsFile: '.codex/hooks.json',
    registrations: around('PreToolUse', 'PostToolUse', 'Stop', 'Bash|apply_patch'),
    listOf: byEvent,
    entry: nested,
    nextStep: 'Codex skips new hooks until you trust them: open /hooks there.',
  },
  kiro: {
    settingsFile: '.kiro/hooks/specgate.json',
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
} satisfies Record<string, Vendor>;

export type AgentName = keyof typeof VENDORS;
export const AGENT_NAMES = Object.keys(VENDORS) as AgentName[];
