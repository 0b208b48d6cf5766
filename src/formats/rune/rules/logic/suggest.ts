import { clip } from '../../../../core/words.ts';
import type { RuneSpec } from '../../read/model.ts';
import { LANGUAGES } from '../../read/signature/languages.ts';
import type { BehaviorRule } from './behavior.ts';
import type { Condition } from './condition.ts';
import { type Outcome, UNKNOWN_OUTCOME } from './outcome.ts';
import { flatten, spell, splitList, tokenize } from './tokens.ts';
import { follow, type Trace } from './trace.ts';
import { type Bindings, isKnown, Named, readValue, type Value } from './values.ts';

type Choice = [parameter: string, text: string, value: Value];

const MAX_ATTEMPTS = 400;

/** A test line that triggers the rule, made by changing as little as possible in an existing test. */
export function testFor(spec: RuneSpec, rule: BehaviorRule): string {
  const reaches = (values: Bindings): boolean =>
    rule.condition?.holds(values) !== false &&
    follow(spec, values, UNKNOWN_OUTCOME).matches.some((match) => match.rule === rule && match.isCertain);
  const conditions = rule.condition ? [rule.condition] : [];
  const others = spec.rules.slice(0, 20).flatMap((each) => each.condition ?? []);
  const call = findCall(spec, conditions, reaches) ?? findCall(spec, [...conditions, ...others], reaches);
  return `${call?.text ?? sketch(spec, rule.trigger || 'no other rule applies')} ${expectation(spec, rule.outcome)}`;
}

/** A test line that meets a condition, with the result that BEHAVIOR gives if `outcome` states none. */
export function testWhere(
  spec: RuneSpec,
  situation: string,
  condition: Condition | undefined,
  outcome: Outcome,
): string {
  const call = condition && findCall(spec, [condition], (values) => condition.holds(values) === true);
  const isStated =
    outcome.kind === 'error' ? outcome.type : outcome.kind === 'value' && isKnown(outcome.value);
  const given = call && !isStated ? follow(spec, call.values, UNKNOWN_OUTCOME).end?.rule.outcome : undefined;
  return `${call?.text ?? sketch(spec, situation)} ${expectation(spec, given ?? outcome)}`;
}

function sketch({ name, traces }: RuneSpec, situation: string): string {
  return `${traces[0]?.call.lead.endsWith('await ') ? 'await ' : ''}${name}(<input where ${clip(situation, 80)}>)`;
}

function expectation({ language, tests }: RuneSpec, outcome: Outcome): string {
  if (outcome.kind !== 'error') {
    const isLiteral =
      outcome.kind === 'value' &&
      [outcome.value]
        .flat()
        .every((part) => isKnown(part) || (part instanceof Named && /^[A-Z]/.test(part.name)));
    return `== ${isLiteral ? clip(outcome.written ?? '', 200) : '<expected>'}`;
  }
  const verb = tests.map(({ text }) => /\) (raises|throws) /.exec(text)?.[1]).find(Boolean);
  if (!verb && language === 'go') return `returns ${outcome.type ?? 'error'}`;
  if (!verb && language === 'rust') return outcome.type ? `== Err(${outcome.type})` : 'returns Err';
  return `${verb ?? 'raises'} ${outcome.type ?? 'Error'}`;
}

function findCall(
  spec: RuneSpec,
  conditions: Condition[],
  accepts: (values: Bindings) => boolean,
): { text: string; values: Bindings } | undefined {
  const names = [...new Set(conditions.flatMap((condition) => condition.parameters))].slice(0, 4);
  const constants = [...new Set(conditions.flatMap((condition) => condition.constants))].slice(0, 12);
  const usable = spec.traces.filter(({ binding }) => names.every((name) => binding?.values.has(name)));
  const standalone = usable.filter(({ test }) => !test.text.includes('\n'));
  const base = standalone.find((trace) => trace.call.expected.kind === 'value') ?? standalone[0] ?? usable[0];
  if (!base?.binding || names.length === 0) return undefined;
  const options = names.map((name) => choicesFor(spec, base, name, constants));
  // Breadth first, so that one changed argument is tried before two.
  const queue: [from: number, choices: Choice[]][] = [[0, []]];
  for (const [from, choices] of queue) {
    const values = new Map([
      ...base.binding.values,
      ...choices.map(([name, , value]) => [name, value] as const),
    ]);
    if (accepts(values)) return { text: spellCall(spec, base, choices), values };
    for (let index = from; index < options.length && queue.length < MAX_ATTEMPTS; index++) {
      for (const choice of options[index] ?? []) queue.push([index + 1, [...choices, choice]]);
    }
  }
  return undefined;
}

