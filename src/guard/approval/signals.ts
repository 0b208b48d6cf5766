/** A strong signal is set only for an agent's own commands. A weak one can be set for a person's too. */
export interface Signal {
  agent: string;
  variable: string;
  /** Without one, any value but an empty one, `0` or `false` counts. */
  value?: RegExp;
  strength: 'strong' | 'weak';
}

const signal =
  (strength: Signal['strength']) =>
  (agent: string, variable: string, value?: RegExp): Signal => ({ agent, variable, value, strength });
const strong = signal('strong');
const weak = signal('weak');

/** Strong ones first. Settings that people export, such as COPILOT_MODEL, are no signal at all. */
export const SIGNALS: readonly Signal[] = [
  strong('Claude Code', 'CLAUDE_CODE_CHILD_SESSION'),
  strong('Codex', 'CODEX_THREAD_ID'),
  strong('Codex', 'CODEX_CI'),
  strong('Codex', 'CODEX_SANDBOX'),
  strong('Codex', 'CODEX_SANDBOX_NETWORK_DISABLED'),
  strong('Cursor', 'CURSOR_AGENT'),
  strong('Cursor', 'CURSOR_EXTENSION_HOST_ROLE', /^agent-exec$/),
  strong('Copilot', 'COPILOT_AGENT'),
  strong('Copilot', 'COPILOT_CLI'),
  strong('Copilot', 'COPILOT_AGENT_SESSION_ID'),
  strong('Copilot', 'AI_AGENT', /^github_copilot_vscode_agent$/),
  strong('Kiro', 'KIRO_SESSION_ID'),
  strong('Kiro', 'AGENT_CONTEXT_OUT'),
  strong('Amazon Q', 'AWS_EXECUTION_ENV', /AmazonQ-For-CLI/),
  strong('Amp', 'AMP_CURRENT_THREAD_ID'),
  strong('Amp', 'AGENT', /^amp$/),
  strong('Goose', 'GOOSE_TERMINAL'),
  strong('Goose', 'AGENT', /^goose$/),
  weak('Claude Code', 'CLAUDECODE'),
  weak('Claude Code', 'CLAUDE_CODE_SESSION_ID'),
  weak('Cursor', 'CURSOR_TRACE_ID'),
  weak('Gemini CLI', 'GEMINI_CLI'),
  weak('Gemini CLI', 'GEMINI_CLI_IN_SHELL'),
  weak('Kiro', 'TERM_PROGRAM', /^kiro$/),
  weak('OpenCode', 'OPENCODE'),
  weak('Windsurf', 'WINDSURF_CASCADE_TERMINAL'),
  weak('Cline', 'CLINE_ACTIVE'),
  weak('an agent', 'AI_AGENT'),
];

/** The strongest sign in the environment that an agent runs this process. */
export function agentSignal(env: NodeJS.ProcessEnv = process.env): Signal | undefined {
  return SIGNALS.find(({ variable, value = /^(?!0$|false$)./ }) => value.test(env[variable] ?? ''));
}

// Claude, Devin, Jules and Kiro are people's names too, so those need a product's name or address.
const AGENT_DOMAIN =
  /@(?:(?:anthropic|openai|cursor|ampcode)\.com|aider\.chat|opencode\.ai|(?:all-hands|kiro)\.dev)>$/i;
const AGENT_MAILBOX = /<(?:no-?reply|codex|cursoragent|aider|amp|openhands|agent|claude)@/i;
const AGENT_NAMES = [
  /\b(?:claude[ -](?:code|opus|sonnet|haiku)|gemini[ -](?:cli|code))\b/i,
  /\b(?:cursor|kiro|coding|ai)[ -]agent\b/i,
  /\(aider\)|\b(?:copilot|devin-ai|google-labs-jules|chatgpt|openhands|opencode)\b/i,
  // The whole name, as in "Claude <…>" or "kiro[bot] <…>".
  /^(?:claude|codex|gemini|aider|cline|kiro)(?:\[bot\])? </i,
];
const CO_AUTHOR = /^(?:co-authored|co-developed)-by: *(.*)/i;
const TOOL = 'claude|codex|cursor|gemini|kiro|amp|opencode|aider|cline|(?:github )?copilot';
const MADE_WITH = '(?:🤖 )?(?:generated|made)[ -](?:with|by):?';
const GENERATED = new RegExp(`^(?:assisted-by:|${MADE_WITH} \\[?(?:${TOOL})\\b)`, 'iu');

/** The words of a commit that credit an agent. Each identity is written `Name <address>`. */
export function agentAttribution(identities: readonly string[], message: string): string | undefined {
  const isAgent = (identity = ''): boolean =>
    AGENT_NAMES.some((name) => name.test(identity)) ||
    (AGENT_DOMAIN.test(identity) && AGENT_MAILBOX.test(identity));
  const lines = message.split('\n').map((line) => line.trim());
  return (
    lines.find((line) => GENERATED.test(line) || isAgent(CO_AUTHOR.exec(line)?.[1])) ??
    identities.find(isAgent)
  );
}
