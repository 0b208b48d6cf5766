import type { Rule } from '../../../core/rule.ts';
import { wordingRules } from '../../../english/wording-rules.ts';
import type { EarsModel } from '../read/model.ts';
import type { Statement } from '../read/statements.ts';
import { withCriteria } from './examples.ts';
import { scopeOf } from './syntax.ts';

/** A criterion may be repeated for each endpoint or page, and a fragment means something else in each place. */
function groupOf(
  { requirement, criterion, sentence }: Omit<Statement, 'faults'>,
  isStrict: boolean,
): string | undefined {
  if (!sentence.opening || criterion.isLeadIn || criterion.details.length > 0) return undefined;
  return isStrict && sentence.opening.word === 'the' ? '' : String(requirement.part.start);
}

export const earsWordingRules: Rule<EarsModel>[] = Object.values(
  wordingRules<EarsModel>({
    format: 'ears',
    styleLevel: { strict: 'warning', kiro: 'off' },
    statements: ({ file, statements, isEars, isStrict }) =>
      (isEars ? statements : []).map(({ requirement, criterion, sentence }) => ({
        file,
        start: criterion.start,
        text: criterion.text,
        // Each sub-bullet that completes a sentence may have a SHALL of its own.
        stated: criterion.runsIntoDetails ? sentence.stated.slice(0, sentence.modal?.end) : sentence.stated,
        owner: scopeOf({ requirement }),
        group: groupOf({ requirement, criterion, sentence }, isStrict),
      })),
    example: (...responses) => withCriteria(...responses.map((response) => `THE Oven SHALL ${response}`)),
  }),
);
