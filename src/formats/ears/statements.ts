import { clip, collapseSpace } from '../../core/words.ts';
import type { EarsCriterion } from './criteria.ts';
import { type Fault, kiroFaults, strictFaults } from './diagnosis.ts';
import { shapeOf } from './patterns.ts';
import type { EarsRequirement } from './requirements.ts';
import { readSentence, type Sentence } from './sentence.ts';

/** A criterion that demands something, with what is wrong with it. */
export interface Statement {
  requirement: EarsRequirement;
  criterion: EarsCriterion;
  sentence: Sentence;
  faults: Fault[];
}

const LONGEST_FIX = 2000;

export function statementsOf(requirements: readonly EarsRequirement[], isStrict: boolean): Statement[] {
  return requirements.flatMap((requirement) =>
    requirement.criteria
      .filter((criterion) => !criterion.isInert)
      .map((criterion) => {
        const sentence = readSentence(criterion.text);
        const faults = isStrict ? strictFaults(sentence) : kiroFaults(sentence, criterion);
        return { requirement, criterion, sentence, faults };
      }),
  );
}

export function mostHaveShall(statements: readonly Statement[]): boolean {
  const counted = statements.filter(({ criterion }) => !criterion.isLeadIn);
  return counted.filter(({ sentence }) => sentence.modal?.word === 'shall').length * 2 > counted.length;
}

/** The criterion with every fault mended, or the shape to follow where only its author can mend it. */
export function rewritten({ criterion, sentence, faults }: Statement): string {
  if (faults.some((fault) => fault.rewrites.length === 0)) return withGaps(criterion.text, sentence);
  const rewrites = faults
    .flatMap((fault) => fault.rewrites)
    .sort((a, b) => b.start - a.start || b.end - a.end);
  const text = rewrites.reduce(
    (whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end),
    criterion.text,
  );
  return clip(collapseSpace(text), LONGEST_FIX);
}

/** Keeps the author's own condition where it can be told from the rest. */
function withGaps(text: string, { opening, then, article, isArticleSure, modal }: Sentence): string {
  const shape = shapeOf(opening?.word);
  const conditionEnd = (then ?? (isArticleSure ? article : undefined))?.start ?? 0;
  const own = (start: number, end?: number): string =>
    clip(collapseSpace(text.slice(start, end).replaceAll('**', '')), LONGEST_FIX).replace(/^[,.:]$/, '');
  const condition = opening ? own(opening.end, conditionEnd) : '';
  const response = modal ? own(modal.end) : '';
  const negation = /(?:not|n['’]t)$/i.test(modal?.written ?? '') ? 'NOT ' : '';
  return shape
    .replace('<response>', (gap) => (response ? negation + response : gap))
    .replace(/<(?:event|state|option|condition)>/, (gap) => condition || gap);
}
