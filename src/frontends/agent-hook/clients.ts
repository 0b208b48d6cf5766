import type { AgentName, Phase } from '../../install/agents/vendors.ts';

/** What the hook's process gives back. */
export interface Reply {
  stdout?: string;
  stderr?: string;
  exitCode: 0 | 1 | 2;
}

/** How one coding agent wants to be answered. */
export interface Client {
  reply(phase: Phase, message: string, event: string): Reply;
  /** Tells the person that specgate could not check, and holds nothing up. */
  warn(message: string): Reply;
  /** It turns git's hooks off for the commands that it runs. */
  skipsGitHooks?: true;
  /** It may drop what is said after a tool, which then has to be said before the next one. */
  missesFeedback?: true;
  /** Where the text to replace is not in the file, it replaces the nearest thing. */
  guessesEdits?: true;
}

export const SILENCE: Reply = { exitCode: 0 };

const json = (value: object): Reply => ({ stdout: JSON.stringify(value), exitCode: 0 });
const nested = (hookEventName: string, fields: object): object => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
const systemMessage = (message: string): Reply => json({ systemMessage: message });
export const hookError = (stderr: string): Reply => ({ stderr, exitCode: 1 });

/** What Claude Code's protocol and those modelled on it say. After a tool, a block would hide the tool's own output. */
function verdict(phase: Phase, reason: string): object {
  if (phase === 'before') return { permissionDecision: 'deny', permissionDecisionReason: reason };
  return phase === 'after' ? { additionalContext: reason } : { decision: 'block', reason };
}

function usualReply(phase: Phase, reason: string, event: string): Reply {
  return json(phase === 'stop' ? verdict(phase, reason) : nested(event, verdict(phase, reason)));
}

/** Has Claude Code put the tool call to its person. */
export function questionReply(event: string, question: string): Reply {
  return json(nested(event, { permissionDecision: 'ask', permissionDecisionReason: question }));
}

export const CLIENTS: Record<AgentName, Client> = {
  claude: {
    // Claude Code keeps the output beside a block, and shows the reason to its person too.
    reply: (phase, reason, event) => usualReply(event === 'PostToolUse' ? 'stop' : phase, reason, event),
    warn: systemMessage,
  },
  cursor: {
    reply(phase, message) {
      if (phase === 'before')
        return json({ permission: 'deny', user_message: message, agent_message: message });
      return json(phase === 'after' ? { additional_context: message } : { followup_message: message });
    },
    warn: hookError,
  },
  gemini: {
    reply: (phase, reason, event) =>
      phase === 'after' ? usualReply(phase, reason, event) : json({ decision: 'deny', reason }),
    warn: systemMessage,
    skipsGitHooks: true,
    guessesEdits: true,
  },
  codex: { reply: usualReply, warn: systemMessage },
  copilot: {
    // Its CLI and cloud agent read the top level, and VS Code the nested fields.
    reply: (phase, reason, event) =>
      json({ ...verdict(phase, reason), ...nested(event, verdict(phase, reason)) }),
    warn: systemMessage,
  },
  kiro: {
    reply(phase, message) {
      if (phase === 'after') return { stdout: message, exitCode: 0 };
      return { stderr: message, exitCode: phase === 'before' ? 2 : 1 };
    },
    warn: hookError,
    missesFeedback: true,
  },
};
