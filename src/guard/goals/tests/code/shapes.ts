import { type Code, isNumber, isString, keyOf, textOf } from './tree.ts';

/** What the seven grammars call the same things. */
const TYPES = {
  call: 'call call_expression method_invocation invocation_expression macro_invocation',
  member:
    'member_expression attribute selector_expression field_expression field_access member_access_expression ' +
    'scoped_identifier scope_resolution qualified_name annotation marker_annotation',
  wrapper:
    'parenthesized_expression parenthesized_statements await await_expression non_null_expression argument ' +
    'as_expression reference_expression try_expression expression_statement decorator attribute_item ' +
    'attribute_argument literal_element',
  function:
    'arrow_function function_expression function_declaration function_definition function_item func_literal ' +
    'lambda lambda_expression closure_expression method method_declaration method_definition do_block',
  list: 'array list tuple set array_expression literal_value collection_expression initializer_expression',
  record: 'object dictionary hash composite_literal struct_expression',
  block:
    'statement_block block statement_list body_statement block_body then else program module source_file',
  if: 'if_statement if_expression elif_clause if unless elsif if_modifier unless_modifier',
  handler: 'catch_clause except_clause rescue',
  loop: 'for_statement for_in_statement for_expression enhanced_for_statement foreach_statement while_statement',
  return: 'return_statement return_expression return next continue_statement',
  throw: 'throw_statement raise_statement',
  binary: 'binary_expression binary comparison_operator boolean_operator instanceof_expression',
  unary: 'unary_expression unary not_operator prefix_unary_expression unary_operator',
  pair: 'pair keyword_argument element_value_pair',
  assignment:
    'assignment assignment_expression assignment_statement short_var_declaration variable_declarator ' +
    'let_declaration var_spec',
};

export type Shape = keyof typeof TYPES;

const SHAPES = new Map(
  Object.entries(TYPES).flatMap(([shape, types]) => types.split(' ').map((type) => [type, shape as Shape])),
);

export function shapeOf(code: Code | undefined): Shape | undefined {
  return code && SHAPES.get(code.type);
}

/** The expression inside any brackets, `await`, casts and the like. */
export function unwrapped(code: Code): Code {
  const inner = code.type === 'argument' ? code.children.at(-1) : code.children[0];
  return shapeOf(code) === 'wrapper' && inner ? unwrapped(inner) : code;
}

/** The value of a keyword argument, or of an option in an object among the arguments. */
export function optionIn(args: readonly Code[] | undefined, name: RegExp): Code | undefined {
  return args
    ?.flatMap((arg) => (shapeOf(arg) === 'record' ? arg.children : [arg]))
    .find((arg) => ['pair', 'assignment'].includes(shapeOf(arg) ?? '') && name.test(keyOf(arg.children[0])));
}

/** Whether the value is written out, so that no run can change it. */
export function isLiteral(written: Code): boolean {
  const code = unwrapped(written);
  if (isString(code)) return !/^(?:`.*\$|[f$]["'].*|".*#)\{/s.test(textOf(code));
  if (isNumber(code) || code.type.endsWith('symbol')) return true;
  const shape = shapeOf(code);
  if (shape === 'pair') return isLiteral(code.children.at(-1) as Code);
  if (shape === 'list' || shape === 'record' || shape === 'unary') return code.children.every(isLiteral);
  return /^(?:true|false|null|none|nil|undefined)$/i.test(keyOf(code));
}

export function numberOf(code: Code | undefined): number | undefined {
  const digits = /^(-? ?[\d.]+(?:e-?\d+)?)(?:[dflm]|_?[fiu]\d+)?$/.exec(keyOf(code))?.[1];
  return digits === undefined ? undefined : Number(digits.replace(' ', ''));
}

/** The statement that holds a piece of code. */
export function statementOf(code: Code): Code {
  const { parent } = code;
  return !parent || shapeOf(parent) === 'block' || shapeOf(parent) === 'function'
    ? code
    : statementOf(parent);
}

export function statementsIn(code: Code | undefined): Code[] {
  if (!code) return [];
  const isBlock = shapeOf(code) === 'block' || code.type === 'else_clause';
  return isBlock ? code.children.flatMap(statementsIn) : [code];
}

/** A function or a Ruby block, as an argument. */
export function isCallback(code: Code): boolean {
  return shapeOf(code) === 'function' || code.field === 'block';
}

/** The code around a node, nearest first, up to but without `outer`. */
export function enclosing({ parent }: Code, outer: Code | undefined): Code[] {
  return parent && parent !== outer ? [parent, ...enclosing(parent, outer)] : [];
}
