import { anyOf } from './word-list.ts';

/** Within a path or a hyphenated name, a phrase does not count. */
const bounded = (list: string): string => String.raw`(?<![\w/.-])${anyOf(list)}(?![\w/-])`;
/** A phrase may wrap over lines. */
const phrases = (list: string): RegExp => new RegExp(bounded(list).replaceAll(' ', '\\s{1,40}'), 'gi');

/** Says that the result is good, and not what it is. */
const PRAISE = `properly, seamless(?:ly)?, smoothly, nicely, intuitive(?:ly)?, user(?:-| )friendly,
  robust(?:ly)?, performant, good (?:ux|user experience|performance)`;

// "Appropriate to the mode" says what decides, as does a list or masked code span right after it.
const CRITERION_FOLLOWS = String.raw` (?:to|for|based)\b|(?: [\w-]+){0,2}(?::| \(| xxx)`;
// "As appropriate" is an escape clause.
const APPROPRIATE = String.raw`(?<!\b(?:as|if|where|when) )appropriate(?:ly)?(?!${CRITERION_FOLLOWS})`;

/** Asks for a quality without saying how much of it, or by what standard. */
const UNMEASURED = String.raw`${APPROPRIATE}, proper(?! (?:subset|noun|name)), reasonabl[ey], adequate(?:ly)?,
  (?:works?|functions?|behaves?|handled?|handles|displays?|renders?) (?:correctly|as expected),
  handles?(?: \w+){1,3} (?:correctly|gracefully), gracefully handles?, handled gracefully,
  easy to (?:use|read|understand), easily, quickly, promptly, timely, efficient(?:ly)?, noticeabl[ey],
  significantly, optimal, best practices, scalable(?! vector), maintainable, (?:is|are|be) fast,
  fast (?:responses?|loading|performance), acceptable (?:performance|time|latency|limits?|levels?)`;

const GOOD = anyOf(`good, nice, fine, right, great, ok, okay, fast, easy to use, functional, smooth, clean,
  polished, usable, acceptable`);

/** Harmless beside a stated result, as in "correctly rounds to cents", so only a short step is searched for them. */
const BARE_VERDICTS = `correctly, appropriately, gracefully, as (?:expected|intended|needed|appropriate|designed),
  (?:works?|working|functions?|behaves?)(?: (?:well|fine|ok|okay|right|great))?(?=[.!]?$),
  (?:looks?|feels?|is|are|be) ${GOOD}(?: enough)?(?=[.!]?$), no (?:bugs|issues|problems)(?=[.!]?$)`;

export const VAGUE_TERM = phrases(`${PRAISE}, ${UNMEASURED}`);

/**
 * For a step in lower case with single spaces, which makes the patterns far cheaper to compile.
 * A `verdict` stands in place of a result, as in "it works" and "looks good".
 */
export const IN_STEP = {
  verdict: new RegExp(bounded(`${PRAISE}, ${BARE_VERDICTS}`), 'g'),
  unmeasured: new RegExp(bounded(UNMEASURED), 'g'),
};

const IF_POSSIBLE = anyOf('possible, feasible, practical, practicable, appropriate, applicable');

export const ESCAPE_CLAUSE =
  phrases(String.raw`(?:if|where|wherever|when|whenever) ${IF_POSSIBLE}(?! (?:to|for)\b),
  (?:(?:as|where) needed|(?:as|if|where) necessary)(?! (?:to|for|by)\b), as (?:appropriate|applicable),
  as (?:far|much|little|soon) as possible, to the extent (?:possible|practical)`);

export const OPEN_END =
  phrases(String.raw`(?<=[,;] )etc, and so (?:on|forth), but (?:is |are )?not limited to,
  and the like(?! \w), among others, (?<=[,] )and (?:more|others)(?=\s?(?:[.)]|$))`);
