import { LIMITS } from '../../../../core/limits.ts';
import { type Condition, readCondition } from './condition.ts';
import { parameterNamed } from './operand.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { isGroup, spell, splitAt, tokenize } from './tokens.ts';
import { equal } from './truth.ts';
import { elementsOf, isKnown, readValue, type Value } from './values.ts';

/** An entry of EDGE_CASES: `situation: outcome`. */
export interface EdgeCase {
  situation: string;
  condition: Condition;
  outcome: Outcome;
}

const QUALITY = /^(empty|blank|negative|zero|none|null|nil|whitespace[- ]only)(?: (.+))?$/i;
const KIND = / ?\b(?:string|list|array|slice|dict|map|input|value|argument)$/i;

export function readEdgeCase(text: string, parameters: ReadonlySet<string>): EdgeCase {
  const tokens = tokenize(text.slice(0, LIMITS.runeConditionCharacters));
  const at = tokens.findIndex(
    (token, index) =>
      /^(?:->|=>|→|returns|raises|throws)$/.test(token.text) ||
      (token.text === ':' && tokens[index + 1]?.start !== token.end),
  );
  const [written, result] =
    at < 0 ? [tokens, []] : [tokens.slice(0, at), tokens.slice(tokens[at]?.kind === 'word' ? at : at + 1)];
  const note =
    written.length > 1 && isGroup(written.at(-1), '(') && written.at(-1)?.start !== written.at(-2)?.end
      ? written.pop()
      : undefined;
  const situation = spell(written);
  const stated = spell(result)
    .replace(/^(?:should|must|will) /, '')
    .replace(/ \([^()]*\)$/, (remark) => (/^returns? \(/.test(spell(result)) ? remark : ''));
  const clauses = splitAt(written, (token) => token.text === ',').map((clause) =>
    asCondition(spell(clause), parameters),
  );
  const condition = readCondition(clauses.join(' and '), parameters);
  const example = [
    readValue(note?.items ?? []),
    readValue(written),
    /^\S*[@/.]\S*$/.test(situation) ? situation : undefined,
  ].find(isKnown);
  return {
    situation,
    condition: condition.isSimple || example === undefined ? condition : passes(example, parameters),
    outcome: outcomeOf(isKnown(readValue(result)) ? `return ${spell(result)}` : stated),
  };
}

/** "negative price" is "price is negative", and "empty string" may be said of any parameter. */
function asCondition(clause: string, parameters: ReadonlySet<string>): string {
  const [, quality, noun = ''] = QUALITY.exec(clause) ?? [];
  if (!quality)
    return clause.replace(/ exactly$/, '').replace(/^(\w+) (?:at |of )?(?:exactly )?(?=-?\d)/, '$1 is ');
  const named = [noun, noun.replace(KIND, '')]
    .map((words) => parameterNamed(tokenize(words), parameters))
    .find(Boolean);
  if (named) return `${named} is ${quality}`;
  const isGeneral = noun.replace(KIND, '') === '' && parameters.size > 0;
  return isGeneral ? `(${[...parameters].map((name) => `${name} is ${quality}`).join(' or ')})` : clause;
}

/** Some argument is the value that the situation gives as its example. */
function passes(example: Value, parameters: ReadonlySet<string>): Condition {
  const isExample = (value: Value): boolean =>
    equal(value, example) === true || elementsOf(value).some(isExample);
  // Never false: a test may well cover the situation with another value.
  return {
    holds: (args) => [...args.values()].some(isExample) || undefined,
    isSimple: false,
    parameters: [...parameters],
    constants: [example],
  };
}
