import { findNodeAtLocation } from 'jsonc-parser';
import * as v from 'valibot';
import { CannotCheck } from '../core/errors.ts';
import type { TextFile } from '../core/text-file.ts';
import { nearest, quote } from '../core/words.ts';
import { type JsonDocument, parseJson } from '../syntax/json.ts';

export type KeyPath = (string | number)[];

/** A fault in a settings file, at a value or at its key. */
export interface Complaint {
  path: KeyPath;
  message: string;
  atKey?: boolean;
}

/** Reads one of specgate's own JSON files. Every fault is thrown at once, each with its line. */
export async function readValidJson<Value>(
  file: TextFile,
  schema: v.GenericSchema<unknown, Value>,
  inspect: (value: Value) => Promise<Complaint[]> = async () => [],
): Promise<Value> {
  const document = parseJson(file);
  const syntaxFaults = [
    ...document.faults.map((fault) => locate(file, fault.start, `${fault.message} ${fault.fix}`)),
    ...document.duplicateKeys.map((key) =>
      locate(file, key.offset, `Found the key ${quote(key.value)} twice.`),
    ),
  ];
  if (syntaxFaults.length > 0) throw new CannotCheck(syntaxFaults.join('\n'));
  if (document.root?.type !== 'object') throw new CannotCheck(locate(file, 0, 'Expected a JSON object.'));

  const result = v.safeParse(schema, JSON.parse(file.text));
  const complaints = result.success
    ? await inspect(result.output)
    : result.issues.map((issue) => toComplaint(issue, schema));
  if (result.success && complaints.length === 0) return result.output;
  throw new CannotCheck(complaints.map((complaint) => describe(document, complaint)).join('\n'));
}

function toComplaint(issue: v.GenericIssue, schema: v.GenericSchema): Complaint {
  const path = (issue.path ?? []).map((item) => item.key as string | number);
  const key = String(path.at(-1));
  if (issue.expected === 'never') {
    const closest = nearest(key, keysAt(schema, path.slice(0, -1)), 100);
    return {
      path,
      atKey: true,
      message: `Found the unknown key ${quote(key)}. The nearest valid one is "${closest}".`,
    };
  }
  if (issue.received === 'undefined')
    return { path: path.slice(0, -1), message: `The key "${key}" is missing.` };
  const fault =
    issue.kind === 'schema' ? `Expected ${issue.expected}, found ${issue.received}.` : issue.message;
  return { path, message: `${path.join('.')}: ${fault}` };
}

interface SchemaShape {
  wrapped?: SchemaShape;
  entries?: Record<string, SchemaShape>;
  item?: SchemaShape;
  value?: SchemaShape;
}

function keysAt(schema: object | undefined, path: KeyPath): string[] {
  const { wrapped, entries, item, value } = (schema ?? {}) as SchemaShape;
  if (wrapped) return keysAt(wrapped, path);
  const [key, ...rest] = path;
  return key === undefined ? Object.keys(entries ?? {}) : keysAt(entries?.[key] ?? item ?? value, rest);
}

function describe({ file, root }: JsonDocument, { path, message, atKey }: Complaint): string {
  const node = root && findNodeAtLocation(root, path);
  return locate(file, (atKey ? node?.parent : node)?.offset ?? 0, message);
}

function locate(file: TextFile, offset: number, message: string): string {
  const { line, column } = file.range(offset, offset);
  return `${file.path}:${line}:${column}: ${message}`;
}
