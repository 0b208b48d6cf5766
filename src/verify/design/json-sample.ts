import { getNodeValue, parseTree } from 'jsonc-parser';
import { LIMITS } from '../../core/limits.ts';
import type { JsonNode } from '../../syntax/json.ts';
import type { Field } from './api.ts';
import { readConstraints, typeFacts } from './constraints.ts';

export interface Shape {
  fields: Field[];
  isList?: boolean;
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|(?:#|\/\/)[^\n]*/g;
const TYPE_NAME =
  'string|integer|int|number|float|decimal|boolean|bool|uuid|array|object|datetime|ISO[ -]?8601';
const CHOICES = /^[\w-]+(?: ?\| ?[\w-]+)+$/.source;
const DESCRIPTION = new RegExp(`^<?(?:${TYPE_NAME})(?:$|>| ?[(,|-])|${CHOICES}`, 'i');
const STAND_IN = /^<.*>$|\.\.\.$|…$/;

/**
 * The fields of a JSON body as designs write them: with examples or descriptions for values, and often not
 * quite JSON, with comments, `...` and bare keys or type names.
 */
export function readJsonSample(sample: string): Shape | undefined {
  const text = toJsonc(sample);
  if (deepestNesting(text) > LIMITS.nesting) return undefined;
  const root = parseTree(text, [], { allowTrailingComma: true });
  const object = root?.type === 'array' ? root.children?.[0] : root;
  if (object?.type !== 'object') return root?.type === 'array' ? { fields: [], isList: true } : undefined;
  return { fields: fieldsOf(object, text), ...(object !== root && { isList: true }) };
}

function toJsonc(sample: string): string {
  let json = '';
  let from = 0;
  for (const match of sample.matchAll(STRING_OR_COMMENT)) {
    json += quoteBareWords(sample.slice(from, match.index)) + match[0].replace(/^#/, '//');
    from = match.index + match[0].length;
  }
  return json + quoteBareWords(sample.slice(from));
}

function quoteBareWords(code: string): string {
  return code
    .replace(/\.\.\.|…/g, '')
    .replace(/\b[A-Za-z_]\w*(?:\[\]|\?)?/g, (word) =>
      /^(?:true|false|null)$/.test(word) ? word : `"<${word}>"`,
    );
}

function deepestNesting(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth += '[{'.includes(bracket) ? 1 : -1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

function fieldsOf(object: JsonNode, text: string): Field[] {
  return (object.children ?? []).flatMap(({ children: [key, value] = [] }): Field[] => {
    if (!key || !value) return [];
    const written = String(key.value).replace(/^<(.*)>$/, '$1');
    const restOfLine = text.slice(key.offset, key.offset + 1000).split('\n')[0] ?? '';
    const comment = restOfLine.match(STRING_OR_COMMENT)?.find((token) => token.startsWith('//')) ?? '';
    const facts = { ...factsOf(value, text), ...(written.endsWith('?') && { required: false }) };
    return [{ name: written.replace(/\?$/, ''), ...readConstraints(comment.slice(2), facts) }];
  });
}

function factsOf(value: JsonNode, text: string): Omit<Field, 'name'> {
  switch (value.type) {
    case 'object':
      return { type: 'object', fields: fieldsOf(value, text) };
    case 'array': {
      const [first] = value.children ?? [];
      if (first?.type === 'object') return { type: 'array', fields: fieldsOf(first, text) };
      const isExample = first && factsOf(first, text).example !== undefined;
      return { type: 'array', ...(isExample && { example: getNodeValue(value) }) };
    }
    case 'string':
      if (DESCRIPTION.test(value.value)) return readConstraints(value.value.replace(/^<|>$/g, ''));
      if (STAND_IN.test(value.value))
        return value.value.startsWith('<') ? typeFacts(value.value.slice(1, -1)) : { type: 'string' };
      return { type: 'string', example: value.value };
    case 'number':
    case 'boolean':
      return { type: value.type, example: value.value };
    default:
      return {};
  }
}
