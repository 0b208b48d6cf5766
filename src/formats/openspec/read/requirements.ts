import type { Place } from '../../../core/text-file.ts';
import { linesOf, type Passage, trimPassage } from '../../../syntax/passage.ts';
import type { Heading } from './heading.ts';
import { contentOf, type Outline, type Part } from './outline.ts';

export interface Named extends Place {
  name: string;
}

export interface Scenario extends Named {
  heading: Heading;
}

/** A `### Requirement:` heading with all that stands before the next one. Archiving moves it as a whole. */
export interface RequirementBlock extends Named {
  outline: Outline;
  blockEnd: number;
  /** The lines between the heading and the next one, without code. */
  body: Passage;
  /** What the requirement states: its body without `**Label**:` lines, unless there is nothing else. */
  statement: string;
  statementLines: Passage[];
  /** Every `####` heading counts, whatever it says. */
  scenarios: Scenario[];
}

const REQUIREMENT_TITLE = /^Requirement:(.*)/is;
const LABEL_LINE = /^\*\*[^*]+\*\*:/;

export function withoutClosingMarks(title: string): string {
  return title
    .trimEnd()
    .replace(/[ \t]#+$/, '')
    .trim();
}

/** Undefined when the heading opens no requirement. */
export function requirementName({ depth, title, file, end }: Heading): string | undefined {
  const name = depth === 3 ? REQUIREMENT_TITLE.exec(title)?.[1] : undefined;
  const endsAtColon = name === '' && file.text.charAt(end - 1) === ':';
  return name === undefined || endsAtColon ? undefined : withoutClosingMarks(name);
}

export function requirementHeadings(headings: readonly Heading[]): (Heading & Named)[] {
  return headings.flatMap((heading) => {
    const name = requirementName(heading);
    return name === undefined ? [] : [{ ...heading, name }];
  });
}

/** Names that differ only in case or spacing fold to the same text. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/\s+/g, ' ');
}

export function blocksIn(outline: Outline, { headings, end: partEnd }: Part): RequirementBlock[] {
  const blocks: RequirementBlock[] = [];
  for (const [index, heading] of headings.entries()) {
    const { file, start, end, depth, title } = heading;
    const [name, last] = [requirementName(heading), blocks.at(-1)];
    if (name !== undefined) {
      if (last) last.blockEnd = start;
      const body = { start: end, text: outline.text.slice(end, headings[index + 1]?.start ?? partEnd) };
      const own = { outline, blockEnd: partEnd, body, ...statementOf(body) };
      blocks.push({ file, start, end, name, ...own, scenarios: [] });
    } else if (depth === 4) {
      const name = withoutClosingMarks(title).replace(/^Scenario:\s*/i, '');
      last?.scenarios.push({ file, start, end, name, heading });
    }
  }
  return blocks;
}

function statementOf(body: Passage): Pick<RequirementBlock, 'statement' | 'statementLines'> {
  const lines = linesOf(body).map(trimPassage);
  const sentences = lines.filter((line) => !LABEL_LINE.test(line.text));
  const statementLines = sentences.length > 0 ? sentences : lines;
  return { statement: statementLines.map((line) => line.text).join('\n'), statementLines };
}

/** A heading with nothing under it is no scenario. */
export function filledScenarios(block: RequirementBlock): Scenario[] {
  return block.scenarios.filter((scenario) => contentOf(scenario.heading) !== '');
}

export function textOf({ file, start, blockEnd }: RequirementBlock): string {
  return file.text.slice(start, blockEnd).trim();
}
