import type { Truth } from './truth.ts';
import { not } from './truth.ts';
import { isKnown, lengthOf, Named, type Value } from './values.ts';

type Quality = (value: Value) => Truth;

const ofNumber =
  (holds: (value: number) => Truth): Quality =>
  (value) =>
    typeof value === 'number' ? holds(value) : undefined;
const ofText =
  (holds: (value: string) => Truth): Quality =>
  (value) =>
    typeof value === 'string' ? holds(value) : undefined;
const ofKnown =
  (holds: Quality): Quality =>
  (value) =>
    isKnown(value) ? holds(value) : undefined;

const isEmpty: Quality = (value) => {
  const length = typeof value === 'string' ? value.length : lengthOf(value);
  return length === undefined ? undefined : length === 0;
};
const mayParse = (value: Value): boolean => typeof value === 'string' && /\d/.test(value);
// An empty string may count as missing, or not.
const isMissing = ofKnown((value) => (value === '' ? undefined : value === null));

/** What "x is …" can say of a value. The numbers are the thresholds that it implies. */
const QUALITIES: [RegExp, Quality, number[]?][] = [
  [/^empty(?: (?:string|list|array|slice|dict|map|hash|vector))?$/, isEmpty],
  [/^non ?- ?empty$/, (value) => not(isEmpty(value))],
  [/^blank$/, (value) => (typeof value === 'string' ? value.trim() === '' : isEmpty(value))],
  [
    /^(?:(?:only|all) whitespace|whitespace(?: ?-? ?only)?)$/,
    ofText((value) => (value === '' ? undefined : value.trim() === '')),
  ],
  [/^(?:missing|omitted|absent)$/, isMissing],
  [/^(?:provided|given|present)$/, (value) => not(isMissing(value))],
  [/^zero$/, ofNumber((value) => value === 0), [0]],
  [/^non ?-? ?zero$/, ofNumber((value) => value !== 0), [0]],
  [/^negative(?: number| value)?$/, ofNumber((value) => value < 0), [0]],
  [/^non ?- ?negative$/, ofNumber((value) => value >= 0), [0]],
  [/^positive(?: number| value)?$/, ofNumber((value) => value > 0), [0]],
  [/^even$/, ofNumber((value) => value % 2 === 0), [2]],
  [/^odd$/, ofNumber((value) => Math.abs(value % 2) === 1), [2]],
  [
    /^nan$/,
    (value) =>
      value instanceof Named ? /nan$/i.test(value.name) || undefined : ofNumber(() => false)(value),
  ],
  [/^finite(?: number)?$/, ofNumber(() => true)],
  [/^(?:string|str)$/, ofKnown((value) => typeof value === 'string')],
  [
    /^(?:integer|int|whole number)$/,
    ofKnown((value) => (mayParse(value) ? undefined : Number.isInteger(value))),
  ],
  [/^number$/, ofKnown((value) => (mayParse(value) ? undefined : typeof value === 'number'))],
  [/^(?:list|array)$/, ofKnown((value) => Array.isArray(value))],
  [
    /^(?:dict|dictionary|hash)$/,
    ofKnown((value) =>
      isEmpty(value) && value !== '' ? value instanceof Map || undefined : value instanceof Map,
    ),
  ],
];

export function qualityNamed(words: string): { holds: Quality; thresholds: number[] } | undefined {
  const phrase = words.toLowerCase().replace(/^an? /, '');
  const [, holds, thresholds = []] = QUALITIES.find(([pattern]) => pattern.test(phrase)) ?? [];
  return holds && { holds, thresholds };
}

const CHARACTERS: [RegExp, RegExp][] = [
  [/^digits?$/, /\d/],
  [/^upper-?case(?: letters?| characters?)?$/, /\p{Lu}/u],
  [/^lower-?case(?: letters?| characters?)?$/, /\p{Ll}/u],
  [/^spaces?$/, / /],
  [/^whitespace$/, /\s/],
  [/^(?:dot|period)$/, /\./],
];

/** What "x contains …" can name. */
export function charactersNamed(words: string): RegExp | undefined {
  const phrase = words.toLowerCase().replace(/^(?:an?|any) /, '');
  return CHARACTERS.find(([pattern]) => pattern.test(phrase))?.[1];
}
