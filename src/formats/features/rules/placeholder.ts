import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import {
  findPlaceholders,
  isKeptAsTemplate,
  mayBeAName,
  type Placeholder,
} from '../../../english/placeholders/find.ts';
import { DATE_MASK, MARKER } from '../../../english/placeholders/words.ts';
import { member } from '../../../syntax/json.ts';
import { FIELD_NAMES } from '../read/list.ts';
import { type FeaturesModel, placeIn } from '../read/model.ts';
import { listOf, VALID_LIST } from './examples.ts';

/** In brackets, beside other words, and no marker such as [TBD]. */
function isSlotInSentence({ text }: Placeholder, sentence: string): boolean {
  return text !== sentence && /^[[{<]/.test(text) && !MARKER.test(text.replace(/^\W+|\W+$/g, ''));
}

/** Within a sentence, square brackets are most often a tag, a section's name or what the application fills in. */
function isMeantAsWritten(found: Placeholder, sentence: string): boolean {
  const followsLabel = sentence.slice(0, found.start).endsWith(': ');
  return found.text.startsWith('[') && !followsLabel && isSlotInSentence(found, sentence);
}

const BRACKETED_DATE = new RegExp(`^\\W+${DATE_MASK}`, 'i');

/** In "[YYYY-MM-DD] ERROR: message" the date's pattern is part of a format, and awaits no date. */
function isPartOfFormat({ text, end }: Placeholder, sentence: string): boolean {
  return BRACKETED_DATE.test(text) && /^ *[^\s.,;]/.test(sentence.slice(end));
}

export const placeholder: Rule<FeaturesModel> = {
  id: 'features/placeholder',
  level: 'error',
  summary: 'Specificity: no template text is left in a name, description or step.',
  reason: 'An agent fills a gap with its own guess, and then passes its own guess.',
  examples: { bad: listOf({ steps: ['[Describe the result to observe]'] }), good: VALID_LIST },
  *check(list) {
    if (isKeptAsTemplate(list.file.path)) return;
    for (const feature of list.features) {
      const labels = FIELD_NAMES.label.flatMap((key) => member(feature.node, key) ?? []);
      for (const node of [...labels, ...(feature.steps?.entries.map((step) => step.node) ?? [])]) {
        if (node.type !== 'string') continue;
        const text = node.value.trim();
        for (const found of findPlaceholders({ start: 0, text })) {
          if (isPartOfFormat(found, text) || (!list.needsTests && isMeantAsWritten(found, text))) continue;
          // A feature was built from this sentence, so what it has in brackets is most often the product's own variable.
          const isMinor = feature.passes && isSlotInSentence(found, text);
          yield {
            ...placeIn(list, feature, node),
            message: `Found the placeholder ${quote(found.text)} in ${quote(feature.name)}; expected its real wording.`,
            subject: `${feature.name} ${found.text}`,
            fix: 'Replace it with what this feature needs.',
            isMinor,
            warnsIfNew: isMinor,
            // Within a step, "Shows Welcome, [name]" describes what the application fills in.
            certainty:
              list.needsTests && found.text === text && !(labels.includes(node) && mayBeAName(text))
                ? found.certainty
                : 'doubtful',
          };
        }
      }
    }
  },
};
