import { quote } from '../../core/words.ts';
import { wordsOf } from '../../english/word-forms.ts';
import { isWord } from '../../english/word-list.ts';
import type { Field, Json } from '../design/api.ts';
import { isNumeric, isSecret, satisfies, typeOf } from './constraints.ts';
import { NotStated, type Value } from './plan.ts';
import { json } from './values.ts';

/** A longer text would hit the server's limit on body size, and not the field's. */
const LONGEST_TEXT = 100_000;

const FORMAT_SAMPLES: Partial<Record<NonNullable<Field['format']>, string>> = {
  email: 'sample@example.com',
  uri: 'https://example.com/sample',
  uuid: '00000000-0000-4000-8000-000000000000',
};

/** A field with such a name takes only some texts, even where the design does not say which. */
const FORMAL_NAME =
  isWord(`ur[li], link, website, domain, host, ip, phone, date, time, at, on, timestamp, timezone,
  code, currency, country, locale, language, colou?r, status, state, type, kind, role, priority, token, key, isbn,
  zip, cron, json, image, version`);

/** What the design shows for the field first, then what its constraints alone allow. */
function candidates(field: Field): Json[] {
  const shown = [field.example, field.default, ...(field.enum ?? [])].filter((each) => each !== undefined);
  if (typeOf(field) === 'boolean') return [...shown, true, false];
  if (isNumeric(field)) {
    const base = [field.example, field.minimum, field.above].find((each) => typeof each === 'number') ?? 1;
    const { multipleOf: step = 1, above, below, minimum = above, maximum = below } = field;
    const onStep = field.multipleOf ? Math.ceil(base / step) * step : base;
    const inner = maximum === undefined ? [] : [maximum, ((minimum ?? maximum - 2) + maximum) / 2];
    return [...shown, onStep + step, onStep, onStep - step, ...inner];
  }
  if (typeOf(field) !== 'string') return shown;
  // Whether a date must lie in the past or in the future is no part of its format.
  if (field.format) return [...shown, FORMAT_SAMPLES[field.format] ?? null];
  const lastWord = wordsOf(field.name).at(-1) ?? '';
  if (lastWord === 'email') return [...shown, FORMAT_SAMPLES.email ?? null];
  if (FORMAL_NAME.test(lastWord)) return shown;
  const length = Math.min(field.minLength ?? 0, LONGEST_TEXT);
  // A password has each class of character early on, so that it keeps them when it is cut short.
  const starts = isSecret(field.name) ? ['Sa1!mple-word'] : [`sample${lastWord}`, `other${lastWord}`];
  const texts = starts.map((text) => text.padEnd(length, 'x').slice(0, field.maxLength));
  return [...shown, ...texts];
}

/** Every known value that the field accepts, the design's own first. */
function validSamples(field: Field): Json[] {
  return [...new Set(candidates(field))].filter((value) => satisfies(field, value));
}

export function validSample(field: Field): Json {
  const [sample] = validSamples(field);
  if (sample !== undefined) return sample;
  throw new NotStated(`The design gives no valid value for ${quote(field.name)}. Add an example.`);
}

/** A valid value other than the usual one, where one follows from the design. */
export function otherSample(field: Field): Json | undefined {
  const [usual, ...others] = validSamples(field);
  if (typeof usual !== 'string' || field.enum) return others[0];
  // Free text can be told from a code, such as "EUR", by its stated length or by its having several words.
  const isFreeText = field.example === undefined || field.maxLength !== undefined || usual.includes(' ');
  if (!isFreeText || field.format || usual.length <= 3) return undefined;
  return [`${usual} two`, `${usual}two`, ...others].find((each) => satisfies(field, each));
}

/** Text around a mask, in which a run puts a random digit for 9 and a random letter for a or A. */
type Template = [prefix: string, mask: string, suffix: string];

