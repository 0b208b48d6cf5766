import {
  chainOf,
  dottedName,
  enclosing,
  isCallback,
  isLiteral,
  type Link,
  numberOf,
  shapeOf,
  statementOf,
} from '../code/shapes.ts';
import { type Code, isString, keyOf } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import type { Choice } from './claim.ts';
import { claimOf } from './claim.ts';
import { readCondition } from './conditions.ts';
import { applyMatcher, matcherOf } from './matchers.ts';

const FLUENT = /^(?:expect|Expect|assertThat\w*|That|soft|poll|is_expected)$/;
const POSTFIX = /^(?:[sS]hould|must_|wont_|assert_(?:not_|any_|has_)?(?:call|await))/;
const LIBRARY = /^(?:assert|require|\w*Assert|Assertions)$/;
const CLASSIC = /^(?:prop_|debug_)?(?:assert|refute)/i;
const TAP = /^t\.(?:is|not|ok|true|false|truthy|falsy|(?:deep|strict|not)?[eE]qual|throws\w*|match)$/;
/** Calls that assert in a way of their own, such as a project's helpers, supertest, Mockito and Moq. */
const OPAQUE =
  /^_?(?:expect|andExpect|[vV]erify|[cC]heck|Received|DidNotReceive)(?![a-z])|^(?:find|get)(?:All)?By/;

/** What a call asserts, or undefined if it is no assertion. */
export function readAssertingCall(code: Code, language: Language): Choice[] | undefined {
  const links = chainOf(code);
  const last = links.at(-1) as Link;
  const head = links
    .slice(0, 2)
    .findIndex((link) => FLUENT.test(link.name) && (link.args || link.name.includes('_')));
  const isOwn = head === 0 || /^(?:expect|Assert\w*|chai|g|t|softly)$/.test(links[0]?.name ?? '');
  if (head >= 0 && isOwn) {
    const { args: [subject, matcher] = [], label } = links[head] as Link;
    const rest = links.slice(head + 1);
    if (rest.length > 0) return readFluent(subject ?? label, rest);
    if (subject)
      return matcher && !isLiteral(matcher) ? readFluent(subject, chainOf(matcher)) : readCondition(subject);
  }
  const postfix = links.findIndex((link, at) => at > 0 && POSTFIX.test(link.name));
  const isStatement =
    shapeOf(code.parent) === 'block' || /statement|await|arrow|lambda/.test(code.parent?.type ?? '');
  if (postfix > 0 && isStatement) return readFluent((links[postfix - 1] as Link).code, links.slice(postfix));
  if (!last.args) return undefined;
  const name = dottedName(links);
  if (name === 'pytest.raises') return applyMatcher(matcherOf(['raises']), code, last.args);
  if (
    (LIBRARY.test(links.at(-2)?.name ?? '') && !isString(links.at(-2)?.args?.[0] ?? code)) ||
    CLASSIC.test(last.name) ||
    TAP.test(name)
  )
    return readClassic(code, last, language);
  const status = links.find((link, at) => at > 0 && link.name === 'expect' && numberOf(link.args?.[0]))
    ?.args?.[0];
  if (status)
    return [
      [{ ...claimOf(status, 'equal', [status]), subject: `${responseName(code)} . status`, isFixed: false }],
      ...(last.args[0] === status ? [] : opaque(code)),
    ];
  // In Rust, `expect` unwraps a value.
  const isOpaque = (link: Link): boolean =>
    !!link.args && OPAQUE.test(link.name) && language.grammar !== 'rust';
  const isHelper = links.length === 1 || !/^check/i.test(last.name);
  return isStatement && isHelper && links.some(isOpaque) ? opaque(code) : undefined;
}

export function opaque(code: Code): Choice[] {
  const { name, args = [] } = chainOf(code).at(-1) as Link;
  const expected = args
    .filter((arg) => !isCallback(arg) || arg.type === 'lambda_expression')
    .map(keyOf)
    .join(' , ');
  return [[{ subject: `${name}()`, relation: 'other', isNegated: false, expected }]];
}

