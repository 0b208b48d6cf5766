import type { TextFile } from '../../../../core/text-file.ts';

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

export const STRING = /^(?:(?:raw|interpreted|verbatim)_)?string(?:_literal)?$|^template_string$/;

export function isString(code: Code): boolean {
  return STRING.test(code.type) || code.type === 'concatenated_string';
}

export function isNumber(code: Code): boolean {
  return /^(?:number|integer|float)$|(?:int|integer|float|point|real)_literal$/.test(code.type);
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
