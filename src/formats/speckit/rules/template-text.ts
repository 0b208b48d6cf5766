import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import {
  findPlaceholders,
  isInAside,
  isPlainGap,
  isWholeValue,
  lineBefore,
  linkLabels,
  type Placeholder,
} from '../../../english/placeholders/find.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { blankStruck, maskCodeSpans } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { SpecKitModel } from '../read/model.ts';
import { authoredParts } from '../read/sections.ts';
import { specOf, TASKS, VALID_SPEC } from './examples.ts';

const TITLE_GAP = String.raw`FEATURE(?: NAME)?|DATE|###-feature(?:-name)?|Brief Title|Entity ?\d`;
const SCENARIO_GAP = 'initial state|expected outcome|boundary condition|error scenario';
/** The gaps of Spec Kit's own templates that could not be anything else. */
const TEMPLATE_GAP = new RegExp(
  String.raw`^[ \t]*- \[.\] TXXX\b|(?<![/"“])\[(?:${TITLE_GAP}|${SCENARIO_GAP})\](?![([])`,
  'gm',
);

/** The plan's steps for the model, and its table that is filled in only where the constitution is broken. */
const KEEPS_BRACKETS = /^#+ \W*(?:phase \d|complexity tracking)|\[what was chosen\]/i;

/** How sure it is that a placeholder is a gap in the spec. `skip` where it is not worth a warning either. */
function weigh(
  found: Placeholder,
  document: MarkdownDocument,
  demands?: readonly Passage[],
): Problem['certainty'] | 'skip' {
  const { prose } = document;
  const before = lineBefore(found, prose);
  const demand = demands?.find((each) => each.start <= found.start && found.start < endOf(each));

  // A quoted message may wrap, and what it has in brackets is filled in by the application.
  if (demand && prose.slice(demand.start, found.start).split('"').length % 2 === 0) return 'skip';
  if (/^\[(?:note|[\w ]{1,20} ref\w*):/i.test(found.text)) return 'skip';
  if (found.certainty || /^\W+$/.test(found.text) || !isPlainGap(found, prose)) {
    // "Within [time]" is a gap, but "Welcome back, [name]" describes what the application fills in.
    return demand && /^[[{<]+[\p{L}\d .]+[\]}>]+$/u.test(found.text) ? 'doubtful' : 'skip';
  }
  // A plan shows the shape of some output with <angle brackets>.
  if (!demands && /^[[{<]/.test(found.text)) return found.text.startsWith('<') ? 'skip' : 'doubtful';
  const isValue = isWholeValue(found, prose);
  // In running prose, brackets may hold a remark.
  if (/^[[{<]/.test(found.text)) return demand || isValue ? undefined : 'doubtful';
  // A bare "TBD" in an aside is an honest remark.
  if (demand) return isInAside(before) && !isValue ? 'skip' : undefined;
  // An agent does not build from the schedule, or from a table of who signs off.
  return isValue &&
    /^T[A-Z]+$/.test(found.text) &&
    !/date|deadline|completion|owner|reviewer|^\|/i.test(before)
    ? 'doubtful'
    : 'skip';
}

/** `demands` are the requirements and scenarios, if the document is the spec. */
function* templateTextIn(document: MarkdownDocument, demands?: readonly Passage[]): Iterable<Problem> {
  const links = linkLabels(document.prose);
  for (const part of authoredParts(document)) {
    const gaps = new Map<number, Pick<Problem, 'start' | 'end' | 'certainty'> & Passage>();
    const isInstruction = document.file.path.endsWith('/plan.md') && KEEPS_BRACKETS.test(part.text);
    for (const found of isInstruction ? [] : findPlaceholders(part, links)) {
      const certainty = weigh(found, document, demands);
      if (certainty !== 'skip') gaps.set(found.start, { ...found, certainty });
    }
    for (const { 0: text, index } of blankStruck(maskCodeSpans(part.text)).matchAll(TEMPLATE_GAP)) {
      const start = part.start + index;
      gaps.set(start, {
        start,
        end: start + text.length,
        text,
      });
    }
    for (const { start, end, text, certainty } of gaps.values()) {
      if (/^\[NEEDS\s+CLARIFICATION/i.test(text)) continue;
      const message = `Found the template text ${quote(text)}, though tasks.md exists.`;
      const subject = `${text} ${document.file
        .lineText(document.file.lineAt(start))
        .slice(0, 200)
        .replace(/\[[xX]\]/, '[ ]')}`;
      yield {
        file: document.file,
        start,
        end,
        message,
        subject,
        cause: 'template',
        fix: 'Replace it, or delete the line.',
        certainty,
      };
    }
  }
}

export const templateText: Rule<SpecKitModel> = {
  id: 'speckit/template-text',
  level: 'error',
  summary: 'No template text, such as [Brief Title] or TBD, is left once tasks.md exists.',
  reason: 'An agent fills a gap with its own guess.',
  examples: {
    bad: { ...specOf({ requirements: '- **FR-001**: The oven MUST [describe one behaviour]' }), ...TASKS },
    good: { ...VALID_SPEC, ...TASKS },
  },
  check: ({ spec, taskList, documents, items, stories, hasTraits }) => {
    // A note written by hand had no template.
    if (!hasTraits && items.length + stories.length === 0) return [];
    const demands = [...items, ...stories.flatMap(({ scenarios }) => scenarios)];
    return (taskList ? documents : []).flatMap((document) => {
      const found = [...templateTextIn(document, document === spec ? demands : undefined)];
      // Beside a sure gap, the doubtful ones only say again that the template was not filled in.
      const sure = found.filter(({ certainty }) => !certainty);
      const lines = new Set(sure.map(({ file, start }) => file.lineAt(start)));
      if (document !== spec) return sure.length > 0 ? sure : found;
      return found.filter(({ certainty, file, start }) => !certainty || !lines.has(file.lineAt(start)));
    });
  },
};
