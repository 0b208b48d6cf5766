import { wordingRules } from '../../../english/wording-rules.ts';
import { statedWords } from '../../../syntax/markdown/inline.ts';
import type { Entry } from '../read/list.ts';
import type { FeaturesModel } from '../read/model.ts';
import { listOf } from './examples.ts';
import { findVagueness } from './vagueness.ts';

const CHECKS = /\b(?:verify|check|confirm|ensure|test|assert|expect|should|must|shall)\b/i;

/** Steps that only set the scene may be as loose as they like. */
function checksAmong(steps: readonly Entry[]): readonly Entry[] {
  const checks = steps.filter(({ text }) => CHECKS.test(text));
  return checks.length > 0 ? checks : steps;
}

// Vague steps have rules of their own, and a procedure may well repeat a step.
export const { escapeClause, openList } = wordingRules<FeaturesModel>({
  format: 'features',
  styleLevel: { full: 'warning', 'no-tests': 'off' },
  statements: ({ file, features }) =>
    features.flatMap(({ name, steps }) =>
      checksAmong(steps?.entries ?? [])
        .filter(({ node, text }) => node.type === 'string' && !findVagueness(text))
        .map(({ node }) => {
          const start = node.offset + 1;
          const text = file.text.slice(start, node.offset + node.length - 1);
          return { file, start, text, stated: statedWords(text), owner: name };
        }),
    ),
  example: (...responses) =>
    listOf({ steps: responses.map((response) => `At 0:00, see the oven ${response}`) }),
});
