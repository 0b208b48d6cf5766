import { chainOf, typeArguments } from '../code/chain.ts';
import { shapeOf } from '../code/shapes.ts';
import type { Code, Link } from '../code/tree.ts';
import { keyOf } from '../code/tree.ts';
import type { Choice } from './claim.ts';
import { applyMatcher, matcherOf } from './matchers.ts';

/** The steps after `expect(subject)`. Each call among them asserts something, as does a last step that is no call. */
export function readFluent(subject: Code, links: Link[]): Choice[] {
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
