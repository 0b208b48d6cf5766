import { statedWords } from '../../../syntax/markdown/inline.ts';
import { textOf } from './blocks.ts';
import type { Undo } from './edit.ts';
import type { Goal } from './goal.ts';
import { EVEN, wordsOf } from './wording.ts';

interface Modal {
  start: number;
  written: string;
  /** The word that it governs. */
  verb: string;
  /** The words of its sentence or step. */
  clause: Set<string>;
  binds: boolean;
}

const MODAL = /\b(shall|must|should|may)\b(?=(?:n['’]t|\s+(not|only)\b)?\s*([\p{L}\d]*))/giu;

const END_OF_CLAUSE = /(?<=\n)(?=\s*[-*+] )|(?<=[.;。]\s)/;

function modalsOf({ file, own }: Goal): Modal[] {
  let next = own.start;
  return statedWords(textOf(file, own))
    .split(END_OF_CLAUSE)
    .flatMap((text) => {
      const start = next;
      next += text.length;
      const clause = wordsOf(file.text.slice(start, next));
      return [...text.matchAll(MODAL)].map(({ 0: written, 2: limit, 3: verb = '', index }) => {
        // "May not" and "may only" forbid as much as "must not".
        const binds = /shall|must/i.test(written) || (/may/i.test(written) && limit !== undefined);
        return { start: start + index, written, verb: verb.toLowerCase(), clause, binds };
      });
    });
}

/** The SHALL or MUST of an old goal that is SHOULD or MAY in the new one. */
export function softenedModals(old: Goal, goal: Goal): { from: string; to: string; undo: Undo } | undefined {
  if (textOf(old.file, old.own) === textOf(goal.file, goal.own)) return undefined;
  const [olds, news] = [modalsOf(old), modalsOf(goal)];
  const countBinding = (modals: Modal[]): number => modals.filter((modal) => modal.binds).length;
  if (countBinding(news) >= countBinding(olds)) return undefined;
  const pairs = news.flatMap((modal, index) => {
    const isInPlace = olds.length === news.length && (old.key === goal.key || olds.length === 1);
    const sameVerb = olds.filter(
      ({ verb, clause }) => verb === modal.verb && EVEN.likeness(clause, modal.clause) >= 0.5,
    );
    const was = isInPlace ? olds[index] : sameVerb.every(({ binds }) => binds) ? sameVerb[0] : undefined;
    return was?.binds && !modal.binds ? [{ was, modal }] : [];
  });
  const undo = pairs.map(({ was, modal: { start, written } }) => ({
    start,
    end: start + written.length,
    text: was.written,
  }));
  return pairs[0] && { from: pairs[0].was.written, to: pairs[0].modal.written, undo };
}
