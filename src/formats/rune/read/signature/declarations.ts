import { repeats } from '../../../../core/collections.ts';
import { quote } from '../../../../core/words.ts';
import { isWord } from '../../../../english/word-list.ts';
import type { GrammarName, SyntaxNode } from '../../../../syntax/grammar.ts';
import type { Callable } from './callable.ts';
import { WRAPPER_CLASS } from './completions.ts';
import { childrenOf, readParameters } from './parameters.ts';

const FUNCTION = isWord(`(?:generator_)?function_(?:declaration|signature|signature_item|item|expression),
  function_(?:declarator|type|definition), (?:abstract_)?method_(?:declaration|definition|signature|elem),
  constructor_declaration, local_function_statement, arrow_function, method, singleton_method`);
const CLASS = /^(?:class(?:_definition|_declaration|_specifier)?|struct_specifier|record_declaration)$/;
const CONSTRUCTOR = /^(?:__init__|constructor|initialize|__construct)$/;
/** A lower-case word that is no built-in type of Go or C. */
const BARE_WORD = /^(?!(?:u?int\d*|float\d+|string|bool|byte|rune|error|any|\w+_t)$)[a-z]\w*$/;
const PSEUDO_TYPE = /^(?:function|func|fn|def|fun|procedure|method|sub|define|algorithm)$/i;

/** The functions that a tree declares, or why it is no real declaration. Undefined on a syntax error. */
export function readDeclarations(root: SyntaxNode, grammar: GrammarName): Callable[] | string | undefined {
  if (root.hasError) return undefined;
  const callables: Callable[] = [];
  const faults: string[] = [];
  const pending: [SyntaxNode, string?][] = [[root]];
  for (const [node, owner] of pending) {
    const name = FUNCTION.test(node.type) && node.isNamed ? nameOf(node, grammar) : undefined;
    if (name === undefined) {
      const inner = CLASS.test(node.type) ? (node.childForFieldName('name')?.text ?? owner) : owner;
      if (node.type !== 'compound_statement')
        for (const child of childrenOf(node)) pending.push([child, inner]);
      continue;
    }
    const list = node.childForFieldName('parameters') ?? node.childForFieldName('parameter');
    const parameters = list ? readParameters(list, grammar) : [];
    const takesSelf =
      /^(?:self|cls|this)$/.test(parameters[0]?.name ?? '') &&
      ['python', 'rust', 'typescript'].includes(grammar);
    const isExtension = grammar === 'c-sharp' && /^\(\s*this\s/.test(list?.text ?? '');
    const callable: Callable = {
      name,
      parameters: parameters.slice(takesSelf || isExtension ? 1 : 0),
      hasReceiver:
        takesSelf ||
        isExtension ||
        node.childForFieldName('receiver') !== null ||
        list?.firstNamedChild?.type === 'self_parameter',
      constructs: CONSTRUCTOR.test(name) && owner !== WRAPPER_CLASS ? owner : undefined,
    };
    const fault = pseudocodeSign(node, grammar, owner) ?? parameterFault(callable, grammar);
    if (fault) faults.push(fault);
    callables.push(callable);
  }
  return faults[0] ?? (callables.length > 0 ? callables : undefined);
}

function nameOf(node: SyntaxNode, grammar: GrammarName): string | undefined {
  if (grammar === 'cpp') {
    const declarator = node.type === 'function_declarator' ? node.childForFieldName('declarator') : null;
    return declarator?.text.split('::').at(-1);
  }
  // `const f = () => …` and `const f: () => T` take the name of what holds them.
  const holder = node.parent?.type === 'type_annotation' ? node.parent.parent : node.parent;
  const isHeld = /^(?:variable_declarator|public_field_definition|type_alias_declaration)$/.test(
    holder?.type ?? '',
  );
  return ((isHeld ? holder : node)?.childForFieldName('name') ?? undefined)?.text;
}

/** Grammars are looser than compilers: each of these parses, and none declares a function. */
function pseudocodeSign(node: SyntaxNode, grammar: GrammarName, owner?: string): string | undefined {
  const parameters = node.childForFieldName('parameters')?.namedChildren ?? [];
  if (grammar === 'javascript' || grammar === 'typescript') {
    const isBare =
      owner === WRAPPER_CLASS &&
      /^[\w$]+\s*\(/.test(node.text) &&
      node.descendantsOfType('type_annotation').length === 0;
    return isBare ? 'it has no "function" keyword and no types' : undefined;
  }
  if (grammar === 'ruby') {
    const body = node.childForFieldName('body');
    return body?.startPosition.row === node.startPosition.row && !/[;=]/.test(node.text)
      ? 'words follow the parameters'
      : undefined;
  }
  const isBareWord = (each: SyntaxNode | null): boolean =>
    BARE_WORD.test(each?.text ?? '') && (each?.firstNamedChild ?? each)?.type === 'type_identifier';
  const isUntyped = parameters.some(
    (each) => grammar === 'c-sharp' && each?.type === 'parameter' && !each.childForFieldName('type'),
  );
  if (isUntyped || (parameters.length > 0 && parameters.every(isBareWord)))
    return 'its parameters have no types';
  if (!['java', 'c-sharp', 'cpp'].includes(grammar)) return undefined;
  let head = node;
  while (head.type.endsWith('declarator') && head.parent) head = head.parent;
  const type = head.childForFieldName('returns') ?? head.childForFieldName('type');
  if (type && PSEUDO_TYPE.test(type.text)) return `${quote(type.text)} stands where the return type belongs`;
  const isConstructor =
    (owner !== undefined && owner !== WRAPPER_CLASS) ||
    /^(?:public|protected|private|internal|explicit)\b|^\w+::/.test(head.text);
  return type || isConstructor ? undefined : 'it has no return type';
}

function parameterFault({ parameters }: Callable, grammar: GrammarName): string | undefined {
  const [twice] = repeats(parameters, ({ name }) => (/^_?$/.test(name) ? undefined : name));
  if (twice) return `the parameter ${quote(twice.repeat.name)} is declared twice`;
  const positional = parameters.filter(({ kind }) => kind.startsWith('positional'));
  const late = positional.find((each, index) => !each.isOptional && positional[index - 1]?.isOptional);
  const mindsOrder = ['python', 'c-sharp', 'cpp'].includes(grammar);
  return late && mindsOrder
    ? `the parameter ${quote(late.name)} has no default but follows one that has`
    : undefined;
}
