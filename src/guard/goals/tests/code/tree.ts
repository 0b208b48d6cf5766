import { UnreadableFile } from '../../../../core/errors.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import type { SyntaxNode } from '../../../../syntax/grammar.ts';

/** A named node, copied out of tree-sitter's memory so that its tree can be freed at once. */
export interface Code {
  type: string;
  field: string | null;
  start: number;
  end: number;
  parent: Code | undefined;
  children: Code[];
  /** Its own keywords and operators, such as `not in`. */
  operator: string;
  firstToken: number;
  endToken: number;
  source: Source;
  /** Kept by `chainOf`, which every rule asks. */
  links: Link[] | undefined;
}

/** One step of `expect(a).not.toBe(b)`. */
export interface Link {
  name: string;
  args?: Code[];
  /** The whole expression up to and including this step. */
  code: Code;
  /** Its name, with any type arguments. */
  label: Code;
}

export interface Source {
  file: TextFile;
  /** Without whatever a formatter may add or drop: brackets, commas, the kind of quotes. */
  tokens: string[];
  comments: Span[];
  /** What the grammar could not read. */
  faults: Span[];
}

export interface Span {
  start: number;
  end: number;
}

const DEEPEST = 500;
const LAYOUT = new Set(['(', ')', '{', '}', ',', ';', '\\\n', '']);
const TYPE_HINTS = new Set(['as_expression', 'satisfies_expression', 'non_null_expression']);
const COMMENTS = new Set(['comment', 'line_comment', 'block_comment']);
const STRING = /^(?:(?:raw|interpreted|verbatim)_)?string(?:_literal)?$|^template_string$/;

export function isString(code: Code): boolean {
  return STRING.test(code.type) || code.type === 'concatenated_string';
}

export function isNumber(code: Code): boolean {
  return /^(?:number|integer|float)$|(?:int|integer|float|point|real)_literal$/.test(code.type);
}

/** `offsetOf` gives the place in the file of a place in the text that was parsed. */
export function copyTree(file: TextFile, root: SyntaxNode, offsetOf: (offset: number) => number): Code {
  const source: Source = { file, tokens: [], comments: [], faults: [] };
  const { tokens } = source;
  const { hasError } = root;
  const cursor = root.walk();

  // Each question to the cursor is a call into WebAssembly, and those take more time than the copying.
  const { language } = root.tree;
  const named: boolean[] = [];
  const isNamed = (id: number): boolean => (named[id] ??= cursor.nodeIsNamed);

  const copy = (type: string, parent: Code | undefined, depth: number): Code => {
    const field = cursor.currentFieldName;
    const [start, end] = [offsetOf(cursor.startIndex), offsetOf(cursor.endIndex)];
    if (depth > DEEPEST)
      throw new UnreadableFile(file.path, `The code nests over ${DEEPEST} deep.`, file.lineAt(start));
    const firstToken = tokens.length;
    const code: Code = {
      type,
      field,
      start,
      end,
      parent,
      children: [],
      operator: '',
      firstToken,
      endToken: 0,
      source,
      links: undefined,
    };
    if (hasError && (type === 'ERROR' || cursor.nodeIsMissing)) source.faults.push(code);
    if (COMMENTS.has(type)) source.comments.push(code);
    else if (!STRING.test(type) && cursor.gotoFirstChild()) {
      do {
        const id = cursor.nodeTypeId;
        const token = language.types[id] ?? 'ERROR';
        if (isNamed(id)) {
          const child = copy(token, code, depth + 1);
          if (!COMMENTS.has(child.type)) code.children.push(child);
          continue;
        }
        if (hasError && cursor.nodeIsMissing)
          source.faults.push({ start: offsetOf(cursor.startIndex), end: offsetOf(cursor.endIndex) });
        if (LAYOUT.has(token)) continue;
        tokens.push(token === '?.' ? '.' : token);
        code.operator += code.operator ? ` ${token}` : token;
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
      // An array that was pushed to keeps room for 16 more items, which would double the size of a tree.
      code.children = code.children.slice();
      if (TYPE_HINTS.has(type) || (type === 'postfix_unary_expression' && code.operator === '!'))
        tokens.length = code.children[0]?.endToken ?? tokens.length;
      if (type === 'concatenated_string')
        tokens.push(
          `"${tokens
            .splice(firstToken)
            .map((part) => part.slice(1))
            .join('')}`,
        );
    } else tokens.push(...tokensOfLeaf(code));
    code.endToken = tokens.length;
    return code;
  };

  try {
    return copy(root.type, undefined, 0);
  } finally {
    cursor.delete();
  }
}

/** A string's token is a quote and its content. */
function tokensOfLeaf(code: Code): string[] {
  const text = textOf(code);
  if (STRING.test(code.type)) {
    const content = contentOf(code).replace(/[\\'"]/g, '');
    // A formatter also lays out the code inside a template, and the lines of a docstring.
    return [`"${/[{\n]/.test(content) ? content.replace(/[\s(),;]/g, '') : content}`]
      .filter((token) => token.trim() !== '"' || code.parent?.type !== 'jsx_expression')
      .map((token) => (code.field === 'key' ? token.slice(1) : token));
  }

  if (code.type === 'jsx_text') return text.split(/\s+/).filter(Boolean);
  if (isNumber(code))
    return [String(Number(text.replaceAll('_', '')) || text.toLowerCase().replace(/^0*\.0*$/, '0'))];
  return LAYOUT.has(text) ? [] : [text];
}

export function textOf(code: Code): string {
  return code.source.file.text.slice(code.start, code.end);
}

/** A string literal's text without its quotes. */
export function contentOf(code: Code): string {
  return textOf(code).replace(/^[a-zA-Z@$]{0,2}#*(?:"""|'''|["'`])|(?:"""|'''|["'`])#*$/g, '');
}

export function tokensOf(code: Code): string[] {
  return code.source.tokens.slice(code.firstToken, code.endToken);
}

/** The same for two pieces of code that differ only in layout. */
export function keyOf(code: Code | undefined): string {
  if (!code) return '';
  const isOneToken = code.endToken === code.firstToken + 1;
  return isOneToken ? (code.source.tokens[code.firstToken] ?? '') : tokensOf(code).join(' ');
}

export function fieldOf(code: Code, ...names: string[]): Code | undefined {
  return code.children.find((child) => child.field !== null && names.includes(child.field));
}

export function rootOf(code: Code): Code {
  return code.parent ? rootOf(code.parent) : code;
}

export function isInside(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Visits a node and everything below it, but for what is below a node for which `visit` gives false. */
export function walk(code: Code, visit: (code: Code) => unknown): void {
  if (visit(code) === false) return;
  const { children } = code;
  for (let at = 0; at < children.length; at++) walk(children[at] as Code, visit);
}

export function findAll(code: Code, isWanted: (code: Code) => boolean): Code[] {
  const found: Code[] = [];
  walk(code, (each) => (isWanted(each) && found.push(each)) || true);
  return found;
}
