import { collapseSpace } from '../../../core/words.ts';
import { isUpperCase, isWeakModal } from '../read/keywords.ts';
import type { Sentence } from '../read/sentence.ts';

// `fix` may apply a rewrite only where the sentence leaves no other reading.

/** One word, or a name in capitals such as "Oven Timer". Neither has room for a verb. */
const NAME = /^(?:[\p{L}\d_./-]+|\p{Lu}[\p{L}\d_-]*(?: [\p{Lu}\d][\p{L}\d_-]*)+)$/u;
/** "payment service" or "owner of the tray": too short to hold both the end of a condition and a subject. */
const SHORT_PHRASE = /^[\p{L}\d_-]+ (?:of (?:the )?)?[\p{L}\d_-]+$/u;

/** The words between the main clause's article, or else its THEN, and the modal. */
export function subjectOf({ stated, article, then, modal }: Sentence): string {
  const start = (article ?? then)?.end;
  return modal && start !== undefined ? collapseSpace(stated.slice(start, modal.start)) : '';
}

/**
 * Whether the author marked where the main clause starts. Without a comma or keyword, "the Oven" may end the
 * subject, as in "IF hot the fan inside the Oven SHALL run".
 */
function isClauseMarked(sentence: Sentence): boolean {
  const { stated, opening, then, article, isArticleSure } = sentence;
  if (article && !isArticleSure) return false;
  if (article && article === opening) return true;
  const start = then ?? article;
  if (!start) return false;
  const condition = stated.slice(opening?.end ?? 0, start.start).trim();
  if (condition === '' || /\b(?:and|or)$/i.test(condition)) return false;
  if (isUpperCase(start) || (article && isUpperCase(article))) return true;
  // A comma or "then" may also stand within the condition, but then a long stretch follows it.
  const subject = subjectOf(sentence);
  return (
    (then !== undefined || condition.endsWith(',')) && (NAME.test(subject) || SHORT_PHRASE.test(subject))
  );
}

/** Whether "should", "must" or "will" is the main clause's own verb, so that SHALL can take its place. */
export function canReplaceModal(sentence: Sentence): boolean {
  const { keywords, modal } = sentence;
  if (!modal || !isWeakModal(modal)) return false;
  const hasLaterClause = keywords.some(
    ({ start, written }) => start > modal.start && /^THEN?$/.test(written),
  );
  return !hasLaterClause && isClauseMarked(sentence) && NAME.test(subjectOf(sentence));
}

/** Whether THE and THEN can be put in. They declare which words are the condition, and which the system. */
export function canMarkClause(sentence: Sentence): boolean {
  return sentence.modal && isWeakModal(sentence.modal) ? canReplaceModal(sentence) : isClauseMarked(sentence);
}
