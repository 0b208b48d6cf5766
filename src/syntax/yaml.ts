import {
  Composer,
  type CST,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  type Node,
  Parser,
} from 'yaml';
import { repeats } from '../core/collections.ts';
import { UnreadableFile } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import type { TextFile } from '../core/text-file.ts';

export interface YamlFault {
  start: number;
  /** One of the `yaml` package's error codes. */
  code: string;
  message: string;
}

export interface YamlStream {
  /** One for each document, with as much as could be read. Every scalar is a string: `1.0` stays `1.0`. */
  roots: Node[];
  /** In file order. Those after the first may only follow from it. */
  faults: YamlFault[];
  anchors: Map<string, Node>;
  /** The scalars that are no keys, by the offset where each starts. */
  scalars: Map<number, Node>;
}

export function parseYaml(file: TextFile): YamlStream {
  // The package's own check for repeated keys is quadratic.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const documents = [...composer.compose(readTokens(file), true, file.text.length)];
  const stream: YamlStream = {
    roots: documents.flatMap((document) => document.contents ?? []),
    faults: documents.flatMap(({ errors }) =>
      errors.map(({ pos, code, message }) => ({ start: pos[0], code, message })),
    ),
    anchors: new Map(),
    scalars: new Map(),
  };
  inspect(file, stream);
  stream.faults.sort((left, right) => left.start - right.start);
  return stream;
}

/** The composer recurses, so depth has to be refused before it can overflow the stack. */
function* readTokens(file: TextFile): Iterable<CST.Token> {
  if (file.text.length > LIMITS.yamlCharacters) {
    const message = `Found ${file.text.length} characters; the limit for YAML is ${LIMITS.yamlCharacters}.`;
    throw new UnreadableFile(file.path, message);
  }
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(file.text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar at hand.
    if (parser.stack.length > LIMITS.nesting + 2) {
      const message = `Found YAML nested past the limit of ${LIMITS.nesting} levels.`;
      throw new UnreadableFile(file.path, message, file.lineAt(parser.offset));
    }
  }
  yield* parser.end();
}

/** Collects anchors and scalars, and counts what the aliases would expand to without expanding them. */
function inspect(file: TextFile, { roots, faults, anchors, scalars }: YamlStream): void {
  const aliasesWithin = new Map<Node, number>();
  let expansions = 0;
  function walk(node: unknown): void {
    if (isPair(node)) for (const half of [node.key, node.value]) walk(half);
    if (!isNode(node)) return;
    const [before, start] = [expansions, node.range?.[0] ?? 0];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target)
        faults.push({ start, code: 'BAD_ALIAS', message: 'A "*" starts an alias that has no anchor' });
      else expansions += 1 + (aliasesWithin.get(target) ?? 0);
      if (expansions <= LIMITS.yamlAliases) return;
      const message = `Found YAML aliases that expand past the limit of ${LIMITS.yamlAliases}.`;
      throw new UnreadableFile(file.path, message, file.lineAt(start));
    }
    if (isScalar(node)) scalars.set(start, node);
    if (isCollection(node)) node.items.forEach(walk);
    const keys = isMap(node) ? node.items.map((pair) => pair.key).filter(isScalar) : [];
    for (const key of keys) scalars.delete(key.range?.[0] ?? -1);
    for (const { repeat } of repeats(keys, (key) => String(key.value))) {
      faults.push({
        start: repeat.range?.[0] ?? start,
        code: 'DUPLICATE_KEY',
        message: 'Map keys must be unique',
      });
    }
    if (node.anchor) anchors.set(node.anchor, node);
    if (node.anchor) aliasesWithin.set(node, expansions - before);
  }
  roots.forEach(walk);
}

/** Text as a quoted scalar, in the kind of quotes that needs the fewest escapes. */
export function quoteYaml(text: string): string {
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}
