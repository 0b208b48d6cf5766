export type Phase = 'before' | 'after' | 'stop';

/** What the hook's process gives back. */
export interface Reply {
  stdout?: string;
  stderr?: string;
  exitCode: 0 | 1 | 2;
}

export interface Registration {
  event: string;
  phase: Phase;
  matcher?: string;
}

/** How one coding agent is configured, and how it wants to be answered. */
export interface Vendor {
  settingsFile: string;
  /** What the file must hold besides hooks. */
  header?: { version: number | string };
  registrations: readonly Registration[];
  /** The array in the settings that holds an event's entries. */
  listOf(event: string): string[];
  entry(registration: Registration, command: string, seconds: number): object;
  reply(phase: Phase, message: string, event: string): Reply;
  slashCommand?: {
    file(name: string): string;
    /** What stands for the words after the command. Without it, the tool appends them to the prompt. */
    placeholder?: string;
    text(description: string, prompt: string): string;
  };
  /** It turns git's hooks off for the commands that it runs. */
  skipsGitHooks?: true;
  /** It may drop what is said after a tool, which then has to be said before the next one. */
  missesFeedback?: true;
  /** What the user has to do before the hooks run. */
  nextStep?: string;
}

const json = (value: object): Reply => ({ stdout: JSON.stringify(value), exitCode: 0 });
const byEvent = (event: string): string[] => ['hooks', event];
const context = (hookEventName: string, additionalContext: string): Reply =>
  json({ hookSpecificOutput: { hookEventName, additionalContext } });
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

function claudeReply(phase: Phase, reason: string, hookEventName: string): Reply {
  if (hookEventName === 'PostToolUseFailure') return context(hookEventName, reason);
  if (phase !== 'before') return json({ decision: 'block', reason });
  return json({
    hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason },
  });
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
    reply: claudeReply,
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
    reply(phase, message) {
      if (phase === 'before')
        return json({ permission: 'deny', user_message: message, agent_message: message });
      return json(phase === 'after' ? { additional_context: message } : { followup_message: message });
    },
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
    // After a tool, a denial would hide the tool's own output from the model.
    reply: (phase, reason, event) =>
      phase === 'after' ? context(event, reason) : json({ decision: 'deny', reason }),
    slashCommand: {
      file: (name) => `.gemini/commands/${name}.toml`,
      placeholder: '{{args}}',
      text: (description, prompt) => `description = "${description}"\nprompt = ${JSON.stringify(prompt)}\n`,
    },
    skipsGitHooks: true,
  },
  codex: {
    settingsFile: '.codex/hooks.json',
    registrations: around('PreToolUse', 'PostToolUse', 'Stop', 'Bash|apply_patch'),
    listOf: byEvent,
    entry: nested,
    // After a tool, a block would replace the tool's own output.
    reply: (phase, reason, event) =>
      phase === 'after' ? context(event, reason) : claudeReply(phase, reason, event),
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
    reply(phase, message) {
      if (phase === 'after') return { stdout: message, exitCode: 0 };
      return { stderr: message, exitCode: phase === 'before' ? 2 : 1 };
    },
    slashCommand: {
      file: (name) => `.kiro/steering/${name}.md`,
      text: (description, prompt) => `---\ninclusion: manual\n---\n\n# ${description}\n\n${prompt}\n`,
    },
    missesFeedback: true,
  },
} satisfies Record<string, Vendor>;

export type AgentName = keyof typeof VENDORS;
export const AGENT_NAMES = Object.keys(VENDORS) as AgentName[];
