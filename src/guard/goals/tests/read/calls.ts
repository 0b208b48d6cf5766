import { chainOf, dottedName } from '../code/chain.ts';
import { enclosing, isLiteral, numberOf, shapeOf, statementOf } from '../code/shapes.ts';
import { type Code, isString, keyOf, type Link } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import type { Choice } from './claim.ts';
import { claimOf, opaque } from './claim.ts';
import { readClassic } from './classic.ts';
import { readCondition } from './conditions.ts';
import { readFluent } from './fluent.ts';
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
  // supertest's `.expect(200)` is about the status.
  const status = links.find((link, at) => at > 0 && link.name === 'expect' && numberOf(link.args?.[0]))
    ?.args?.[0];
  if (status)
    return [
      [{ ...claimOf(status, 'equal', [status]), subject: `${responseName(code)} . status`, isFixed: false }],
      ...(last.args[0] === status ? [] : opaque(code)),
    ];

  const isOpaque = (link: Link): boolean =>
    !!link.args && OPAQUE.test(link.name) && !language.plainCall?.test(link.name);
  const isHelper = links.length === 1 || !/^check/i.test(last.name);
  return isStatement && isHelper && links.some(isOpaque) ? opaque(code) : undefined;
}

/** The variable that takes the result of supertest's `request(app).get(path).expect(200)`. */
function responseName(call: Code): string {
  const assignment = enclosing(call, statementOf(call).parent).find((code) => shapeOf(code) === 'assignment');
  return keyOf(assignment?.children[0]) || 'response';
}
