import { nameOf } from '../../../../core/paths.ts';
import { isLiteral, shapeOf } from '../code/shapes.ts';
import { tagsOf, titlesOf } from '../read/tags.ts';
import { lineageOf, pathOf, type Unit } from '../read/units.ts';
import { evaluate, not, type Truth } from './expression.ts';

/** Whether the value of one of a runner's options chooses a test. */
export type Chooses = (value: string, test: Unit) => Truth;

export function matches(pattern: string, texts: string[], flags = ''): Truth {
  const [, source = pattern, ownFlags = flags] = /^\/(.*)\/([imsu]*)$/.exec(pattern) ?? [];
  try {
    const expression = new RegExp(source, ownFlags);
    return texts.some((text) => expression.test(text));
  } catch {
    return undefined;
  }
}

/** A title that is put together at run time may still match. */
function unlessBuilt(test: Unit, truth: Truth): Truth {
  const isBuilt = ({ code, label, name, parent }: Unit): boolean =>
    !!parent && shapeOf(code) === 'call' && (!isLiteral(label) || /[%$]\w/.test(name));
  return truth || (lineageOf(test).some(isBuilt) || tagsOf(test).includes('parametrize') ? undefined : truth);
}

const fullTitle = (test: Unit): string => titlesOf(test).join(' ');

export const byTitle: Chooses = (value, test) => unlessBuilt(test, matches(value, [fullTitle(test)], 'i'));

export const byText: Chooses = (value, test) => unlessBuilt(test, fullTitle(test).includes(value));

export const byAnyTitle: Chooses = (value, test) =>
  unlessBuilt(test, matches(value, [fullTitle(test), ...titlesOf(test)]));

export const byTitleOrTag: Chooses = (value, test) =>
  unlessBuilt(test, matches(value, [[pathOf(test), fullTitle(test), ...tagsOf(test)].join(' ')], 'i'));

export const byTags: Chooses = (value, test) => evaluate(value, (tag) => tagsOf(test).includes(tag));

export const byRspecTag: Chooses = (value, test) =>
  value.includes(':') ? undefined : byTags(value.replace(/^~/, '!'), test);

export const byKeywords: Chooses = (value, test) => {
  const keywords = [pathOf(test), fullTitle(test), ...tagsOf(test)].join(' ').toLowerCase();
  return evaluate(value, (word) => unlessBuilt(test, keywords.includes(word.toLowerCase())));
};

/** A method of a suite runs under the name of another function, and what follows a slash is about subtests. */
export const byGoName: Chooses = (value, { code, name }) => {
  const [first = '', subtest] = value.split('/');
  const truth = code.type === 'function_declaration' ? matches(first, [name]) : undefined;
  return truth && subtest ? undefined : truth;
};

export const byRustPath: Chooses = (value, test) =>
  [
    ...pathOf(test)
      .replace(/(?:\/mod)?\.rs$/, '')
      .split('/'),
    ...titlesOf(test),
  ]
    .join('::')
    .includes(value);

/** Maven's `DeckTest#deals,!HandTest` and Gradle's `*.DeckTest.deals`. */
export const byClass: Chooses = (value, test) => {
  const name = `${pathOf(test).slice(0, -nameOf(pathOf(test)).length)}${titlesOf(test).join('/')}`;
  const fits = (part: string): Truth =>
    /[%+]/.test(part)
      ? undefined
      : matches(`(?:^|/)${part.replace(/[.#$]/g, '/').replace(/\*+/g, '.*')}(?:/|$)`, [name]);
  const parts = value.split(',').map((part) => part.trim());
  const wanted = parts.filter((part) => !part.startsWith('!'));
  if (parts.some((part) => part.startsWith('!') && fits(part.slice(1)))) return false;
  return wanted.length === 0 || wanted.some((part) => fits(part) !== false);
};

/** `Category!=Slow` and `Name~Deals`. A full name holds a namespace, which is not read. */
export const byDotnetFilter: Chooses = (value, test) =>
  evaluate(value, (term) => {
    const [, property = '', negation, operator, wanted = ''] = /^(\w+)(!?)([=~])(.*)$/.exec(term) ?? [];
    const fits = (text: string): boolean =>
      operator === '~'
        ? text.toLowerCase().includes(wanted.toLowerCase())
        : text.toLowerCase() === wanted.toLowerCase();
    const truth = /Category$/.test(property)
      ? tagsOf(test).some(fits)
      : (/Name$/.test(property) && fits(titlesOf(test).join('.'))) || undefined;
    return negation ? not(truth) : truth;
  });
