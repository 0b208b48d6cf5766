import { isEnglish } from '../../../english/language.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import { isCriteriaLabel, type Part } from './outline.ts';
import { OBJECTIVE_LABEL } from './vocabulary.ts';

export interface Objective extends Passage {
  /** As written, such as "User Story". */
  label?: Passage;
}

const PLAIN_LABEL = /^[*_]{0,2}([^:：*_\n]{2,30})[*_]{0,2}[:：][*_]{0,2}\s*/;
const STORY_START = /^[*_]*as (?:an?|the)(?![a-z])/i;
const STORY_REST = /^[*_]*(?:(?:I|we) (?:want|need)|so that)/i;

export function objectiveOf(parts: readonly Part[], prose: string): Objective | undefined {
  const from = (start: number, entries: readonly Passage[]): Passage => {
    const after = entries.findIndex((entry, index) => index > 0 && !STORY_REST.test(entry.text));
    const last = entries.at(after < 0 ? -1 : after - 1);
    return { start, text: last ? prose.slice(start, endOf(last)) : '' };
  };
  for (const part of parts.filter((each) => !isCriteriaLabel(each))) {
    const { title, entries } = part;
    const [first] = entries;
    const isForeignLabel =
      part !== parts[0] && first?.isListed === false && !first.text.startsWith('|') && !isEnglish(first.text);
    if (OBJECTIVE_LABEL.test(title) || isForeignLabel) {
      const marks = prose.slice(part.start, part.start + 12).search(/[^#*_ ]/);
      const label = { start: part.start + Math.max(0, marks), text: title };
      return { ...from(first?.start ?? part.start, entries), label };
    }
    for (const [index, { start, text }] of entries.entries()) {
      const [written = '', name = ''] = PLAIN_LABEL.exec(text) ?? [];
      if (OBJECTIVE_LABEL.test(name)) {
        const label = { start: start + written.indexOf(name), text: name };
        return { ...from(start + written.length, entries.slice(index)), label };
      }
      if (STORY_START.test(text)) return from(start, entries.slice(index));
    }
  }
  return undefined;
}

/** Which of role, feature and benefit an English objective leaves out. */
export function missingStoryParts(objective: Passage): string[] {
  const text = plainText(objective.text);
  const wish = /\b(?:I|we)(?: \w+)? ?(?:want|need|(?:would|['’]d) like)\b/i.exec(text);
  const benefit = /\b(?:so that|so (?=I |we |they )|in order to)/i.exec(text);
  const says = (from: number, to?: number): boolean => /[^\s,.;:-]/.test(text.slice(from, to));
  const role = /^as(?: an?| the)?\b/i.exec(text);
  const featureEnd = wish && benefit && benefit.index > wish.index ? benefit.index : undefined;
  return Object.entries({
    role: role && says(role[0].length, wish?.index),
    feature: wish && says(wish.index + wish[0].length, featureEnd),
    benefit: benefit && says(benefit.index + benefit[0].length),
  }).flatMap(([name, isThere]) => (isThere ? [] : [name]));
}
