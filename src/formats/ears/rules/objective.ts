import type { Problem, Rule } from '../../../core/rule.ts';
import { clip, quote } from '../../../core/words.ts';
import { isEnglish } from '../../../english/language.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf } from '../../../syntax/passage.ts';
import type { EarsModel } from '../read/model.ts';
import { missingStoryParts } from '../read/objective.ts';
import { type EarsRequirement, nameOf } from '../read/requirements.ts';
import { specWith, VALID_SPEC } from './examples.ts';
import { demanding } from './structure.ts';
import { scopeOf } from './syntax.ts';

const STORY = 'As a <role>, I want <feature>, so that <benefit>';

export const objective: Rule<EarsModel> = {
  id: 'ears/objective',
  level: { strict: 'error', kiro: 'off' },
  summary:
    'A requirement has an Objective that names a role, a feature and a benefit. The kiro profile also accepts a User Story.',
  reason: 'The role and the benefit settle the cases that the criteria leave open.',
  examples: { bad: specWith({ objective: '**Objective:** As a cook, I want a timer' }), good: VALID_SPEC },
  *check(model) {
    const { file, isEars } = model;
    const requirements = isEars ? demanding(model) : [];
    const isInEnglish = isEnglish(requirements.map((each) => each.objective?.text ?? '').join(' '));
    for (const each of requirements) yield* problemsOf(each, model, isInEnglish);
    const first = requirements.find((each) => each.objective)?.objective;
    if (isInEnglish || !first) return;
    const message = 'Role, feature and benefit are not checked, because the objectives are not in English.';
    yield { file, start: first.start, message, subject: 'language', certainty: 'not-checked' };
  },
};

function* problemsOf(
  requirement: EarsRequirement,
  { file, isStrict }: EarsModel,
  isInEnglish: boolean,
): Iterable<Problem> {
  const { objective, part } = requirement;
  const subject = scopeOf({ requirement });
  const fix = `**${isStrict ? 'Objective' : 'User Story'}:** ${STORY}`;

  if (!objective) {
    yield {
      file,
      start: part.start,
      message: `Found no objective in ${nameOf(requirement)}.`,
      subject,
      fix,
    };
    return;
  }
  const { label, start, text } = objective;
  if (isStrict && label?.text.toLowerCase() !== 'objective') {
    const place = label ? { start: label.start, end: endOf(label) } : { start, end: start };
    yield {
      file,
      ...(label ? place : { start }),
      message: `Found ${label ? quote(label.text) : 'a story without a label'} where the strict profile needs "Objective".`,
      subject: `${subject}: label`,
      fix: `**Objective:** ${clip(plainText(text), 400)}`,
      rewrites: [{ ...place, text: label ? 'Objective' : '**Objective:** ', safe: false }],
    };
  }
  const missing = isInEnglish && isEnglish(text) ? missingStoryParts(objective) : [];

  if (missing.length === 0) return;
  const message = `Found no ${missing.join(' and no ')} in the objective of ${nameOf(requirement)}; expected "${STORY}".`;
  yield {
    file,
    start,
    message,
    subject: `${subject}: ${missing.join(', ')}`,
    fix,
  };
}
