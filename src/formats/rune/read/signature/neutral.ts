import {
  flatten,
  isGroup,
  spell,
  splitAt,
  splitList,
  type Token,
  tokenize,
} from '../../rules/logic/tokens.ts';
import type { Callable, Parameter } from './callable.ts';

/** Reads RUNE's own form, `function name(a: type, b: type = default) -> type`, one declaration a line. */
export function readNeutral(signature: string): Callable[] | undefined {
  const tokens = tokenize(signature.replace(/\n(?=[ \t]*->)/g, ' '));
  if (flatten(tokens).some((token) => token.isStray)) return undefined;
  const lines = splitAt(tokens, (token) => token.kind === 'newline').filter(
    ([first]) => first && !/^(?:#|\/\/)$/.test(first.text),
  );
  const callables = lines.map(readDeclaration);
  return callables.length > 0 && callables.every((each) => each !== undefined) ? callables : undefined;
}

function readDeclaration(tokens: Token[]): Callable | undefined {
  const at = tokens.findIndex((token) => isGroup(token, '('));
  const [, keyword, name] =
    /^(?:async )?(function )?([\p{L}_][\p{L}\d_]*)(?:<[\w, ]+>)?$/u.exec(spell(tokens.slice(0, at))) ?? [];
  const [arrow, ...result] = tokens.slice(at + 1);
  if (at < 0 || !name || (arrow && !(/^(?:->|→|:)$/.test(arrow.text) && isType(result)))) return undefined;
  const written = splitList(tokens[at]?.items ?? []);
  const parameters = written.map(readParameter);
  const isTyped = arrow !== undefined && written.every((each) => each.some((token) => token.text === ':'));
  if (!parameters.every((each) => each !== undefined) || !(keyword || isTyped)) return undefined;
  return { name, parameters, hasReceiver: false };
}

function readParameter(tokens: Token[]): Parameter | undefined {
  const [declared = [], fallback] = splitAt(tokens, (token) => token.text === '=');
  const [head = [], ...type] = splitAt(declared, (token) => token.text === ':');
  const [, spread, name, mark] = /^(\.\.\.|\*{1,2})?([\p{L}_][\p{L}\d_]*)(\?)?$/u.exec(spell(head)) ?? [];
  if (!name || !type.every(isType) || fallback?.length === 0) return undefined;
  const kind = spread === '**' ? 'keywords' : spread ? 'rest' : 'positional';
  return {
    name,
    kind,
    isOptional: Boolean(spread ?? mark ?? fallback),
    fallback: fallback && spell(fallback),
  };
}

/** Two words in a row are prose, except around "of" and "or". */
function isType(tokens: readonly Token[]): boolean {
  const isName = (token?: Token): boolean => token?.kind === 'word' && !/^(?:of|or)$/.test(token.text);
  return tokens.length > 0 && !tokens.some((token, index) => isName(token) && isName(tokens[index + 1]));
}
