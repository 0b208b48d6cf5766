import { resolve } from 'node:path';
import { CannotCheck, messageOf } from '../../../core/errors.ts';
import type { AgentName, Phase } from '../../../install/agents/vendors.ts';
import { type Fields, fieldsOf, textAt } from './fields.ts';
import type { FileEdit } from './patch.ts';
import { readTool } from './tool.ts';

/** A hook's payload, in the one shape that all vendors' payloads are read into. */
export interface AgentEvent {
  name: string;
  /** Absent for an event that specgate has nothing to say to. */
  phase?: Phase;
  session: string;
  folder: string;
  command?: string;
  /** With absolute paths. */
  edits: FileEdit[];
  /** The tool changes nothing. Some clients send every tool, whatever the settings ask for. */
  onlyReads: boolean;
  /** The agent is stopping for the second time, or was interrupted, and must not be sent back to work. */
  mustStop: boolean;
  /** Who sent it. Cursor and Copilot also run the hooks in Claude Code's settings. */
  client: AgentName;
  fields: Fields;
}

const PHASES: [RegExp, Phase][] = [
  [/^(?:preToolUse|beforeTool|beforeShellExecution)$/i, 'before'],
  // Kiro's IDE may send no event at all. Looking at the disk is then all that can be done.
  [/^(?:|postToolUse(?:Failure)?|afterTool|postFileSave)$/i, 'after'],
  [/^(?:stop|afterAgent)$/i, 'stop'],
];

/** `named` is the agent in whose settings the hook stands. */
export function readEvent(payload: string, named: AgentName): AgentEvent {
  const fields = parse(payload);
  const name = textAt(fields, 'hook_event_name', 'hookEventName') ?? '';
  const input = fields.tool_input ?? fields;
  const workspace = textAt(fieldsOf(fields.workspace_roots), '0');
  const start = resolve(textAt(fields, 'cwd') || workspace || '.');
  const { command, edits, onlyReads } = readTool(textAt(fields, 'tool_name') ?? '', input);
  return {
    name,
    phase: PHASES.find(([names]) => names.test(name))?.[1],
    session: textAt(fields, 'session_id', 'sessionId', 'conversation_id') ?? '',
    folder: resolve(start, textAt(fieldsOf(input), 'dir_path') ?? ''),
    command,
    edits: edits.map((edit) => ({ ...edit, path: resolve(start, edit.path) })),
    onlyReads,
    mustStop:
      fields.stop_hook_active === true || Number(fields.loop_count) > 0 || fields.status === 'aborted',
    client: senderOf(fields, named),
    fields,
  };
}

function senderOf(fields: Fields, named: AgentName): AgentName {
  if ('cursor_version' in fields) return 'cursor';
  return named === 'claude' && 'timestamp' in fields && !('permission_mode' in fields) ? 'copilot' : named;
}

function parse(payload: string): Fields {
  try {
    return fieldsOf(JSON.parse(payload.trim() || '{}'));
  } catch (error) {
    throw new CannotCheck(`Expected the hook's JSON on standard input: ${messageOf(error)}`);
  }
}
