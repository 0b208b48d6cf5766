import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { findPlaceholders, linkLabels, type Placeholder } from '../../../english/placeholders/find.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { blankStruck, maskCodeSpans } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage } from '../../../syntax/passage.ts';
import type { SpecKitModel } from '../read/model.ts';
import { authoredParts } from '../read/sections.ts';
import { specOf, TASKS, VALID_SPEC } from './examples.ts';

const MOST_OPEN_QUESTIONS = 3;
const OPEN_QUESTION = '- **FR-001**: The oven MUST beep for [NEEDS CLARIFICATION: how long?]';

/** With its question, in brackets, or as the whole value of one of the plan's labels. */
const CLARIFICATION =
  /\[NEEDS\s{1,9}CLARIFICATION(?:[^[\]]{0,500}\]|(?=:))|(?<=\*\*:? )NEEDS CLARIFICATION\b/gi;

/** A heading over questions that hold up no task. */
const SETTLED = /^#.*\b(?:resolved|answered|deferred|out of scope|future|backlog)\b/i;
const ANSWERED = /^[^\p{L}\n]*(?:resolved|answered|deferred)\b|^[ *]*(?:→|✅)/iu;

const TITLE_GAP = String.raw`FEATURE(?: NAME)?|DATE|###-feature(?:-name)?|Brief Title|Entity ?\d`;
const SCENARIO_GAP = 'initial state|expected outcome|boundary condition|error scenario';
/** The gaps of Spec Kit's own templates that could not be anything else. */
const TEMPLATE_GAP = new RegExp(
  String.raw`\$ARGUMENTS(?="$)|^[ \t]*- \[.\] TXXX\b|\[(?:${TITLE_GAP}|${SCENARIO_GAP})\](?![([])`,
  'gm',
);

function clarificationsIn(document: MarkdownDocument): Problem[] {
  return authoredParts(document).flatMap(({ start, text }) =>
    Array.from(blankStruck(maskCodeSpans(text)).matchAll(CLARIFICATION)).flatMap(
      ({ 0: { length }, index }) => {
        const [marker, end] = [text.slice(index, index + length), index + length];
        const [before, after] = [text.slice(Math.max(0, index - 12), index), text.slice(end, end + 12)];
        // Without its question, a marker may only be talked about.
        const isBare = /^\[NEEDS\s+CLARIFICATION\]$/i.test(marker);
        if (
          isBare &&
          (/\b(?:no|all|zero|any) $|["“]$/i.test(before) || /^ (?:marker|item|tag)s?\b/i.test(after))
        )
          return [];
        if (SETTLED.test(text.split('\n', 1)[0] ?? '') || ANSWERED.test(text.slice(end, end + 40))) return [];
        const certainty = isBare && /^ ?\p{L}/u.test(after) ? ('doubtful' as const) : undefined;
        const message = `Found the open question ${quote(marker)}`;
        return [
          {
            file: document.file,
            start: start + index,
            end: start + end,
            message,
            subject: marker,
            certainty,
          },
        ];
      },
    ),
  );
}

const clarification: Rule<SpecKitModel> = {
  id: 'speckit/needs-clarification',
  level: 'error',
  summary: `No [NEEDS CLARIFICATION] marker is left once tasks.md exists. Before that, more than ${MOST_OPEN_QUESTIONS} are a warning.`,
  reason: 'Tasks that are written over an open question build a guess.',
  examples: {
    bad: { ...specOf({ requirements: OPEN_QUESTION }), ...TASKS },
    good: specOf({ requirements: OPEN_QUESTION }),
  },
  check({ spec, taskList, documents, hasResearch }) {
    const fix = 'Write the answer in its place.';
    if (taskList) {
      return documents.flatMap(clarificationsIn).map((each) => ({
        ...each,
        message: `${each.message}, though tasks.md exists.`,
        fix,
        // Spec Kit has the plan ask its questions, and research.md answer them.
        ...(hasResearch &&
          each.file.path.endsWith('/plan.md') && { certainty: 'doubtful' as const, cause: 'plan' }),
      }));
    }
    return (spec ? clarificationsIn(spec) : []).slice(MOST_OPEN_QUESTIONS).map((each) => ({
      ...each,
      message: `${each.message}; expected at most ${MOST_OPEN_QUESTIONS} in a spec.`,
      fix,
      cause: 'too many',
      certainty: 'doubtful',
    }));
  },
};

/** The plan's steps for the model, and its table that is filled in only where the constitution is broken. */
const KEEPS_BRACKETS = /^#+ \W*(?:phase \d|complexity tracking)/i;

/** How sure it is that a placeholder is a gap in the spec. `skip` where it is not worth a warning either. */
function weigh(
  found: Placeholder,
  document: MarkdownDocument,
  demands?: readonly Passage[],
): Problem['certainty'] | 'skip' {
  const { file, prose } = document;
  const before = prose.slice(
    Math.max(file.lineStart(file.lineAt(found.start)), found.start - 200),
    found.start,
  );
  const isWholeValue =
    /(?:^[\s>*\d.-]*|[:：|][*\s]*)$/.test(before) &&
    /^[ .*]*(?:\n|\||$)/.test(prose.slice(found.end, found.end + 9));
  const isDemanded = demands?.some((each) => each.start <= found.start && found.start < endOf(each));
  if (found.certainty || /^\W+$/.test(found.text))
    return isDemanded || (demands && isWholeValue) ? 'doubtful' : 'skip';
  if (/^[[{<]/.test(found.text)) return demands ? undefined : 'doubtful';
  // A bare "TBD" in an aside is an honest remark.
  if (before.lastIndexOf('(') > before.lastIndexOf(')')) return isDemanded ? 'doubtful' : 'skip';
  if (isDemanded) return undefined;
  return isWholeValue ? 'doubtful' : 'skip';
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
        certainty: text === '$ARGUMENTS' ? 'doubtful' : undefined,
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

const templateText: Rule<SpecKitModel> = {
  id: 'speckit/template-text',
  level: 'error',
  summary: 'No template text, such as [Brief Title] or TBD, is left once tasks.md exists.',
  reason: 'An agent fills a gap with its own guess.',
  examples: {
    bad: { ...specOf({ requirements: '- **FR-001**: The oven MUST [describe one behaviour]' }), ...TASKS },
    good: { ...VALID_SPEC, ...TASKS },
  },
  check: ({ spec, taskList, documents, items, stories }) => {
    const demands = [...items, ...stories.flatMap(({ scenarios }) => scenarios)];
    return (taskList ? documents : []).flatMap((document) => {
      const found = [...templateTextIn(document, document === spec ? demands : undefined)];
      // Beside a sure gap, the doubtful ones only say again that the template was not filled in.
      const sure = found.filter(({ certainty }) => !certainty);
      return sure.length > 0 && document !== spec ? sure : found;
    });
  },
};

export const leftoverRules: Rule<SpecKitModel>[] = [clarification, templateText];
