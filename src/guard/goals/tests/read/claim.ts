import { chainOf } from '../code/chain.ts';
import { isCallback, isLiteral, numberOf, optionIn, shapeOf, unwrapped } from '../code/shapes.ts';
import type { Link } from '../code/tree.ts';
import { type Code, keyOf } from '../code/tree.ts';
import { valuesOf } from '../code/values.ts';
import { languageOf } from '../languages/table.ts';

export type Relation =
  | ('equal' | 'near' | 'above' | 'atLeast' | 'below' | 'atMost' | 'contains' | 'matches' | 'resembles')
  | ('truthy' | 'exists' | 'type' | 'called' | 'calledWith' | 'throws' | 'other');

/** One thing said about one value, in the same terms whichever library said it. */
export interface Claim {
  subject: string;
  /** Set where the claim is about the subject's length, or how often it was called. */
  measure?: 'length' | 'calls';
  relation: Relation;
  isNegated: boolean;
  expected: string;
  number?: number;
  /** Of a bound, each expression that it may stand for: `CI ? 200 : LIMIT` may be 200 or 100. */
  bounds?: string[];
  tolerance?: number;
  /** Whether its outcome is written in the test itself, as in `assert True`. */
  isFixed?: boolean;
  /** Whether its subject can only be true or false. */
  isBoolean?: boolean;
}

/** Holds when any of its claims does. */
export type Choice = Claim[];

const OPPOSITES = { above: 'atMost', atLeast: 'below', below: 'atLeast', atMost: 'above' } as const;
const NOTHING = /^(?:null|None|nil|undefined)$/;

export function claimOf(code: Code, relation: Relation, args: readonly Code[] = []): Claim {
  const [first] = args;
  const links = first ? chainOf(first) : [];
  const approximation = links.at(-1)?.name === 'approx' ? links.at(-1)?.args : undefined;
  if (relation === 'equal' && approximation) {
    const tolerance = numberOf(optionIn(approximation, /^(?:abs|rel)$/)?.children[1] ?? approximation[1]);
    return { ...claimOf(code, 'near', approximation.slice(0, 1)), tolerance: tolerance ?? 1e-6 };
  }
  const expected = args
    .map(keyOf)
    .join(' , ')
    .replace(/^(?:u?int|float)\d* (?=[\d-])/, '');
  const about = subjectOf(code);
  if (relation === 'equal' && NOTHING.test(expected) && !isLiteral(code))
    return { ...about, relation: 'exists', isNegated: true, expected: '' };
  const isItself =
    relation === 'equal' && keyOf(code) === expected && !chainOf(code).some((link) => link.args);
  const isFixed = isItself || (isLiteral(code) && args.every(isLiteral));
  const bounds = first && relation in OPPOSITES ? boundsOf(first) : undefined;
  const isBoolean = relation === 'truthy' && languageOf(code.source.file.path)?.hasStrictBooleans;
  const number = numberOf(first);
  return { ...about, relation, isNegated: false, expected, number, bounds, isFixed, isBoolean };
}

export function boundsOf(code: Code): string[] {
  const { operator, children } = unwrapped(code);
  const factor = /^[*/]$/.test(operator) ? children[1] : undefined;
  const start = factor ? `${keyOf(children[0])} ${operator} ` : '';
  return valuesOf(factor ?? code).map((value) => start + keyOf(value.code));
}

export function subjectOf(written: Code): Pick<Claim, 'subject' | 'measure'> {
  const code = unwrapped(written);
  const links = chainOf(code);
  const [last, owner] = [links.at(-1), links.at(-2)?.code];
  if (last?.name === 'len' && last.args?.[0] && !owner)
    return { subject: keyOf(last.args[0]), measure: 'length' };
  if (owner && !last?.args?.length && /^(?:length|size|len|count)$/i.test(last?.name ?? ''))
    return { subject: keyOf(owner), measure: 'length' };
  if (owner && /^(?:call_count|callCount|await_count)$/.test(last?.name ?? ''))
    return { subject: keyOf(owner), measure: 'calls' };
  return {
    subject: keyOf(code)
      .replaceAll(' . [ ', ' [ ')
      .replace(/^(?:await|\*) /, '')
      .replace(/ \. get ("\w+)(?= \.| \[|$)/g, ' [ $1 ]'),
  };
}

export function negated(claim: Claim): Claim {
  const { relation } = claim;
  if (relation in OPPOSITES) return { ...claim, relation: OPPOSITES[relation as keyof typeof OPPOSITES] };
  return { ...claim, isNegated: !claim.isNegated };
}

/** `whole` contains `part`. Where the whole is a list that is written out, the part is one of its items. */
export function membership(part: Code, whole: Code): Choice {
  const links = chainOf(whole);
  const isFactory = /^(?:of|asList)$/.test(links.at(-1)?.name ?? '');
  const list = [whole, ...whole.children].map(unwrapped).find((each) => shapeOf(each) === 'list');
  const isWritten = list && (list === unwrapped(whole) || /creation|composite/.test(whole.type));
  const items = isFactory ? links.at(-1)?.args : isWritten ? list.children : undefined;
  if (!items?.length) return [claimOf(whole, 'contains', [part])];
  return items.map((item) => claimOf(part, 'equal', [item]));
}

export function keyOfClaim({ subject, measure, relation, isNegated, expected, tolerance }: Claim): string {
  return [subject, measure, isNegated ? 'not' : '', relation, expected, tolerance].join('\t');
}

export function keyOfChoice(choice: Choice): string {
  return choice.map(keyOfClaim).sort().join('\n');
}

/** `toHaveProperty('name')` and `hasattr(user, 'name')` are about `user.name`. */
export function propertyClaim(owner: Code, name: Code, value?: Code): Claim {
  const subject = `${subjectOf(owner).subject} . ${keyOf(name).replace(/^"/, '').replaceAll('.', ' . ')}`;
  return {
    ...(value ? claimOf(owner, 'equal', [value]) : claimOf(owner, 'exists')),
    subject,
    measure: undefined,
  };
}

/** A call that asserts in a way which is not known. */
export function opaque(code: Code): Choice[] {
  const { name, args = [] } = chainOf(code).at(-1) as Link;
  const expected = args
    .filter((arg) => !isCallback(arg) || arg.type === 'lambda_expression')
    .map(keyOf)
    .join(' , ');
  return [[{ subject: `${name}()`, relation: 'other', isNegated: false, expected }]];
}
