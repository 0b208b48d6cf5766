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
  /** It turns git's hooks off for the commands that it runs. */
  skipsGitHooks?: true;
  /** It may drop what is said after a tool, which then has to be said before the next one. */
  missesFeedback?: true;
}

const json = (value: object): Reply => ({ stdout: JSON.stringify(value), exitCode: 0 });

const context = (hookEventName: string, additionalContext: string): Reply =>
  json({ hookSpecificOutput: { hookEventName, additionalContext } });

function claudeReply(phase: Phase, reason: string, hookEventName: string): Reply {
  if (hookEventName === 'PostToolUseFailure') return context(hookEventName, reason);
  if (phase !== 'before') return json({ decision: 'block', reason });
  return json({
    hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason },
  });
}

export const CLIENTS: Record<AgentName, Client> = {
  claude: { reply: claudeReply },
  cursor: {
    reply(phase, message) {
      if (phase === 'before')
        return json({ permission: 'deny', user_message: message, agent_message: message });
      return json(phase === 'after' ? { additional_context: message } : { followup_message: message });
    },
  },
  gemini: {
    // After a tool, a denial would hide the tool's own output from the model.
    reply: (phase, reason, event) =>
      phase === 'after' ? context(event, reason) : json({ decision: 'deny', reason }),
    skipsGitHooks: true,
  },
  codex: {
    // After a tool, a block would replace the tool's own output.
    reply: (phase, reason, event) =>
      phase === 'after' ? context(event, reason) : claudeReply(phase, reason, event),
  },
  kiro: {
    reply(phase, message) {
      if (phase === 'after') return { stdout: message, exitCode: 0 };
      return { stderr: message, exitCode: phase === 'before' ? 2 : 1 };
    },
    missesFeedback: true,
  },
};
