import { collapseSpace, quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import { anyOf, hasWord } from '../../../english/word-list.ts';
import { maskCodeSpans } from '../../../syntax/markdown/inline.ts';
import { LANGUAGES } from '../read/signature/languages.ts';
import { itemsOf } from '../read/written.ts';
import { type Check, doubtfulIf, eachSpec, notChecked } from './check.ts';
import { breaking } from './examples.ts';

const MAX_SENTENCES = 3;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|approx|incl|excl|cf|Mrs?|Ms|Dr|St|U\.S)\./g;
// Narrow on purpose: standards and formats such as RFC 5322, HTTP and JSON say what, not how.
const TECHNIQUE =
  anyOf(String.raw`regexp?, regular expression, recursion, memoi[sz]ation, dynamic programming,
  binary search, hash ?(?:map|table), (?:for|while)[ -]loop, (?:quick|merge|bubble) ?sort, numpy, pandas, lodash,
  [\w.'-]{1,40} (?:algorithm|library|crate|module|package)`);
const BY_TECHNIQUE = hasWord(String.raw`(?:us(?:es|ing)|via|with|by|through) (?:an? |the )?${TECHNIQUE},
  (?:loops|iterates) (?:over|through), re\.(?:match|compile|sub|search)`);
/** "using binary search", or a pattern such as `^[a-z]+$`. */
const METHOD = new RegExp(String.raw`${BY_TECHNIQUE.source}|\^[[\\(]\S{2,80}\$`, 'i');

export const realSignature: Check = {
  id: 'rune/C1',
  level: 'error',
  title: 'SIGNATURE uses real language syntax',
  summary: "SIGNATURE is a declaration in the spec's language, not pseudocode.",
  reason: 'Pseudocode leaves the name, the parameters and their types to the agent.',
  examples: breaking('def ticket_price(age: int) -> int', 'takes an age and returns a price'),
  check: eachSpec(['SIGNATURE'], function* (spec) {
    const [{ signature }, [at]] = [spec, itemsOf(spec, 'SIGNATURE')];
    if (!signature || !at || signature.status === 'valid') return;
    if (signature.status === 'not-checked') {
      yield notChecked(at, `the syntax of SIGNATURE, because ${signature.reason}`);
      return;
    }
    const language = LANGUAGES[signature.language ?? ''];
    const name = /^\w+$/.test(spec.name) ? spec.name : 'name';
    yield {
      at,
      message: `Found ${quote(at.text)} where a function declaration${language ? ` in ${language.title}` : ''} belongs: ${signature.reason}.`,
      fix: `Declare it in the shape of "${(language ?? LANGUAGES.any)?.example.replace('NAME', name)}".`,
      ...doubtfulIf(signature.status === 'doubtful'),
    };
  }),
};

/** A sentence ends at a stop before a capital, or at an ideographic stop. */
function countSentences(text: string): number {
  const prose = collapseSpace(maskCodeSpans(text, 'X')).replace(ABBREVIATION, 'x');
  return prose.split(/[.!?]["')”]? (?=[^a-zß-ÿа-я])|[。！？](?=.)/).length;
}

export const briefIntent: Check = {
  id: 'rune/C2',
  level: 'warning',
  title: 'INTENT is 1-3 sentences, without implementation details',
  summary: 'INTENT has one to three sentences, and says what rather than how.',
  reason: 'It becomes the docstring. Details belong in BEHAVIOR, where tests can reach them.',
  examples: breaking('one ticket.', 'one ticket. Children pay less. Adults pay more. Nobody is free.'),
  check: eachSpec(['INTENT'], function* (spec) {
    for (const at of itemsOf(spec, 'INTENT')) {
      const count = countSentences(at.text);
      if (count > MAX_SENTENCES) {
        const message = `INTENT has ${count} sentences (max ${MAX_SENTENCES} recommended).`;
        yield {
          at,
          message,
          subject: 'length',
          fix: 'Shorten INTENT to 3 sentences, and move any rules to BEHAVIOR.',
        };
      }
      const method = METHOD.exec(collapseSpace(at.text))?.[0];
      if (method) {
        const message = `Found the implementation detail ${quote(method)} in INTENT; expected only what the function does.`;
        yield { at, message, subject: method, fix: 'Move it to BEHAVIOR or DEPENDENCIES.' };
      } else if (!isEnglish(at.text))
        yield notChecked(at, 'implementation details, because INTENT is not in English');
    }
  }),
};
