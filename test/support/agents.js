/** Each agent's payloads and answers, written from its documentation and independently of src/. No agent ran. */

const common = (repo, event) => ({ session_id: 's1', cwd: repo.root, hook_event_name: event });
const tool = (names) => (repo, phase, tool_name, tool_input) => ({
  ...common(repo, names[phase]),
  tool_name,
  tool_input,
});
const claudeTool = tool({ before: 'PreToolUse', after: 'PostToolUse' });
const geminiTool = tool({ before: 'BeforeTool', after: 'AfterTool' });
const kiroTool = tool({ before: 'preToolUse', after: 'postToolUse' });
const cursor = (repo, event) => ({
  conversation_id: 'c1',
  cursor_version: '2.4.0',
  workspace_roots: [repo.root],
  hook_event_name: event,
});
const cursorTool = (repo, phase, tool_name, tool_input) => ({
  ...cursor(repo, phase === 'before' ? 'preToolUse' : 'postToolUse'),
  tool_name,
  tool_input,
});

function json({ status, stdout }) {
  return status === 0 ? JSON.parse(stdout) : {};
}

const claudeLike = {
  shell: (repo, phase, command) => claudeTool(repo, phase, 'Bash', { command }),
  stop: (repo, again) => ({ ...common(repo, 'Stop'), stop_hook_active: again }),
  command: (settings) => settings.hooks.PreToolUse.at(-1).hooks[0].command,
  denial(result) {
    const { hookEventName, permissionDecision, permissionDecisionReason } = json(result).hookSpecificOutput;
    return hookEventName === 'PreToolUse' && permissionDecision === 'deny' && permissionDecisionReason;
  },
  resumption: (result) => json(result).decision === 'block' && json(result).reason,
};

export const AGENTS = {
  claude: {
    ...claudeLike,
    file: '.claude/settings.json',
    edit: (repo, phase, file, old_string, new_string) =>
      claudeTool(repo, phase, 'Edit', {
        file_path: repo.path(file),
        old_string,
        new_string,
        replace_all: false,
      }),
    write: (repo, phase, file, content) =>
      claudeTool(repo, phase, 'Write', { file_path: repo.path(file), content }),
    feedback: claudeLike.resumption,
  },
  codex: {
    ...claudeLike,
    file: '.codex/hooks.json',
    edit(repo, phase, file, old, wanted) {
      const line = repo
        .read(file)
        .split('\n')
        .find((each) => each.includes(old));
      const command = `*** Begin Patch\n*** Update File: ${file}\n@@\n-${line}\n+${line.replace(old, wanted)}\n*** End Patch\n`;
      return claudeTool(repo, phase, 'apply_patch', { command });
    },
    feedback: (result) => json(result).hookSpecificOutput.additionalContext,
  },
  gemini: {
    file: '.gemini/settings.json',
    command: (settings) => settings.hooks.BeforeTool[0].hooks[0].command,
    edit: (repo, phase, file_path, old_string, new_string) =>
      geminiTool(repo, phase, 'replace', { file_path, old_string, new_string }),
    shell: (repo, phase, command) => geminiTool(repo, phase, 'run_shell_command', { command }),
    stop: (repo, again) => ({ ...common(repo, 'AfterAgent'), stop_hook_active: again }),
    denial: (result) => json(result).decision === 'deny' && json(result).reason,
    feedback: (result) => json(result).hookSpecificOutput.additionalContext,
    resumption: (result) => json(result).decision === 'deny' && json(result).reason,
  },
  cursor: {
    file: '.cursor/hooks.json',
    command: (settings) => settings.version === 1 && settings.hooks.preToolUse[0].command,
    edit: (repo, phase, file, old, wanted) =>
      cursorTool(repo, phase, 'Write', {
        file_path: repo.path(file),
        content: repo.read(file).replace(old, wanted),
      }),
    shell: (repo, phase, command) =>
      phase === 'before'
        ? { ...cursor(repo, 'beforeShellExecution'), command, cwd: '' }
        : cursorTool(repo, phase, 'Shell', { command }),
    stop: (repo, again) => ({ ...cursor(repo, 'stop'), status: 'completed', loop_count: Number(again) }),
    denial: (result) => json(result).permission === 'deny' && json(result).agent_message,
    feedback: (result) => json(result).additional_context,
    resumption: (result) => json(result).followup_message,
  },
  kiro: {
    file: '.kiro/hooks/specgate.json',
    command: (settings) => settings.version === 'v1' && settings.hooks[0].action.command,
    edit: (repo, phase, path, old_str, new_str) =>
      kiroTool(repo, phase, 'fs_write', { command: 'str_replace', path, old_str, new_str }),
    shell: (repo, phase, command) => kiroTool(repo, phase, 'execute_bash', { command }),
    stop: (repo) => common(repo, 'stop'),
    denial: ({ status, stderr }) => status === 2 && stderr,
    feedback: ({ status, stdout }) => status === 0 && stdout,
    resumption: ({ status, stderr }) => status === 1 && stderr,
  },
};
