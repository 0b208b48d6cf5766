import type { Field } from './api.ts';

type Facts = Omit<Field, 'name'>;

const TYPE_WORDS: [RegExp, Facts][] = [
  [/^(?:\S+\[\]|(?:array|list|set)\b)/i, { type: 'array' }],
  [/^(?:uuid|guid)\b/i, { type: 'string', format: 'uuid' }],
  [/^email(?:str)?$/i, { type: 'string', format: 'email' }],
  [/^(?:string|str|text|n?varchar|char)\b/i, { type: 'string' }],
  [/^(?:u?int(?:eger|\d\d?)?|long|bigint|smallint)\b/i, { type: 'integer' }],
  [/^(?:number|float\d*|double|decimal|bigdecimal|numeric)\b/i, { type: 'number' }],
  [/^bool(?:ean)?\b/i, { type: 'boolean' }],
  [/^(?:object|dict|map|record)\b/i, { type: 'object' }],
];

const FORMAT_WORDS: [RegExp, Field['format']][] = [
  [/\b(?:valid e-?mail|e-?mail (?:format|address)|format:? e-?mail)/i, 'email'],
  [/\.email\(|[(,] ?e-?mail ?[,)]/i, 'email'],
  [/\buuid\b/i, 'uuid'],
  [/\bYYYY-MM-DD(?![T ]H)|\bISO(?:[ -]8601)? date\b(?![ -]?time)/i, 'date'],
  [/\bISO[ -]?8601|\bdate-?time\b|\bRFC ?3339/i, 'date-time'],
  [/\bvalid ur[li]\b|\.url\(|format:? ur[li]|(?:[(,;]|\/\/) ?ur[li] ?(?:[,;)]|$)/i, 'uri'],
];

const NUMBER = String.raw`(-?\d{1,3}(?:,\d{3})+|-?\d{1,15}(?:\.\d{1,9})?)(?!\d|\.\d)`;
/** A bound on something other than the value itself. */
const OTHER_UNIT = String.raw`(?! ?(?:[KMG]i?B|bytes|words|digits|decimal|items|elements|entries|per\b|/))`;
const LINK = '(?:[_ ]?len(?:gth)?)?(?: value)?(?: of| is)?[ :=(]{0,3}';
const RANGE = new RegExp(
  String.raw`(?<![\w.-])(?:between ${NUMBER} and|${NUMBER} ?(?:-|–|\.\.|to)) ?${NUMBER}${OTHER_UNIT}(?!-\d)`,
  'i',
);
const LOWER = new RegExp(
  String.raw`(?:\bmin(?:imum)?${LINK}|at least |>= ?|≥ ?|\bge=)${NUMBER}${OTHER_UNIT}`,
  'i',
);
const UPPER_IN_CODE = /<= ?|≤ ?|\ble=/.source;
const UPPER_IN_WORDS = String.raw`\bmax(?:imum)?${LINK}|at most |up to |no (?:more|longer) than `;
const UPPER = new RegExp(`(?:${UPPER_IN_WORDS}|${UPPER_IN_CODE})${NUMBER}${OTHER_UNIT}`, 'i');
const CHOICES = /\b(?:one of|enum|allowed(?: values)?|either)\b[:\s([]{1,3}([^)\];]+)/i;
const PATTERN = /(?<![^\s/"'(=:])(\^\S+\$)/;
const UNION = /(?:["']?[\w-]+["']? ?\| ?)+["']?[\w-]+["']?/;

export function typeFacts(typeName: string): Facts {
  const name = typeName.trim().replace(/^(?:Optional[[<]|z\.(?:coerce\.)?)/, '');
  return TYPE_WORDS.find(([pattern]) => pattern.test(name))?.[1] ?? {};
}

/** What a description such as "string (required, max 8 chars)" states. `known` is what is known already. */
export function readConstraints(description: string, known: Facts = {}): Facts {
  const [written = '', pattern] = PATTERN.exec(description.slice(0, 500)) ?? [];
  // A pattern's ranges and bars are no bounds or choices.
  const text = description.slice(0, 500).replace(written, '');
  const stated = text
    .split(/[,;(]/)
    .map(typeFacts)
    .find((facts) => facts.type);
  const facts: Facts = { ...stated, ...known };
  if (pattern) Object.assign(facts, { type: facts.type ?? 'string', pattern });
  if (facts.type === 'number' && (stated?.type === 'integer' || /\binteger\b|\.int\(/i.test(text)))
    facts.type = 'integer';

  if (/\boptional\b|\bnot required\b/i.test(text)) facts.required = false;
  else if (/\brequired\b(?! (?:if|when|unless))/i.test(text)) facts.required = true;
  if (/(?<!not )\bunique\b/i.test(text)) facts.unique = true;

  const format = FORMAT_WORDS.find(([pattern]) => pattern.test(text))?.[1];
  if (format && (facts.type ?? 'string') === 'string') Object.assign(facts, { type: 'string', format });
  const choices = readChoices(text, facts);
  if (choices) Object.assign(facts, { type: facts.type ?? typeof choices[0], enum: choices });
  const fallback = /\bdefaults?(?: to| is)?[ :=(]{1,3}["']?([\w.-]*\w)/i.exec(text)?.[1];
  if (fallback !== undefined) facts.default = scalarOf(fallback, facts.type);
  return { ...facts, ...readBounds(text, facts) };
}

function readBounds(text: string, facts: Facts): Facts {
  const isLength = facts.type === 'string' || (!facts.type && /\bchar(?:acter)?s?\b|length/i.test(text));
  if (facts.enum || facts.type === 'array' || facts.type === 'object' || facts.type === 'boolean') return {};
  const toNumber = (digits: string | undefined): number | undefined =>
    digits ? Number(digits.replaceAll(',', '')) : undefined;
  // On a string, a bare range may describe its content rather than its length.
  const range = !isLength || /\bchar|length/i.test(text) ? RANGE.exec(text) : null;
  const exact = isLength ? /\bexactly (\d+) char/i.exec(text)?.[1] : undefined;
  const low = toNumber(exact ?? LOWER.exec(text)?.[1] ?? range?.[1] ?? range?.[2]);
  const high = toNumber(exact ?? UPPER.exec(text)?.[1] ?? range?.[3]);
  const [lowKey, highKey] = isLength ? ['minLength', 'maxLength'] : ['minimum', 'maximum'];
  return {
    ...(isLength && { type: 'string' as const }),
    ...(low !== undefined && { [lowKey]: low }),
    ...(high !== undefined && { [highKey]: high }),
  };
}

function readChoices(text: string, { type }: Facts): (string | number | boolean)[] | undefined {
  if (type === 'array' || type === 'object' || type === 'boolean') return undefined;
  const list = CHOICES.exec(text)?.[1] ?? UNION.exec(text)?.[0] ?? '';
  const words = list.split(/,? or |[,|/]/).map((word) => word.trim().replace(/^["'[]+|["'.]+$/g, ''));
  const end = words.findIndex((word) => !/^[\w.-]+$/.test(word) || /^(?:required|optional)$/i.test(word));
  const choices = end < 0 ? words : words.slice(0, end);
  const namesTypes = choices.some((word) =>
    /^(?:null|undefined|None|string|str|number|int|boolean)$/.test(word),
  );
  return choices.length > 1 && !namesTypes ? choices.map((word) => scalarOf(word, type)) : undefined;
}

/** A written value as the field's type has it. */
export function scalarOf(text: string, type: Field['type']): string | number | boolean {
  if (type === 'string') return text;
  if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text)) return Number(text);
  return text === 'true' || text === 'false' ? text === 'true' : text;
}

/** Fields of the same name become one. Where both state a fact, the later one counts. */
export function mergeFields(earlier: readonly Field[] = [], later: readonly Field[] = []): Field[] {
  const merged = new Map<string, Field>();
  for (const field of [...earlier, ...later]) merged.set(field.name, { ...merged.get(field.name), ...field });
  return [...merged.values()];
}