function choicesFor(
  { language = 'any', traces }: RuneSpec,
  { binding }: Trace,
  name: string,
  constants: Value[],
): Choice[] {
  const spelling = LANGUAGES[language];
  const [current, written = ''] = [binding?.values.get(name), binding?.given.get(name)?.text];
  const mark = written.startsWith("'") || (language === 'python' && !written.startsWith('"')) ? "'" : '"';
  const quoted = (text: string): string =>
    text.includes(mark) ? JSON.stringify(text) : mark + JSON.stringify(text).slice(1, -1) + mark;
  const numbers = constants.flatMap((each) =>
    typeof each === 'number' ? [each, each - 1, each + 1].map((near) => Number(near.toPrecision(15))) : [],
  );
  const tokens = written.length <= 200 ? flatten(tokenize(written)) : [];
  const list = tokens.findLast((token) => token.kind === 'group' && token.end === written.length);
  const texts: string[] = constants.flatMap((each) => (each instanceof Named ? each.name : []));
  if (typeof current === 'boolean')
    texts.push(...(language === 'python' ? ['True', 'False'] : ['true', 'false']));
  if (typeof current === 'number' || current === null)
    texts.push(
      ...[...numbers, 0, 1].map((number) =>
        /\.\d/.test(written) && Number.isInteger(number) ? `${number}.0` : `${number}`,
      ),
    );
  if (typeof current === 'string' || current === null) {
    texts.push(...['', ...constants.filter((each) => typeof each === 'string'), ' ', 'other'].map(quoted));
    texts.push(
      ...numbers
        .filter((length) => length > 0)
        .map((length) =>
          length <= 12
            ? quoted('x'.repeat(Math.floor(length)))
            : (spelling?.repeat ?? '').replace('N', `${length}`),
        ),
    );
  }
  if (list) {
    const element = spell(splitList(list.items)[0] ?? []);
    const lengths = [
      0,
      ...numbers.filter((length) => Number.isInteger(length) && length > 0 && length <= 12),
    ];
    texts.push(
      ...lengths.map(
        (length) =>
          written.slice(0, list.start + 1) + Array(length).fill(element).join(', ') + written.slice(-1),
      ),
    );
    const inner = tokens.filter((token) => token.kind === 'number').slice(0, 4);
    texts.push(
      ...inner.flatMap(({ start, end }) =>
        numbers.map((number) => written.slice(0, start) + number + written.slice(end)),
      ),
    );
  }
  texts.push(
    ...traces.slice(0, 20).flatMap((trace) => trace.binding?.given.get(name)?.text ?? []),
    spelling?.null ?? 'null',
  );
  return [...new Set(texts)].slice(0, 40).map((text) => [name, text, readValue(tokenize(text))]);
}

function spellCall({ language = '' }: RuneSpec, { test, call, binding }: Trace, choices: Choice[]): string {
  const changed = new Map(choices.map(([name, text]) => [name, text]));
  const parameters = binding?.callable.parameters ?? [];
  const last = parameters.findLastIndex(({ name }) => changed.has(name) || binding?.given.has(name));
  const separator = ({ python: '=', any: '=', csharp: ': ', php: ': ' } as Record<string, string>)[language];
  let hasSkipped = false;
  const args = parameters.slice(0, last + 1).flatMap(({ name, kind, fallback }) => {
    const given = binding?.given.get(name);
    const text = changed.get(name) ?? given?.text;
    if (text === undefined && (separator || kind === 'keyword')) hasSkipped = true;
    else if (kind === 'keyword' || (separator && (hasSkipped || given?.keyword))) {
      hasSkipped = true;
      return `${name}${separator ?? ': '}${text}`;
    } else return text ?? fallback ?? 'undefined';
    return [];
  });
  const lead = /(?:await |new )?(?:[\w$]+(?:\.|::|->))*$/.exec(call.lead)?.[0];
  return clip(`${lead}${test.undeclaredCall ? binding?.callable.name : call.name}(${args.join(', ')})`, 600);
}
