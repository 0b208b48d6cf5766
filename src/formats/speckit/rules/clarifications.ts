import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { blankStruck, maskCodeSpans } from '../../../syntax/markdown/inline.ts';
import { endOf } from '../../../syntax/passage.ts';
import { demandsOf, type SpecKitModel } from '../read/model.ts';
import { authoredParts } from '../read/sections.ts';
import { templateGapsIn } from '../read/template-gaps.ts';
import { specOf, TASKS } from './examples.ts';

const MOST_OPEN_QUESTIONS = 3;
const OPEN_QUESTION = '- **FR-001**: The oven MUST beep for [NEEDS CLARIFICATION: how long?]';

/** With its question, in brackets, or as the whole value of one of the plan's labels. */
const CLARIFICATION =
  /\[NEEDS\s{1,9}CLARIFICATION(?:[^[\]]{0,500}\]|(?=:))|(?<=\*\*:? )NEEDS CLARIFICATION\b/gi;

/** A heading over questions that hold up no task. */
const SETTLED = /^#.*\b(?:resolved|answered|deferred|out of scope|future|backlog)\b/i;
const TALKED_ABOUT = /: ?(?:\.{3}|…)\]|\] markers\b/;
const ANSWERED = /^[^\p{L}\n]*(?:resolved|answer(?:ed)?|deferred)\b|^[ *]*(?:→|✅)/iu;

/** The checklists of the spec and the plan ask, in any language, that no marker is left. */
function isInChecklist({ file }: MarkdownDocument, offset: number): boolean {
  return !file.path.endsWith('/tasks.md') && /^\s*[-*] \[[ xX]\] /.test(file.lineText(file.lineAt(offset)));
}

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
          (/\b(?:no|all|zero|any|with|new|resolved|remaining) $|["“]$/i.test(before) ||
            /^ (?:marker|item|tag)s?\b/i.test(after))
        )
          return [];
        // GitHub strikes out between single tildes too.
        if (TALKED_ABOUT.test(marker + after) || (before.endsWith('~') && after.startsWith('~'))) return [];
        if (SETTLED.test(text.split('\n', 1)[0] ?? '') || ANSWERED.test(text.slice(end, end + 40))) return [];
        // Only a marker with its question, or one that ends its line, is sure to be asking.
        const certainty = isBare && !/^[ .*_|]*(?:\n|$)/.test(after) ? ('doubtful' as const) : undefined;
        if (certainty && isInChecklist(document, start + index)) return [];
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

/** Elsewhere a marker may be a question that was left open on purpose, or the record of one. */
function holdsUpWork({ file, start }: Problem, model: SpecKitModel): boolean {
  if (file === model.spec?.file)
    return demandsOf(model).some((each) => each.start <= start && start < endOf(each));
  const before = file.text.slice(Math.max(0, start - 60), start);
  return file.path.endsWith('/plan.md') && /(?:^|\n)\*\*[^*\n]+\*\*:? $/.test(before);
}

/** In a part of the spec that was never filled in, a question is the template's example, and template text has its own rule. */
function isInUnfilledPart({ file, start }: Problem, { spec }: SpecKitModel): boolean {
  if (file !== spec?.file) return false;
  const part = authoredParts(spec).find((each) => each.start <= start && start < endOf(each));
  return part !== undefined && templateGapsIn(part, true).length > 0;
}

export const clarification: Rule<SpecKitModel> = {
  id: 'speckit/needs-clarification',
  level: 'error',
  summary: `No [NEEDS CLARIFICATION] marker is left once tasks.md exists. It is an error in a requirement, in a scenario, or as a value of the plan. Before tasks.md, more than ${MOST_OPEN_QUESTIONS} are a warning.`,
  reason: 'Tasks that are written over an open question build a guess.',
  examples: {
    bad: { ...specOf({ requirements: OPEN_QUESTION }), ...TASKS },
    good: specOf({ requirements: OPEN_QUESTION }),
  },
  check(model) {
    const { spec, taskList, documents, hasResearch } = model;
    const fix = 'Write the answer in its place.';
    if (taskList) {
      const questions = documents
        .flatMap(clarificationsIn)
        .filter((each) => holdsUpWork(each, model) || !isInUnfilledPart(each, model));
      return questions.map((each) => ({
        ...each,
        message: `${each.message}, though tasks.md exists.`,
        fix,
        ...(!holdsUpWork(each, model) && { certainty: 'doubtful' as const, cause: 'open' }),
        // Spec Kit has the plan ask its questions, and research.md answer them.
        ...(hasResearch &&
          each.file.path.endsWith('/plan.md') && {
            certainty: 'doubtful' as const,
            isMinor: true,
            cause: 'plan',
          }),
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
