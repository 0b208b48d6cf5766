import { chainOf, dottedName } from '../code/chain.ts';
import { isLiteral, numberOf, shapeOf, statementOf, unwrapped } from '../code/shapes.ts';
import type { Link } from '../code/tree.ts';
import { type Code, findAll, keyOf, textOf } from '../code/tree.ts';
import { valuesOf } from '../code/values.ts';
import {
  type Choice,
  type Claim,
  claimOf,
  membership,
  negated,
  propertyClaim,
  type Relation,
  subjectOf,
} from './claim.ts';

const MOST_CHOICES = 16;
/** How many statements back a name is looked up. */
const NEARBY = 3;
const BOUNDS: Record<string, [Relation, Relation]> = {
  '>': ['above', 'below'],
  '>=': ['atLeast', 'atMost'],
  '<': ['below', 'above'],
  '<=': ['atMost', 'atLeast'],
};

/** What a condition says if it holds, or if it fails: every one of these choices. */
export function readCondition(written: Code, holds = true): Choice[] {
  const code = unwrapped(written);
  const [left, right, third] = code.children;
  const { operator } = code;
  if (shapeOf(code) === 'unary' && left && /^(?:!|not)$/.test(operator)) return readCondition(left, !holds);
  if (shapeOf(code) === 'binary' && left && right) {
    if (/^(?:&&|and|\|\||or)$/.test(operator)) {
      const [first, second] = [readCondition(left, holds), readCondition(right, holds)];
      if (/^(?:&&|and)$/.test(operator) === holds) return [...first, ...second];
      if (first.length * second.length <= MOST_CHOICES)
        return first.flatMap((one) => second.map((other) => [...one, ...other]));
    }
    const [lower = '', upper = ''] = operator.split(' ');
    if (third && holds && BOUNDS[lower] && BOUNDS[upper])
      return [[claimOf(right, BOUNDS[lower][1], [left])], [claimOf(right, BOUNDS[upper][0], [third])]];
    if (/^(?:===?|!==?|is|is not)$/.test(operator))
      return readEquality(left, right, holds !== /!|not/.test(operator));
    const bound = BOUNDS[operator];
    if (bound && !third)
      return signed(
        [isLiteral(left) ? claimOf(right, bound[1], [left]) : claimOf(left, bound[0], [right])],
        holds,
      );
    if (/^(?:not )?in$/.test(operator)) return signed(membership(left, right), holds === (operator === 'in'));
    if (operator === 'instanceof') return signed([claimOf(left, 'type', [right])], holds);
  }
  const named = conditionNamed(code);
  if (named) return readCondition(named, holds);
  return readAnyOf(code, holds) ?? readPredicate(code, holds) ?? signed([claimOf(code, 'truthy')], holds);
}

/** Whether a condition is written so that it always comes out one way, as `isSlow || true` is. */
export function isAlwaysSo(condition: Code, outcome: boolean): boolean {
  const holds = ({ relation, subject, isNegated }: Claim): boolean =>
    relation === 'truthy' && (isNegated ? /^(?:false|0)$/i : /^(?:true|1)$/i).test(subject);
  return readCondition(condition, outcome).every((choice) => choice.some(holds));
}

export function signed(choice: Choice, holds: boolean): Choice[] {
  return holds ? [choice] : choice.map((claim) => [negated(claim)]);
}

export function readEquality(one: Code, other: Code, holds: boolean): Choice[] {
  const isExpected = (code: Code): boolean =>
    isLiteral(code) || /^(?:t[tc] \. )?(?:want|expect)/i.test(keyOf(code));
  const [subject, expected] = isExpected(one) && !isExpected(other) ? [other, one] : [one, other];
  if (/^(?:true|false)$/i.test(keyOf(expected))) {
    const choices = readCondition(subject, holds === /^true$/i.test(keyOf(expected)));
    // Of a plain value, `is True` says more than that it is truthy.
    if (choices.flat().length > 1 || choices[0]?.[0]?.relation !== 'truthy') return choices;
  }
  const operand = unwrapped(subject).operator === 'typeof' ? unwrapped(subject).children[0] : undefined;
  return signed(
    [operand ? claimOf(operand, 'type', [expected]) : claimOf(subject, 'equal', [expected])],
    holds,
  );
}

