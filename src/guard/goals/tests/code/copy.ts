import { UnreadableFile } from '../../../../core/errors.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import type { SyntaxNode } from '../../../../syntax/grammar.ts';
import { type Code, contentOf, isNumber, type Source, STRING, textOf } from './tree.ts';

const DEEPEST = 500;
const LAYOUT = new Set(['(', ')', '{', '}', ',', ';', '\\\n', '']);
const TYPE_HINTS = new Set(['as_expression', 'satisfies_expression', 'non_null_expression']);
const COMMENTS = new Set(['comment', 'line_comment', 'block_comment']);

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