function templatesFor(sample: string, field: Field): Template[] {
  const cut = sample.includes('@') ? sample.lastIndexOf('@') : sample.length;
  const [head, tail] = [sample.slice(0, cut), sample.slice(cut)];
  const room = Math.min(8, (field.maxLength ?? Infinity) - tail.length);
  const kept = [...head].slice(0, (field.maxLength ?? Infinity) - tail.length - room).join('');
  const appended = ['a', '9', 'A'].map((kind): Template => [kept, kind.repeat(Math.max(0, room)), tail]);
  const [prefix, end] = [head.slice(0, -8), head.slice(-8)];
  const sameShape: Template = [
    prefix,
    end.replace(/\d/g, '9').replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A'),
    tail,
  ];
  if (field.format === 'uuid') return [[prefix, '99999999', '']];
  return /^[\d+ -]+$/.test(sample) ? [sameShape, ...appended] : [...appended, sameShape];
}

function instances([prefix, mask, suffix]: Template): string[] {
  const withCharacters = (digit: string, letter: string): string =>
    prefix +
    mask.replace(/[9aA]/g, (kind) => ({ 9: digit, a: letter })[kind] ?? letter.toUpperCase()) +
    suffix;
  return [withCharacters('0', 'a'), withCharacters('9', 'z')];
}

function uniqueTemplate(field: Field, fits: (text: string) => boolean): Template {
  const sample = validSample(field);
  const template = (typeof sample === 'string' ? templatesFor(sample, field) : []).find(
    (each) => each[1].replace(/[^9aA]/g, '').length >= 3 && instances(each).every(fits),
  );
  if (template && !field.format?.startsWith('date')) return template;
  throw new NotStated(`${quote(field.name)} must be unique, and only text can be varied from run to run.`);
}

/** A valid value that differs on every run. */
export function uniqueSample(field: Field): Value {
  const template = uniqueTemplate(field, (text) => satisfies(field, text));
  return { kind: 'helper', name: 'unique', args: template.map(json) };
}

/** Text of exactly this length that keeps the field's other constraints. */
export function textOfLength(field: Field, length: number, isUnique: boolean): Value {
  if (length === 0) return json('');
  const exact = { ...field, minLength: length, maxLength: length };
  const usual = [...String(validSample(field))];
  const start = usual.slice(0, length).join('').trimEnd();
  const filler = ['x', '0', 'X'].find(
    (each) => length <= LONGEST_TEXT && satisfies(exact, start + each.repeat(length - [...start].length)),
  );
  // Lengths count bytes, code units or characters, depending on the server. They agree only for ASCII.
  if (filler === undefined || field.format || usual.includes('@') || /[^ -~]/.test(start)) {
    throw new NotStated(`No text of ${length} characters for ${quote(field.name)} follows from the design.`);
  }
  const shortened = { ...field, example: start, minLength: 0, maxLength: length };
  const text = isUnique ? uniqueSample(shortened) : json(start);
  if (!isUnique && start.length === length) return text;
  return { kind: 'helper', name: 'padded', args: [text, json(length), json(filler)] };
}

/** A well-formed id that nothing is likely to have. */
export function absentId(field: Field): Json {
  const shown = typeof field.example === 'string' ? field.example : '';
  const isUuid = field.format === 'uuid' || (shown !== '' && satisfies({ name: '', format: 'uuid' }, shown));
  const choices = isNumeric(field)
    ? [Math.min(999_999_999, field.maximum ?? Infinity)]
    : isUuid
      ? ['99999999-9999-4999-8999-999999999999']
      : [shown.replace(/\d/g, '9'), shown.replace(/[a-z]/g, 'z').replace(/[A-Z]/g, 'Z'), '999999999'];
  const id = choices.find((each) => each !== '' && each !== shown && satisfies(field, each));
  if (id !== undefined && typeOf(field)) return id;
  throw new NotStated(
    `The design does not say what ${quote(field.name)} looks like. Add its type or an example.`,
  );
}