/** Calls that stand for a relation, such as `text.includes(word)` and `isinstance(a, B)`. */
function readPredicate(code: Code, holds: boolean): Choice[] | undefined {
  const links = chainOf(code);
  const { name = '', args = [] } = links.at(-1) ?? {};
  const owner = links.at(-2)?.code;
  const isStatic =
    !owner || /^(?:strings|slices|bytes|reflect|cmp|errors|Array|Objects)\./.test(dottedName(links));
  const [subject, value] = isStatic ? args : [owner, ...args];
  // Rust's `matches!` is read as text, since the grammar does not look into a macro.
  const [, matched, pattern] =
    /^matches!\(\s*&?([\w.]+),(.*)\)$/s.exec(name === 'matches' ? textOf(code) : '') ?? [];
  if (matched && pattern) {
    const claim = { ...claimOf(code, 'equal'), subject: matched.replaceAll('.', ' . ') };
    return signed(
      pattern
        .replace(/[\s,{}]/g, '')
        .split('|')
        .map((expected) => ({ ...claim, expected })),
      holds,
    );
  }
  if (!subject) return undefined;
  if (value && /^(?:includes?\??|contains)$/i.test(name)) return signed(membership(value, subject), holds);
  if (value && /^(?:(?:Deep)?Equal|[eE]quals|Is)$/.test(name)) return readEquality(subject, value, holds);
  if (value && /^(?:starts?|ends?)_?with\??$|^Has(?:Prefix|Suffix)$/i.test(name))
    return signed([claimOf(subject, 'matches', [value])], holds);
  if (/^(?:isinstance|isArray|is_a\?)$/.test(name))
    return signed([claimOf(subject, 'type', value && [value])], holds);
  if (/^is_(?:some|none)$|^nil\?$/.test(name))
    return signed([claimOf(subject, 'exists')], holds === (name === 'is_some'));
  if (/^is_(?:ok|err)$/.test(name))
    return [[{ ...claimOf(subject, 'type'), expected: holds === (name === 'is_ok') ? 'Ok' : 'Err' }]];
  if (name === 'hasattr' && value) return signed([propertyClaim(subject, value)], holds);
  if (name === 'isVisible') return signed([claimOf(subject, 'truthy')], holds);
  if (name === 'called') return signed([claimOf(subject, 'called')], holds);
  return /^(?:is_?)?empty\??$/i.test(name) ? signed(emptiness(subject), holds) : undefined;
}

/** `any(word in text for word in ['a', 'b'])` and `['a', 'b'].some((word) => text.includes(word))` are choices. */
function readAnyOf(code: Code, holds: boolean): Choice[] | undefined {
  const links = chainOf(code);
  const { name, args: [argument] = [] } = links.at(-1) as Link;
  if (!argument || (name !== 'any' && name !== 'some')) return undefined;
  const [first, second, more] = argument.children;
  const [body, variable, source] =
    name === 'any' ? [first, ...(second?.children ?? [])] : [second, first, links.at(-2)?.code];
  const [list, otherList] = source && !more ? valuesOf(source) : [];
  if (!body || !list || otherList || shapeOf(list.code) !== 'list' || !list.code.children[0])
    return undefined;
  const [claim, otherClaim] = readCondition(body).flat();
  if (!claim || otherClaim || claim.expected !== keyOf(variable)) return undefined;
  return signed(
    list.code.children.map((item) => ({ ...claim, expected: keyOf(item), number: numberOf(item) })),
    holds,
  );
}

export function emptiness(code: Code): Choice {
  return [
    { ...subjectOf(code), measure: 'length', relation: 'equal', isNegated: false, expected: '0', number: 0 },
  ];
}

/** For `assert isValid`, the `a or b` that an earlier statement gave that name. */
function conditionNamed(code: Code): Code | undefined {
  if (code.type !== 'identifier') return undefined;
  const statement = statementOf(code);
  const earlier = statement.parent?.children.filter(({ end }) => end <= statement.start).slice(-NEARBY) ?? [];
  const isSetting = (each: Code): boolean =>
    shapeOf(each) === 'assignment' && keyOf(each.children[0]) === keyOf(code);
  const value = earlier
    .flatMap((each) => findAll(each, isSetting))
    .at(-1)
    ?.children.at(-1);
  return value && /^(?:\|\||or|&&|and)$/.test(unwrapped(value).operator) ? value : undefined;
}
