import { LIMITS } from '../../../../core/limits.ts';
import { quote } from '../../../../core/words.ts';
import { flatten, tokenize } from '../../rules/logic/tokens.ts';
import type { WrittenSpec } from '../written.ts';
import type { Callable, Signature } from './callable.ts';
import { completions } from './completions.ts';
import { readDeclarations } from './declarations.ts';
import { guessLanguages, LANGUAGES, languageNamed } from './languages.ts';
import { readNeutral } from './neutral.ts';

/** Kotlin, Swift, Scala, Haskell, Zig and Elixir. */
const OTHER_LANGUAGE = /\bfun\s|\bfunc\s.*(?:: |->)|\bdef\s.*(?:\): \w|\bdo$)|^\w+ :: |\bfn\s.*\) [!?\w[]/;

const PROSE = /\b(?:returns|takes|gives) an? |\bthe \w/;

export async function readSignature(
  written: string,
  spec: Pick<WrittenSpec, 'language' | 'projectLanguage'>,
): Promise<Signature> {
  if (written.length > LIMITS.runeSignatureCharacters) {
    return {
      status: 'not-checked',
      reason: `it is longer than ${LIMITS.runeSignatureCharacters} characters`,
    };
  }
  const text = written.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const named = spec.language ?? spec.projectLanguage;
  const stated = named === undefined ? undefined : languageNamed(named);
  if (spec.language !== undefined && !stated)
    return { status: 'not-checked', reason: `there is no grammar for ${quote(spec.language)}` };

  const guesses = spec.language === undefined || stated === 'any' ? guessLanguages(text) : [];
  const candidates = [...new Set([...(stated ? [stated] : []), ...guesses])];
  let reason: string | undefined;
  for (const language of candidates) {
    const result = await parseAs(text, language);
    if (Array.isArray(result))
      return { status: 'valid', language: stated === 'any' ? stated : language, callables: result };
    reason ??= result;
  }
  const language = stated ?? candidates[0];
  if (spec.language === undefined && (OTHER_LANGUAGE.test(text) || (named && !stated))) {
    return { status: 'not-checked', reason: 'it is in none of the languages that have a grammar' };
  }
  // With no language stated, only what no language could accept is proven wrong.
  const looksLikeCode =
    !PROSE.test(text) &&
    /\w[ \t]+[\w.]+\(/.test(text) &&
    !flatten(tokenize(text)).some((token) => token.isStray);
  const status = !stated && looksLikeCode && !reason ? 'doubtful' : 'invalid';
  return {
    status,
    language: stated ?? (looksLikeCode ? language : undefined),
    reason: reason ?? 'it does not parse as one',
  };
}

async function parseAs(text: string, language: string): Promise<Callable[] | string | undefined> {
  const grammar = LANGUAGES[language]?.grammar;
  if (!grammar) return readNeutral(text);
  const parse = await (await import('../../../../syntax/grammar.ts')).loadGrammar(grammar);
  let reason: string | undefined;
  for (const source of completions(text, grammar)) {
    const result = parse(source, (root) => readDeclarations(root, grammar));
    if (Array.isArray(result)) return result;
    reason ??= result;
  }
  return reason;
}
