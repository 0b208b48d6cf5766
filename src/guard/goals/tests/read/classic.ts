import { typeArguments } from '../code/chain.ts';
import { isCallback, numberOf } from '../code/shapes.ts';
import type { Code, Link } from '../code/tree.ts';
import { keyOf } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import type { Choice } from './claim.ts';
import { opaque } from './claim.ts';
import { readCondition } from './conditions.ts';
import { applyMatcher, matcherOf } from './matchers.ts';

/** `assertEqual(a, b)`, `assert.equal(a, b)` and `require.Equal(t, a, b)`. */
export function readClassic(
  code: Code,
  { name, args: given = [], label }: Link,
  language: Language,
): Choice[] {
  const args = language.testHandle?.test(keyOf(given[0])) ? given.slice(1) : given;
  const matcher = matcherOf([name]);
  const { meaning } = matcher;
  const [first, second, ...rest] = args;
  if (first && second && /^(?:Error(?:Is|As|Contains)|EqualError)$/.test(name))
    return applyMatcher({ ...matcher, meaning: 'matches' }, first, [second]);
  if (!first || meaning === 'other') return opaque(code);
  if (/^(?:prop_|debug_)?(?:assert|refute)$/i.test(name)) return readCondition(first, matcher.holds);
  if (meaning === 'throws') {
    if (matcher.name === 'error') return applyMatcher({ ...matcher, meaning: 'exists' }, first, []);
    // In JavaScript the code that throws comes first, and elsewhere the class.
    const expected = args.filter(
      (arg, at) => !isCallback(arg) && (at > 0 || language.testName || language.testMark),
    );
    return applyMatcher(matcher, code, [...typeArguments(label), ...expected]);
  }
  // Capybara's `assert_text 'Saved'` is about the page.
  if (!second && (meaning === 'equal' || meaning === 'contains' || meaning === 'matches'))
    return opaque(code);
  if (!second) return applyMatcher(matcher, first, typeArguments(label));
  const isReversed = language.expectsFirst?.test(meaning);
  const hasDelta = meaning === 'equal' && !Number.isInteger(numberOf(rest[0]) ?? 0);
  const [subject, value] = isReversed ? [second, first] : [first, second];
  return applyMatcher(hasDelta ? { ...matcher, meaning: 'near' } : matcher, subject, [value, ...rest]);
}
