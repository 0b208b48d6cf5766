import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { repeats } from '../core/collections.ts';
import { UnreadableFile } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import type { Place, TextFile } from '../core/text-file.ts';
import { quote } from '../core/words.ts';

export type JsonNode = Node;

export interface JsonFault extends Place {
  message: string;
  fix: string;
}

export interface JsonDocument {
  file: TextFile;
  /** As much as could be read, even when there are faults. */
  root: JsonNode | undefined;
  /** Every comment and trailing comma, and the first fault of any other kind: the rest follow from it. */
  faults: JsonFault[];
  /** The key of each property that an earlier property of the same object also has. */
  duplicateKeys: JsonNode[];
}

const EXPECTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CloseBraceExpected: 'a closing "}"',
  CloseBracketExpected: 'a closing "]"',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  EndOfFileExpected: 'the end of the file',
  InvalidCharacter: 'a string without raw tabs or control characters',
  InvalidEscapeCharacter: 'a valid escape (write a backslash as \\\\)',
  PropertyNameExpected: 'a key in double quotes',
  UnexpectedEndOfString: 'a string that ends on its own line',
};

const parsed = new WeakMap<TextFile, JsonDocument>();

export function parseJson(file: TextFile): JsonDocument {
  const document = parsed.get(file) ?? parse(file);
  parsed.set(file, document);
  return document;
}

function parse(file: TextFile): JsonDocument {
  try {
    const errors: ParseError[] = [];
    const root = parseTree(file.text, errors, { disallowComments: true });
    return { file, root, duplicateKeys: findDuplicateKeys(root), faults: describeErrors(file, errors) };
  } catch (error) {
    // The parser recurses, and may overflow the stack before the limit is seen.
    if (error instanceof RangeError) refuseDeepNesting(file);
    throw error;
  }
}

function refuseDeepNesting(file: TextFile): void {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth <= LIMITS.nesting) return;
    const message = `Found JSON nested past the limit of ${LIMITS.nesting} levels.`;
    throw new UnreadableFile(file.path, message, file.lineAt(offset));
  };
  const leave = (): number => depth--;
  visit(file.text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

function describeErrors(file: TextFile, errors: readonly ParseError[]): JsonFault[] {
  const faults: JsonFault[] = [];
  for (const error of errors) {
    const { fault, isHarmless } = describeError(file, error);
    if (fault.start !== faults.at(-1)?.start) faults.push(fault);
    if (!isHarmless) break;
  }
  return faults;
}

/** A harmless fault leaves the parser on track, so what it reports afterwards is real too. */
function describeError(file: TextFile, error: ParseError): { fault: JsonFault; isHarmless: boolean } {
  const found = file.text.slice(error.offset, error.offset + error.length);
  const place = { file, start: error.offset, end: error.offset + error.length };
  const name = printParseErrorCode(error.error);
  const fault = (message: string, fix: string): JsonFault => ({ ...place, message, fix });

  if (name === 'InvalidCommentToken') {
    return {
      fault: fault('Found a comment, which JSON does not allow.', 'Delete the comment.'),
      isHarmless: true,
    };
  }
  const before = file.text.slice(0, error.offset).trimEnd();
  if (/^[\]}]$/.test(found) && before.endsWith(',')) {
    const comma = fault('Found a trailing comma, which JSON does not allow.', 'Delete the comma.');
    return { fault: { ...comma, start: before.length - 1, end: before.length }, isHarmless: true };
  }
  const expected = EXPECTED[name] ?? 'a JSON value';
  const culprit = nameCulprit(found) ?? (found === '' ? 'the end of the file' : quote(found));
  const message = `Found ${culprit} where JSON needs ${expected}.`;
  const fix = nameCulprit(found)
    ? `Replace it: JSON allows only plain spaces and "straight" quotes.`
    : name === 'EndOfFileExpected'
      ? 'Delete it, or the bracket above that closes too early.'
      : `Write ${expected}.`;
  if (/^(?:<{7}|={7}|>{7})/.test(found)) {
    return { fault: fault('Found a merge conflict marker.', 'Resolve the conflict.'), isHarmless: false };
  }
  return { fault: fault(message, fix), isHarmless: false };
}

/** Characters that look right on screen, and so have to be named. */
function nameCulprit(found: string): string | undefined {
  if (/^[\u00a0\u202f]/.test(found)) return 'a no-break space';
  if (/^[“”‘’„]/.test(found)) return 'a curly quote';
  return found.startsWith("'") ? 'a single quote' : undefined;
}

/** Throws a RangeError past the nesting limit. */
function findDuplicateKeys(node: JsonNode | undefined, depth = 1, found: JsonNode[] = []): JsonNode[] {
  if (!node?.children) return found;
  if (depth > LIMITS.nesting) throw new RangeError('Nested too deeply.');
  const isObject = node.type === 'object';
  const keys = isObject ? node.children.map((property) => property.children?.[0] as JsonNode) : [];
  for (const { repeat } of repeats(keys, (key) => key.value)) found.push(repeat);
  for (const child of node.children)
    findDuplicateKeys(isObject ? child.children?.[1] : child, depth + 1, found);
  return found;
}

/** An object's value for a key. The last of duplicate keys wins, as with JSON.parse. */
export function member(object: JsonNode | undefined, key: string): JsonNode | undefined {
  if (object?.type !== 'object') return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

export function placeOf(file: TextFile, node: JsonNode): Required<Place> {
  return { file, start: node.offset, end: node.offset + node.length };
}

/** The place of the value at a path below a node or, if there is none, of the nearest value that would hold it. */
export function nearestPlace(file: TextFile, node: JsonNode | undefined, path: (string | number)[]): Place {
  const found = node && findNodeAtLocation(node, path);
  if (found) return found.children ? { file, start: found.offset } : placeOf(file, found);
  return path.length > 0 ? nearestPlace(file, node, path.slice(0, -1)) : { file, start: 0 };
}
