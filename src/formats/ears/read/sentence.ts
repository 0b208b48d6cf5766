import { statedWords } from '../../../syntax/markdown/inline.ts';
import { isUpperCase, isWeakModal, type Keyword, keywordsOf } from './keywords.ts';

/** A criterion's grammar, as far as its keywords show it. Offsets count from the criterion's start. */
export interface Sentence {
  stated: string;
  keywords: Keyword[];
  /** WHEN, WHILE, WHERE, IF or THE, in any case. */
  opening?: Keyword;
  /** The main clause's verb: SHALL, else a word that stands in its place. */
  modal?: Keyword;
  then?: Keyword;
  /** The "the" in front of the main clause's subject. */
  article?: Keyword;
  /** Whether the article starts the main clause by every sign. `fix` needs more: see `rules/safety.ts`. */
  isArticleSure: boolean;
}

export function readSentence(text: string): Sentence {
  const stated = statedWords(text);
  const keywords = keywordsOf(stated);
  const [first] = keywords;
  const opens =
    first && /^(?:when|while|where|if|the)$/.test(first.word) && stated.slice(0, first.start).trim() === '';
  const opening = opens ? first : undefined;
  const modal = mainModal(stated, keywords, opening);
  const before = keywords.filter(
    (keyword) => keyword !== opening && keyword.start < (modal?.start ?? Infinity),
  );
  if (opening?.word === 'the')
    return { stated, keywords, opening, modal, article: opening, isArticleSure: true };

  const thens = before.filter(({ word }) => word === 'then');
  const then = thens.findLast(isUpperCase) ?? thens.findLast((each) => followedByArticle(stated, each));
  const articles = before.filter(({ word, start }) => word === 'the' && start > (then?.start ?? 0));
  const sure = then
    ? articles.slice(0, 1).find(({ start }) => /^[\s,]*$/.test(stated.slice(then.end, start)))
    : (articles.findLast(isUpperCase) ?? (modal && articleOfClause(stated, articles, modal)));
  const article = sure ?? (then || !modal ? undefined : articles.at(-1));
  return { stated, keywords, opening, modal, then, article, isArticleSure: sure !== undefined };
}

function mainModal(stated: string, keywords: readonly Keyword[], opening?: Keyword): Keyword | undefined {
  const shalls = keywords.filter(({ word }) => word === 'shall');
  if (shalls.length > 0) return shalls.find(isUpperCase) ?? shalls[0];
  // The "will" of "WHEN a token will expire" belongs to the condition.
  const hasCondition = opening !== undefined && opening.word !== 'the';
  const mainClause = hasCondition ? stated.search(/\bTHEN?\b/) : 0;
  const from = mainClause >= 0 ? mainClause : stated.search(/,\s{0,9}(?:then|the)\b|\bthen\b/i);
  const rest = keywords.filter(({ start }) => start >= from);
  return (
    rest.find((keyword) => keyword.written.startsWith('MAY')) ??
    rest.find(isWeakModal) ??
    rest.find(({ word }) => word === 'may')
  );
}

function followedByArticle(stated: string, { end }: Keyword): boolean {
  return /^[\s,]+the\b/i.test(stated.slice(end, end + 40));
}

/** The article after the last comma, or the one of a closing "the system" or "the Oven". */
function articleOfClause(stated: string, articles: readonly Keyword[], modal: Keyword): Keyword | undefined {
  const comma = stated.lastIndexOf(',', modal.start);
  const next = comma < 0 ? undefined : articles.find(({ start }) => start > comma);
  if (next && stated.slice(comma + 1, next.start).trim() === '') return next;
  const last = articles.at(-1);
  if (
    !last ||
    /\b(?:of|in|on|to|for|from|by|with|and|or)\s+$/i.test(
      stated.slice(Math.max(0, last.start - 20), last.start),
    )
  )
    return undefined;
  return /^(?:system|[A-Z][\w-]*(?:\s+[A-Z][\w-]*)*)$/.test(stated.slice(last.end, modal.start).trim())
    ? last
    : undefined;
}
