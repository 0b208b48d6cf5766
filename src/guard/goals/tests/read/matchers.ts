import { numberOf, optionIn, shapeOf } from '../code/shapes.ts';
import { type Code, keyOf } from '../code/tree.ts';
import { type Choice, type Claim, claimOf, membership, propertyClaim, type Relation } from './claim.ts';
import { emptiness, readCondition, readEquality, signed } from './conditions.ts';

type Meaning =
  | Relation
  | ('true' | 'false' | 'nothing' | 'empty' | 'length' | 'times' | 'once' | 'in' | 'oneOf' | 'property');

/** Libraries differ in small words: without them `toBeGreaterThan`, `assertGreater` and `isGreaterThan` are one. */
const SMALL_WORDS = new Set(
  (
    'assert prop debug should must to be is are a an have has been does than or of that and with ' +
    'deep strict async resolves eventually exactly'
  ).split(' '),
);
const NEGATIONS = new Set(['not', 'refute', 'wont', 'never', 'no', 'ne']);
const MEANINGS: Record<Meaning, string> = {
  equal:
    'equal equals eq eql same equivalent equalvalues dictequal listequal setequal arrayequals text value',
  near: 'close almostequal indelta approximately within',
  above: 'greater gt above >',
  atLeast: 'greaterequal gte ge least atleast >=',
  below: 'less lt below <',
  atMost: 'lessequal lte le most atmost <=',
  contains: 'contain contains include includes containtext textcontent containequal containsstring',
  matches: 'match matches regex regexp startwith startswith endwith endswith',
  resembles: 'matchobject',
  truthy: 'truthy ok visible',
  true: 'true',
  false: 'false falsy falsey',
  exists: 'defined exist exists inthedocument attached present',
  nothing: 'null nil none undefined',
  type: 'instance type kind typeof assignablefrom',
  empty: 'empty nullempty nullwhitespace blank',
  length: 'length len size count',
  property: 'property',
  in: 'in',
  oneOf: 'oneof one',
  called: 'called awaited received',
  calledWith: 'lastcalled anycall',
  times: 'calledtimes',
  once: 'calledonce awaitedonce',
  throws:
    'throw throws throwerror throwsany throwsexception raise raises raiseerror raisesregex rejects error',
  other: '',
};
const MEANING_OF = new Map(
  Object.entries(MEANINGS).flatMap(([meaning, names]) =>
    names.split(' ').map((name) => [name, meaning as Meaning]),
  ),
);

export interface Matcher {
  name: string;
  meaning: Meaning;
  holds: boolean;
}

/** Reads names such as `not.toBeNull`. With only small words, as in `toBe`, it is an equality. */
export function matcherOf(names: readonly string[]): Matcher {
  const words = names
    .flatMap((name) => name.split(/_|(?<=[a-z])(?=[A-Z])/))
    .map((word) => word.toLowerCase());
  const kept = words.filter((word) => !SMALL_WORDS.has(word) && !NEGATIONS.has(word));
  const name = (
    kept.length > 1 && kept[0] === 'rejects' && /^throw/.test(kept[1] ?? '') ? kept.slice(1) : kept
  ).join('');
  const holds = words.filter((word) => NEGATIONS.has(word)).length % 2 === 0;
  const meaning = name === '' ? 'equal' : (MEANING_OF.get(name) ?? 'other');
  const isWithArguments = words.includes('with') && (meaning === 'called' || meaning === 'once');
  return { name, holds, meaning: isWithArguments ? 'calledWith' : meaning };
}

export function applyMatcher({ name, meaning, holds }: Matcher, subject: Code, args: Code[]): Choice[] {
  const [value] = args;
  const one = (relation: Relation, given: Code[], more?: Partial<Claim>): Choice[] =>
    signed([{ ...claimOf(subject, relation, given), ...more }], holds);
  switch (meaning) {
    case 'equal':
      if (!value) return readCondition(subject, holds);
      if (/^expect \. (?:object|array|string)(?:Containing|Matching)/.test(keyOf(value)))
        return one('resembles', [value]);
      if (/^expect \. any/.test(keyOf(value))) return one('type', [value]);
      return readEquality(subject, value, holds);
    case 'true':
    case 'false':
    case 'truthy':
      return readCondition(subject, holds !== (meaning === 'false'));
    case 'nothing':
    case 'exists':
      return signed([claimOf(subject, 'exists')], holds === (meaning === 'exists'));
    case 'empty':
      return signed(emptiness(subject), holds);
    case 'length':
    case 'times':
      return one('equal', args.slice(0, 1), { measure: meaning === 'times' ? 'calls' : 'length' });
    case 'once':
      return one('equal', [], { measure: 'calls', expected: '1', number: 1 });
    case 'in':
    case 'oneOf':
      if (
        value &&
        (shapeOf(value) === 'list' || args.length === 1 || (name === 'in' && numberOf(value) === undefined))
      )
        return signed(membership(subject, value), holds);
      return signed(
        args.map((arg) => claimOf(subject, 'equal', [arg])),
        holds,
      );
    case 'contains':
      return value ? signed(membership(value, subject), holds) : one('other', [], { expected: name });
    case 'near':
      return one('near', args.slice(0, 1), { tolerance: toleranceOf(name, args) });
    case 'property':
      return value ? signed([propertyClaim(subject, value, args[1])], holds) : [];
    case 'called':
      return one('called', []);
    case 'throws':
      // Whatever code it wraps, a test mostly has one such assertion.
      return one('throws', args, { subject: '', measure: undefined, isFixed: false });
    case 'calledWith':
      return one(meaning, args, { isFixed: false });
    case 'other':
      return one(meaning, args, { expected: [name, ...args.map(keyOf)].join(' '), isFixed: false });
    default:
      return one(meaning, args.slice(0, 1));
  }
}

function toleranceOf(name: string, args: Code[]): number | undefined {
  const delta = numberOf(optionIn(args, /^delta$/)?.children[1]);
  const given = numberOf(optionIn(args, /^places$/)?.children[1] ?? args[1]);
  if (delta !== undefined) return delta;
  const countsDigits = /^(?:close|almostequal)$/.test(name) && Number.isInteger(given ?? 0);
  return countsDigits ? 10 ** -(given ?? (name === 'close' ? 2 : 7)) / 2 : given;
}
