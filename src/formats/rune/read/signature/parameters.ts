import { isWord } from '../../../../english/word-list.ts';
import type { GrammarName, SyntaxNode } from '../../../../syntax/grammar.ts';
import type { Parameter } from './callable.ts';

const IGNORED =
  /comment|^(?:block_parameter|attribute_item|attribute_list|receiver_parameter|self_parameter)$/;
const REST = isWord(String.raw`list_splat_pattern, rest_pattern, (?:splat|spread|forward|variadic)_parameter,
  variadic_parameter_declaration, \.\.\.`);
const KEYWORDS = /^(?:dictionary_splat_pattern|hash_splat_parameter)$/;
const DEFAULT_FIELDS = ['value', 'default_value', 'right'];

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter((child) => child !== null);
}

export function readParameters(list: SyntaxNode, grammar: GrammarName): Parameter[] {
  if (list.type === 'identifier') return [{ name: list.text, kind: 'positional', isOptional: false }];
  if (grammar === 'cpp' && /^\(\s*void\s*\)$/.test(list.text)) return [];
  const parameters: Parameter[] = [];
  let areKeywords = false;
  for (const node of childrenOf(list)) {
    // The C# grammar puts the parts of a `params` array straight into the list.
    if (node.type === 'params')
      return [
        ...parameters,
        { name: list.childForFieldName('name')?.text ?? '', kind: 'rest', isOptional: true },
      ];
    if (node.type === 'positional_separator') for (const each of parameters) each.kind = 'positional-only';
    else if (node.type === 'keyword_separator') areKeywords = true;
    else if ((node.isNamed || node.type === '...') && !IGNORED.test(node.type)) {
      const kind = kindOf(node, areKeywords);
      const fallback = fallbackOf(node);
      const isOptional =
        kind === 'rest' ||
        kind === 'keywords' ||
        fallback !== undefined ||
        node.type === 'optional_parameter';
      for (const name of namesOf(node)) parameters.push({ name, kind, isOptional, fallback });
      areKeywords ||= grammar === 'python' && kind === 'rest';
    }
  }
  return parameters;
}

function kindOf(node: SyntaxNode, areKeywords: boolean): Parameter['kind'] {
  const types = [node.type, (node.childForFieldName('pattern') ?? node.firstNamedChild)?.type ?? ''];
  if (types.some((type) => REST.test(type))) return 'rest';
  if (types.some((type) => KEYWORDS.test(type))) return 'keywords';
  return areKeywords || node.type === 'keyword_parameter' ? 'keyword' : 'positional';
}

function fallbackOf(node: SyntaxNode): string | undefined {
  const field = DEFAULT_FIELDS.map((name) => node.childForFieldName(name)).find(Boolean);
  return (field ?? childrenOf(node).find((child) => child.type === '=')?.nextNamedSibling)?.text;
}

/** Go's `a, b int` is one node and two parameters. One with no name, or a pattern, gets ''. */
function namesOf(node: SyntaxNode): string[] {
  const names = node
    .childrenForFieldName('name')
    .flatMap((name) => (name?.isNamed ? name.text.replace(/^&?\$/, '') : []));
  if (names.length > 0) return names;
  if (/^(?:identifier|this|self)$/.test(node.type)) return [node.text];
  if (/^(?:object|array|tuple|struct)_pattern$/.test(node.type)) return [''];
  const inner =
    ['pattern', 'declarator', 'left'].map((field) => node.childForFieldName(field)).find(Boolean) ??
    childrenOf(node).find((child) => /^identifier$|_pattern$|declarator$/.test(child.type));
  return inner ? namesOf(inner) : [''];
}
