import { groupBy } from '../../../core/collections.ts';
import { type Fields, fieldsOf, textAt } from './fields.ts';
import { type FileEdit, readPatch } from './patch.ts';
import { replaceText } from './replace.ts';

/** What a tool call does, as far as its input tells. */
interface ToolCall {
  command?: string;
  edits: FileEdit[];
  onlyReads: boolean;
}

const pathIn = (input: Fields): string | undefined =>
  textAt(input, 'file_path', 'filePath', 'path', 'targetFile');

export function readTool(tool: string, given: unknown): ToolCall {
  if (/read|list|search|grep|glob|view/i.test(tool) && !/replace/i.test(tool))
    return { edits: [], onlyReads: true };
  // Copilot gives a patch in place of the input, and VS Code as its `input`.
  const input = typeof given === 'string' ? { input: given } : fieldsOf(given);
  const path = pathIn(input);
  if (path !== undefined) return { edits: [editOf(path, tool, input)], onlyReads: false };
  if (Array.isArray(input.replacements)) {
    const byFile = groupBy(input.replacements.map(fieldsOf), pathIn);
    const edits = [...byFile].flatMap(([file, edits]) => (file ? editOf(file, tool, { edits }) : []));
    return { edits, onlyReads: false };
  }
  const command = tool === 'apply_patch' ? undefined : textAt(input, 'command');
  return { command, edits: readPatch(textAt(input, 'command', 'input') ?? ''), onlyReads: false };
}

function editOf(path: string, tool: string, input: Fields): FileEdit {
  if (/delete/i.test(tool)) return { path, apply: () => null };
  const action = textAt(input, 'command') ?? tool;
  const whole = textAt(input, 'content', 'contents', 'file_text', 'text');
  if (/append|insert/i.test(action)) return { path, apply: () => undefined };
  if (whole !== undefined) return { path, apply: () => whole };
  const replacements = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  return { path, apply: (text) => replacements.reduce<string | undefined>(replaceIn, text ?? '') };
}

function replaceIn(text: string | undefined, input: Fields): string | undefined {
  const [old, wanted] = [
    textAt(input, 'old_string', 'old_str', 'oldStr', 'oldString'),
    textAt(input, 'new_string', 'new_str', 'newStr', 'newString'),
  ].map((each) => each?.replaceAll('\r\n', '\n'));
  if (text === undefined || old === undefined || wanted === undefined) return undefined;
  const isForAll = input.replace_all || input.allow_multiple || Number(input.expected_replacements) > 1;
  return replaceText(text, old, wanted, Boolean(isForAll));
}
