import { shapeOf, unwrapped } from './shapes.ts';
import type { Code, Link } from './tree.ts';
import { fieldOf, isString, textOf } from './tree.ts';

export function chainOf(written: Code): Link[] {
  const code = unwrapped(written);
  code.links ??= linksOf(code);
  return code.links;
}

function linksOf(code: Code): Link[] {
  const shape = shapeOf(code);
  if (shape !== 'call' && shape !== 'member') return [{ name: nameIn(code), code, label: code }];
  const list = fieldOf(code, 'arguments') ?? code.children.find(({ type }) => type.endsWith('argument_list'));
  const given = list && (isString(list) || list.type === 'generator_expression' ? [list] : list.children);
  const block = fieldOf(code, 'block');
  const args = (given || block) && [...(given ?? []).map(unwrapped), ...(block ? [block] : [])];
  const callee = fieldOf(code, 'function', 'macro');
  if (callee) {
    const links = chainOf(callee);
    const last = links.at(-1) as Link;
    // `it.each(rows)(name, body)` calls what a call gave.
    if (last.args) return [...links, { ...last, name: '', args: args ?? [], code }];
    return [...links.slice(0, -1), { ...last, args: args ?? [], code }];
  }
  const label = fieldOf(code, 'property', 'attribute', 'field', 'name', 'method') ?? code.children[0] ?? code;
  const receiver = fieldOf(
    code,
    'object',
    'operand',
    'value',
    'expression',
    'path',
    'scope',
    'receiver',
    'qualifier',
  );
  const links = receiver && receiver.start < label.start ? chainOf(receiver) : [];
  if (shapeOf(label) === 'member' && label !== code) return chainOf(label);
  return [...links, { name: nameIn(label), args, code, label }];
}

function nameIn(code: Code): string {
  const name = code.type.startsWith('generic_') ? (code.children[0] as Code) : code;
  return name.children.length === 0 && !isString(name) ? textOf(name) : '';
}

/** Such as `pytest.mark.skip`. */
export function dottedName(links: readonly Link[]): string {
  let dotted = '';
  for (const { name } of links) if (name) dotted = dotted ? `${dotted}.${name}` : name;
  return dotted;
}

export function typeArguments(label: Code): Code[] {
  return label.type === 'generic_name' ? (label.children[1]?.children ?? []) : [];
}
