import { repeats } from '../../../core/collections.ts';
import { isEnglish } from '../../../english/language.ts';
import type { MarkdownDocument, Section } from '../../../syntax/markdown/document.ts';
import { entriesOf, openedBy } from '../../../syntax/markdown/entries.ts';
import { plainText } from '../../../syntax/markdown/inline.ts';
import { isHeaderRule, startsWithBar } from '../../../syntax/markdown/tables.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import { wordsOf } from './sections.ts';

export interface Story {
  /** As tasks tag it: `US1`. */
  id: string;
  section: Section;
  hasPriority: boolean;
  /** What stands before the scenarios. */
  narrative: Passage;
  scenarios: Passage[];
}

const STORY_TITLE = /^(?:(?:user )?story|US)[ #-]*(\d+(?:\.\d+)?[a-z]?)(?![a-z\d])/i;
const TRANSLATED_TITLE = /^\D{2,30}?(\d+[a-z]?)(?![a-z\d])/i;
const PRIORITY_IN_TITLE = /(?<![a-z\d])P\d+(?![a-z\d])/i;
const PRIORITY_LINE = /^[ \t>*_-]*Priority[*_:： \t]+P\d/im;
const SCENARIOS_LABEL = /^(?:#+ )?(?:acceptance (?:scenarios?|criteria|tests)|scenarios)\b/i;
const LABEL = /^(?:#|[*_]{2}[^*_\n]+(?:[*_]{2}[:：]|[:：][*_]{2}))/;

export function storyId(number: string): string {
  return `US${number.replace(/^0+(?=\d)/, '').toLowerCase()}`;
}

export function readStories(document: MarkdownDocument): Story[] {
  const stories: Story[] = [];
  for (const section of document.sections) {
    const number = storyNumber(section);
    // A heading inside a story may repeat its name, as in "User Story 1 scenarios".
    if (number === undefined || section.start < (stories.at(-1)?.section.end ?? 0)) continue;
    const { start } = section.body;
    const body = { start, text: document.prose.slice(start, section.end) };
    const scenarios = scenariosIn(body, document.file.text);
    const narrative = { start, text: document.prose.slice(start, scenarios[0]?.start ?? section.end) };
    const hasPriority = PRIORITY_IN_TITLE.test(section.title) || PRIORITY_LINE.test(body.text);
    stories.push({
      id: storyId(number),
      section,
      hasPriority,
      narrative: entriesOf(narrative)[0] ?? narrative,
      scenarios,
    });
  }
  // A heading elsewhere, such as "User Story 4 scope", only speaks of the story that has the scenarios.
  const told = new Set(stories.filter(({ scenarios }) => scenarios.length > 0).map(({ id }) => id));
  return withoutOtherKinds(stories).filter(
    ({ id, section, scenarios }) => scenarios.length > 0 || !told.has(id) || /priority/i.test(section.title),
  );
}

/** "Risk 1 (P1)" looks like a translated story. Headings that count from 1 again under another word are something else. */
function withoutOtherKinds(stories: readonly Story[]): Story[] {
  const wordOf = ({ section }: Story): string =>
    STORY_TITLE.test(wordsOf(section)) ? '' : wordsOf(section).replace(/\d.*/, '').trim();
  const others = new Set(
    [...repeats(stories, ({ id }) => id)]
      .filter(({ first, repeat }) => wordOf(first) !== wordOf(repeat))
      .map(({ first, repeat }) => wordOf(repeat) || wordOf(first)),
  );
  return stories.filter((story) => !others.has(wordOf(story)));
}

/** In another language, a story is known by its number and priority. */
function storyNumber(section: Section): string | undefined {
  const words = wordsOf(section);
  const isTranslated =
    section.depth === 3 && /[(（][^()（）]*P\d+[)）]/.test(words) && !/^(?:phase|[A-Z]+-)/i.test(words);
  return (STORY_TITLE.exec(words) ?? (isTranslated ? TRANSLATED_TITLE.exec(words) : null))?.[1];
}

function scenariosIn(body: Passage, fileText: string): Passage[] {
  const entries = entriesOf(body, openedBy(LABEL));
  const scenarios: Passage[] = [];
  let isUnderLabel = false;
  let open: Passage | undefined;
  for (const [index, entry] of entries.entries()) {
    const words = plainText(entry.text);
    const isScenario =
      /(?:^|[:：|] ?)Given\b/i.test(words) && (/\bthen\b/i.test(words) || !LABEL.test(entry.text));
    if (startsWithBar(entry) && isHeaderRule(entries[index + 1])) continue;
    if (open && /^(?:when|then|and|but)\b/i.test(words) && !/^\d/.test(entry.marker?.text ?? '')) {
      open.text = body.text.slice(open.start - body.start, endOf(entry) - body.start);
    } else if (SCENARIOS_LABEL.test(words) && !isScenario) {
      [isUnderLabel, open] = [true, undefined];
    } else if ((isUnderLabel && (entry.marker || /^\|.*\p{L}/u.test(words))) || isScenario) {
      open = { start: entry.start, text: entry.text };
      scenarios.push(open);
    } else {
      open = undefined;
      if (LABEL.test(entry.text) && !/^(?:#+ )?scenario/i.test(words)) isUnderLabel = false;
    }
  }
  if (scenarios.length > 0) return scenarios;

  const inCode = [
    ...fileText
      .slice(body.start, endOf(body))
      .matchAll(/^[ \t]*Given .+(?:\n[ \t]*(?:When|Then|And|But) .+)+/gm),
  ];
  if (inCode.length > 0) return inCode.map((match) => ({ start: body.start + match.index, text: match[0] }));
  return isEnglish(body.text) ? [] : entries.filter((entry) => entry.marker);
}
