import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import type { Placeholder } from '../../../english/placeholders/find.ts';
import {
  findPlaceholders,
  isInAside,
  isKeptAsTemplate,
  isPlainGap,
  linkLabels,
  mayBeAName,
} from '../../../english/placeholders/find.ts';
import type { Passage } from '../../../syntax/passage.ts';
import type { EarsModel } from '../read/model.ts';
import { type EarsRequirement, nameOf } from '../read/requirements.ts';
import { specWith, VALID_SPEC } from './examples.ts';
import { demanding } from './structure.ts';
import { scopeOf } from './syntax.ts';

function passagesOf({ part, title, objective, criteria }: EarsRequirement, prose: string): Passage[] {
  const titleAt = prose.slice(part.start, part.start + part.title.length + 20).lastIndexOf(title);
  return [
    ...(titleAt < 0 ? [] : [{ start: part.start + titleAt, text: title }]),
    ...(objective ? [objective] : []),
    ...criteria.filter((criterion) => !criterion.isInert),
  ];
}

/** A bare "TBD" in an aside is an honest remark, and may leave the demand itself whole. */
function placeholdersIn(passage: Passage, links: ReadonlySet<string>): Placeholder[] {
  return findPlaceholders(passage, links).map((found) =>
    /^\w/.test(found.text) && isInAside(passage.text.slice(0, found.start - passage.start).slice(-200))
      ? { ...found, certainty: 'doubtful' }
      : found,
  );
}

export const placeholder: Rule<EarsModel> = {
  id: 'ears/placeholder',
  level: { strict: 'error', kiro: 'warning' },
  summary: 'No template text, such as [role] or TBD, is left in a title, an objective or a criterion.',
  reason: 'An agent fills a gap with its own guess.',
  examples: {
    bad: specWith({ objective: '**Objective:** As a [role], I want a timer, so that nothing burns' }),
    good: VALID_SPEC,
  },
  *check(model) {
    if (!model.isStrict && isKeptAsTemplate(model.file.path)) return;
    const prose = model.source?.prose ?? '';
    const links = linkLabels(prose);
    for (const requirement of demanding(model)) {
      const found = passagesOf(requirement, prose).flatMap((passage) => placeholdersIn(passage, links));
      const gaps = found.filter((each) => model.isStrict || isPlainGap(each, prose));
      for (const { start, end, text, certainty } of gaps) {
        yield {
          file: model.file,
          start,
          end,
          message: `Found the placeholder ${quote(text)} in ${nameOf(requirement)}; expected its real wording.`,
          subject: `${scopeOf({ requirement })}: ${text}`,
          cause: model.isStrict ? undefined : 'template',
          fix: 'Replace it with what this requirement needs.',
          certainty: text === requirement.title && mayBeAName(text) ? 'doubtful' : certainty,
          isMinor: !model.isStrict && certainty !== undefined && /^\w/.test(text),
        };
      }
    }
  },
};
