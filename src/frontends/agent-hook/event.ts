import { resolve } from 'node:path';
import { CannotCheck, messageOf } from '../../core/errors.ts';
import type { Phase } from '../../install/agents/vendors.ts';
import { type FileEdit, readPatch } from './patch.ts';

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
  /** The agent is stopping for the second time, or was interrupted, and must not be sent back to work. */
  mustStop: boolean;
  /** Cursor also runs the hooks in Claude Code's settings. */
  isFromCursor: boolean;
}

type Fields = Record<string, unknown>;

const PHASES: [RegExp, Phase][] = [
  [/^(?:preToolUse|beforeTool|beforeShellExecution)$/i, 'before'],
  // Kiro's IDE may send no event at all. Looking at the disk is then all that can be done.
  [/^(?:|postToolUse(?:Failure)?|afterTool|postFileSave)$/i, 'after'],
  [/^(?:stop|afterAgent)$/i, 'stop'],
];

export function readEvent(payload: string): AgentEvent {
  const fields = parse(payload);
  const name = textAt(fields, 'hook_event_name') ?? '';
  const input = fieldsOf(fields.tool_input ?? fields);
  const workspace = textAt(fieldsOf(fields.workspace_roots), '0');
  const folder = resolve(textAt(fields, 'cwd') || workspace || '.');
  const path = textAt(input, 'file_path', 'path', 'targetFile');
  const command = path === undefined ? textAt(input, 'command') : undefined;
  const tool = textAt(fields, 'tool_name') ?? '';
  const edits = path === undefined ? readPatch(command ?? '') : editOf(path, tool, input);
  return {
    name,
    phase: PHASES.find(([names]) => names.test(name))?.[1],
    session: textAt(fields, 'session_id', 'conversation_id') ?? '',
    folder,
    command: tool === 'apply_patch' ? undefined : command,
    edits: edits.map((edit) => ({ ...edit, path: resolve(folder, edit.path) })),
    mustStop:
      fields.stop_hook_active === true || Number(fields.loop_count) > 0 || fields.status === 'aborted',
    isFromCursor: 'cursor_version' in fields,
  };
}

function parse(payload: string): Fields {
  try {
    return fieldsOf(JSON.parse(payload.trim() || '{}'));
  } catch (error) {
    throw new CannotCheck(`Expected the hook's JSON on standard input: ${messageOf(error)}`);
  }
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function textAt(fields: Fields, ...keys: string[]): string | undefined {
  return keys.map((key) => fields[key]).find((value) => typeof value === 'string');
}

function editOf(path: string, tool: string, input: Fields): FileEdit[] {
  if (/read|list|search|grep|glob/i.test(tool)) return [];
  if (/delete/i.test(tool)) return [{ path, apply: () => null }];
  const action = textAt(input, 'command') ?? tool;
  const whole = textAt(input, 'content', 'contents', 'file_text', 'text');
  if (/append|insert/i.test(action)) return [{ path, apply: () => undefined }];
  if (whole !== undefined) return [{ path, apply: () => whole }];
  const replacements = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  return [{ path, apply: (text) => replacements.reduce<string | undefined>(replaceIn, text ?? '') }];
}

function replaceIn(text: string | undefined, input: Fields): string | undefined {
  const [old, wanted] = [
    textAt(input, 'old_string', 'old_str', 'oldStr'),
    textAt(input, 'new_string', 'new_str', 'newStr'),
  ].map((each) => each?.replaceAll('\r\n', '\n'));
  if (old === undefined || wanted === undefined || !text?.includes(old)) return undefined;
  const isForAll = input.replace_all || input.allow_multiple || Number(input.expected_replacements) > 1;
  return isForAll ? text.replaceAll(old, () => wanted) : text.replace(old, () => wanted);
}