/** The steps after `expect(subject)`. Each call among them asserts something, as does a last step that is no call. */
function readFluent(subject: Code, links: Link[]): Choice[] {
  const choices: Choice[] = [];
  let names: string[] = [];
  const [matcher, next] = links.slice(-2) as [Link, Link?];
  if (next?.args && /^(?:of|with|[wW]ithin)$/.test(next.name) && matcher.args) {
    // RSpec and NUnit spread one matcher over two calls.
    const args = next.name === 'of' ? [...next.args, ...matcher.args] : [...matcher.args, ...next.args];
    const name = /within/i.test(next.name) ? 'within' : `${matcher.name}_${next.name}`;
    return readFluent(subject, [...links.slice(0, -2), { ...next, name, args }]);
  }
  for (const [at, { name, args, label }] of links.entries()) {
    if (/^(?:catch|then|as|describedAs|withFailMessage)$/.test(name)) continue;
    names.push(name);
    if (at < links.length - 1 && (!args || name === 'Should')) continue;
    const [inner] = args ?? [];
    if (name === 'or' && inner && choices.length > 0) {
      choices.at(-1)?.push(...readFluent(subject, chainOf(inner)).flat());
      names = [];
      continue;
    }
    if (inner && /^(?:to|not_to|to_not|(?:To|Should)(?:Not)?|NotTo|is|not)$/.test(name) && isMatcher(inner)) {
      const bound = shapeOf(inner) === 'binary' ? inner.children[1] : undefined;
      const steps = bound ? [{ name: inner.operator, args: [bound], code: inner, label }] : chainOf(inner);
      choices.push(
        ...readFluent(subject, [...names.map((each) => ({ name: each, code: inner, label })), ...steps]),
      );
    } else
      choices.push(...applyMatcher(matcherOf(names), subject, [...typeArguments(label), ...(args ?? [])]));
    names = [];
  }
  return choices;
}

function isMatcher(code: Code): boolean {
  return shapeOf(code) === 'call' || /^be(?:_| |$)|^raise_error$/.test(keyOf(code));
}

function typeArguments(label: Code): Code[] {
  return label.type === 'generic_name' ? (label.children[1]?.children ?? []) : [];
}

/** `assertEqual(a, b)`, `assert.equal(a, b)` and `require.Equal(t, a, b)`. */
function readClassic(code: Code, { name, args: given = [], label }: Link, language: Language): Choice[] {
  const args =
    language.grammar === 'go' && /^(?:t|tb|rt|\w+ \. T)$/.test(keyOf(given[0])) ? given.slice(1) : given;
  const matcher = matcherOf([name]);
  const { meaning } = matcher;
  const [first, second, ...rest] = args;
  if (first && second && /^(?:Error(?:Is|As|Contains)|EqualError)$/.test(name))
    return applyMatcher({ ...matcher, meaning: 'matches' }, first, [second]);
  if (!first || meaning === 'other') return opaque(code);
  if (/^(?:prop_|debug_)?(?:assert|refute)$/i.test(name)) return readCondition(first, matcher.holds);
  if (meaning === 'throws') {
    if (matcher.name === 'error') return applyMatcher({ ...matcher, meaning: 'exists' }, first, []);
    const expected = args.filter(
      (arg, at) => !isCallback(arg) && (at > 0 || language.testName || language.testMark),
    );
    return applyMatcher(matcher, code, [...typeArguments(label), ...expected]);
  }
  // Capybara's `assert_text 'Saved'` is about the page.
  if (!second && (meaning === 'equal' || meaning === 'contains' || meaning === 'matches'))
    return opaque(code);
  if (!second) return applyMatcher(matcher, first, typeArguments(label));
  const isReversed =
    (language.expectsFirst &&
      (meaning === 'equal' || meaning === 'near' || meaning === 'matches' || meaning === 'type')) ||
    (language.grammar === 'c-sharp' && meaning === 'contains');
  const hasDelta = meaning === 'equal' && language.grammar === 'java' && numberOf(rest[0]) !== undefined;
  const [subject, value] = isReversed ? [second, first] : [first, second];
  return applyMatcher(hasDelta ? { ...matcher, meaning: 'near' } : matcher, subject, [value, ...rest]);
}

/** The variable that takes the result of supertest's `request(app).get(path).expect(200)`. */
function responseName(call: Code): string {
  const assignment = enclosing(call, statementOf(call).parent).find((code) => shapeOf(code) === 'assignment');
  return keyOf(assignment?.children[0]) || 'response';
}
