// Each agent's payloads and answers, independent of src/. The payloads in test/samples/agents/ were recorded from the
// real clients by "npm run test:agents -- --record". Those of Cursor, Kiro and VS Code follow their documentation.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedRepo } from './install.js';
import { PROJECT_ROOT } from './repo.js';

function recorded(name) {
  const sample = JSON.parse(
    readFileSync(join(PROJECT_ROOT, 'test', 'samples', 'agents', `${name}.json`), 'utf8'),
  );
  const fill = (payload, { root, home }, values) =>
    JSON.parse(JSON.stringify(payload), (_key, value) =>
      typeof value === 'string'
        ? value.replace(/\{\{(\w+)\}\}/g, (_all, key) => ({ root, home, ...values })[key])
        : value,
    );
  return {
    edit: (repo, phase, file, old, wanted) => fill(sample.edit[phase], repo, { file, old, wanted }),
    shell: (repo, phase, command) => fill(sample.shell[phase], repo, { command }),
    stop: (repo, again) => ({ ...fill(sample.stop, repo), stop_hook_active: again }),
  };
}

/** A patch replaces whole lines. */
function byPatch({ edit, ...rest }) {
  return {
    ...rest,
    edit(repo, phase, file, old, wanted) {
      const line = repo
        .read(file)
        .split('\n')
        .find((each) => each.includes(old));
      return edit(repo, phase, file, line, line.replace(old, wanted));
    },
  };
}

const common = (repo, event) => ({ session_id: 's1', cwd: repo.root, hook_event_name: event });
const tool = (names, extra) => (repo, phase, tool_name, tool_input) => ({
  ...common(repo, names[phase]),
  ...extra,
  tool_name,
  tool_input,
});
const kiroTool = tool({ before: 'preToolUse', after: 'postToolUse' });
const TIMESTAMP = { timestamp: '2026-02-09T10:30:00.000Z' };
export const vscodeTool = tool({ before: 'PreToolUse', after: 'PostToolUse' }, TIMESTAMP);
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
  command: (settings) => settings.hooks.PreToolUse.at(-1).hooks[0].command,
  denial(result) {
    const { hookEventName, permissionDecision, permissionDecisionReason } = json(result).hookSpecificOutput;
    return hookEventName === 'PreToolUse' && permissionDecision === 'deny' && permissionDecisionReason;
  },
  resumption: (result) => json(result).decision === 'block' && json(result).reason,
};

const copilot = {
  agent: 'copilot',
  file: '.github/hooks/specgate.json',
  command: (settings) => settings.version === 1 && settings.hooks.PreToolUse[0].bash,
  denial: (result) => json(result).permissionDecision === 'deny' && json(result).permissionDecisionReason,
  // A block would replace the tool's output.
  feedback: (result) => json(result).decision === undefined && json(result).additionalContext,
  resumption: claudeLike.resumption,
};
const nestedContext = (result) => json(result).hookSpecificOutput.additionalContext;

/** `agent` is the name to give init, where it differs. */
export const AGENTS = {
  claude: {
    ...claudeLike,
    ...recorded('claude'),
    file: '.claude/settings.json',
    write: (repo, phase, file, content) => ({
      ...AGENTS.claude.edit(repo, phase, file, '', ''),
      tool_name: 'Write',
      tool_input: { file_path: repo.path(file), content },
    }),
    feedback: claudeLike.resumption,
  },
  codex: { ...claudeLike, ...byPatch(recorded('codex')), file: '.codex/hooks.json', feedback: nestedContext },
  gemini: {
    ...recorded('gemini'),
    file: '.gemini/settings.json',
    command: (settings) => settings.hooks.BeforeTool[0].hooks[0].command,
    denial: (result) => json(result).decision === 'deny' && json(result).reason,
    feedback: nestedContext,
    resumption: (result) => json(result).decision === 'deny' && json(result).reason,
  },
  copilot: { ...copilot, ...recorded('copilot') },
  'copilot-gpt': { ...copilot, ...byPatch(recorded('copilot-gpt')) },
  vscode: {
    ...copilot,
    edit: (repo, phase, file, oldString, newString) =>
      vscodeTool(repo, phase, 'replace_string_in_file', { filePath: repo.path(file), oldString, newString }),
    shell: (repo, phase, command) => vscodeTool(repo, phase, 'run_in_terminal', { command }),
    stop: (repo, again) => ({ ...common(repo, 'Stop'), ...TIMESTAMP, stop_hook_active: again }),
    denial: claudeLike.denial,
    feedback: nestedContext,
    resumption: (result) =>
      json(result).hookSpecificOutput.decision === 'block' && json(result).hookSpecificOutput.reason,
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

/** Settings with the commands that the first release wrote, which fail when specgate does. */
export function asReleased(settings) {
  const shorten = (key, value) => (key === 'command' ? value.replace(/ \|\| .*/, '') : value);
  return JSON.stringify(JSON.parse(settings, shorten), null, 2);
}

/** Sends payloads to a command from a settings file. */
export function sender(repo, command, defaults = {}) {
  return (payload, options) =>
    repo.run('sh', ['-c', command], {
      ...defaults,
      ...options,
      input: typeof payload === 'string' ? payload : JSON.stringify(payload),
    });
}

/** A repository with an agent's hooks. `send` runs the very command that init wrote, from a subfolder. */
export function hookedRepo(t, name, files) {
  const { agent = name, file, command } = AGENTS[name];
  const repo = installedRepo(t, files, ['--agent', agent]);
  return { repo, send: sender(repo, command(JSON.parse(repo.read(file))), { cwd: 'tests' }) };
}

export function assertSilent({ status, output }) {
  assert.deepEqual({ status, output }, { status: 0, output: '' });
}
