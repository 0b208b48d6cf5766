import { LIMITS } from '../../../../core/limits.ts';

/** A piece of a test, rule or signature in any language. A pair of brackets and its contents is one token. */
export interface Token {
  kind: 'word' | 'number' | 'string' | 'symbol' | 'newline' | 'group';
  /** As written, with quotes or brackets. */
  text: string;
  start: number;
  end: number;
  /** What a group holds, without its line ends. */
  items: Token[];
  /** A bracket or quote that has no partner. */
  isStray?: boolean;
}

// Ranges stand in for \p{L}, which takes milliseconds to compile.
const LETTER = /[A-Za-z_À-ÖØ-öø-\u1fff\u3040-\ud7ff]/.source;
const PIECE = new RegExp(
  [
    /(\n)|([^\S\n]+)/.source,
    /((?:[fFrRbBuU@$]|rb|rf|fr)?(?:"""|'''|["'`“‘]))/.source,
    /(\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][+-]?\d+)?\w*|(?<![\w.)\]])\.\d+)/.source,
    // With the ends of "isn't", "valid?" and "vec!".
    `(\\$?${LETTER}(?:${LETTER}|\\d)*(?:['’][ts]\\b|[?!](?=[([ ]|$))?)`,
    /===|!==|\.\.\.|[=!<>:]=|=>|->|::|&&|\|\||\*\*|\/\/|\.\.|[\s\S]/.source,
  ].join('|'),
  'y',
);
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '“': '”', '‘': '’' };

export function tokenize(source: string): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  // Where the search for each closing quote last gave up, so that no stretch is searched twice.
  const searched = new Map<string, number>();
  for (let start = 0; start < source.length; ) {
    PIECE.lastIndex = start;
    const [text = '', newline, space, opener, number, word] = PIECE.exec(source) ?? [];
    const closing = opener ? stringEnd(source, start + text.length, opener, searched) : undefined;
    const end = closing ?? start + text.length;
    const kind = closing ? 'string' : number ? 'number' : word ? 'word' : newline ? 'newline' : 'symbol';
    const token: Token = { kind, text: source.slice(start, end), start, end, items: [] };
    const group = open.at(-1);
    start = end;
    if (space || (newline && group)) continue;
    if (group && text === CLOSERS[source.charAt(group.start)]) {
      Object.assign(group, { text: source.slice(group.start, end), end, isStray: false });
      open.pop();
      continue;
    }
    (group?.items ?? top).push(token);
    if (kind === 'symbol' && (opener || '()[]{}'.includes(text))) token.isStray = true;
    if (kind === 'symbol' && '([{'.includes(text) && open.length < LIMITS.nesting) {
      open.push(Object.assign(token, { kind: 'group', text: source.slice(token.start), end: source.length }));
    }
  }
  return top;
}

function stringEnd(
  source: string,
  from: number,
  opener: string,
  searched: Map<string, number>,
): number | undefined {
  const mark = opener.replace(/^[\w@$]+/, '');
  const closer = CLOSERS[mark] ?? mark;
  if (from <= (searched.get(closer) ?? -1)) return undefined;
  let at = from;
  for (; at < source.length && (mark.length === 3 || source[at] !== '\n'); at++) {
    if (source.startsWith(closer, at)) return at + closer.length;
    if (source[at] === '\\') at++;
  }
  searched.set(closer, at);
  return undefined;
}

export function isGroup(
  token: Token | undefined,
  bracket: '(' | '[' | '{',
): token is Token & { kind: 'group' } {
  return token?.kind === 'group' && token.text.startsWith(bracket);
}

/** The tokens and all that their groups hold. */
export function flatten(tokens: readonly Token[], into: Token[] = []): Token[] {
  for (const token of tokens) {
    into.push(token);
    flatten(token.items, into);
  }
  return into;
}

/** The tokens as written, on one line. */
export function spell(tokens: readonly Token[]): string {
  return tokens
    .map((token, index) =>
      token.start > (tokens[index - 1]?.end ?? Infinity) ? ` ${token.text}` : token.text,
    )
    .join('');
}

export function splitAt(
  tokens: readonly Token[],
  isSeparator: (token: Token, index: number) => boolean,
): Token[][] {
  const parts: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    if (isSeparator(token, index)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Arguments or elements. A comma in `Map<K, V>`, `lambda a, b:` or `|a, b|` separates none. */
export function splitList(tokens: readonly Token[]): Token[][] {
  const awaited: string[] = [];
  const parts = splitAt(tokens, ({ text, start }, index) => {
    const before = tokens[index - 1];
    const startsElement = !before || [',', 'move', '='].includes(before.text);
    if (text === awaited.at(-1)) awaited.pop();
    else if (
      text === '<' &&
      before?.end === start &&
      /^(?:[A-Z]\w*[a-z]|::|map|vector|pair|list|dict|tuple)/.test(before.text)
    )
      awaited.push('>');
    else if (startsElement && (text === 'lambda' || text === '|')) awaited.push(text === '|' ? '|' : ':');
    return text === ',' && awaited.length === 0;
  });
  return parts.filter((part) => part.length > 0);
}

/** A string token's content. */
export function unquote({ text }: Token): string {
  const [, prefix = '', mark = ''] = /^([\w@$]*)("""|'''|.)/.exec(text) ?? [];
  const content = text.slice(prefix.length + mark.length, -mark.length);
  if (/[rR@]/.test(prefix)) return content;
  const escapes: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
  return content.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|([ntr0"'`\\]))/gi, (whole, long, short, single) =>
    single
      ? (escapes[single] ?? (/\w/.test(single) ? whole : single))
      : String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );
}
