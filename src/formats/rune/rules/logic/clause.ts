import { isWord } from '../../../../english/word-list.ts';
import { parameterNamed, type Scope } from './operand.ts';
import { flatten, spell, type Token, tokenize } from './tokens.ts';
import { every, some, type Truth } from './truth.ts';
import { type Bindings, memberOf, type Value } from './values.ts';

/** A subject and what is said of it. In "is empty or None", the part "None" borrows both from the part before. */
export interface Clause {
  subject: Token[];
  isNegated: boolean;
  predicate: Token[];
}

const VERB =
  isWord(`[<>≤≥≠], [<>!=]==?, =, is, are, does, do, not, has, have, in, contains?, includes?, starts?,
  begins?, ends?, equals?, exceeds?, between, longer, shorter, greater, less, divisible`);

export function toClause(tokens: Token[]): Clause {
  const from = /^not$/i.test(tokens[0]?.text ?? '') ? 1 : 0;
  const at = tokens.findIndex(
    (token, index) => index >= from && VERB.test(token.text) && tokens[index - 1]?.text !== '.',
  );
  const rest = at < 0 ? [] : tokens.slice(at);
  if (/^(?:is|are|does|do)$/i.test(rest[0]?.text ?? '')) rest.shift();
  const saysNot = /^not$/i.test(rest[0]?.text ?? '');
  return {
    subject: tokens.slice(from, at < 0 ? undefined : at),
    isNegated: saysNot !== (from === 1),
    predicate: rest.slice(saysNot ? 1 : 0),
  };
}

export function isEllipsis({ subject, predicate }: Clause, { parameters }: Scope): boolean {
  if (subject.length === 0) return true;
  const namesParameter = flatten(subject).some((token) => parameterNamed([token], parameters));
  return predicate.length === 0 && !namesParameter && !parameterNamed(subject, parameters);
}

/** "any item has price <= 0" and "every score in scores is zero". */
export function readQuantified(
  lead: Clause,
  scope: Scope,
): { clause: Clause; over(args: Bindings, holds: (element: Value) => Truth): Truth } | undefined {
  const [, quantifier, noun = '', list, member, owned, rest = ''] =
    /^(any|every|all) (\w+)(?: (?:in|of) (\$?\w+))?(?:\.(\w+)| has (?:an? )?(\w+)(?= [<>=!]))? (.+)$/i.exec(
      spell([...lead.subject, ...lead.predicate]).replace(/^(\w+ \w+)(?=[<>=])/, '$1 '),
    ) ?? [];
  const names = list ? [list] : [`${noun}s`, noun];
  const name = names.map((each) => parameterNamed(tokenize(each), scope.parameters)).find(Boolean);
  if (!quantifier || !name || (lead.isNegated && (list || owned))) return undefined;
  const clause = list || owned ? toClause(tokenize(rest)) : lead;
  if (clause !== lead && (clause.isNegated || clause.subject.length > 0)) return undefined;
  scope.used.add(name);
  const key = member ?? owned;
  const pick: (element: Value) => Value = (element) => (key ? memberOf(element, key) : element);
  return {
    clause,
    over(args, holds) {
      const elements = args.get(name);
      if (!Array.isArray(elements)) return undefined;
      return (/^any$/i.test(quantifier) ? some : every)(elements.map((element) => holds(pick(element))));
    },
  };
}
