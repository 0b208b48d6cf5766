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
import { endOf, type Passage } from '../../../syntax/passage.ts';
import { ITEM_ID } from '../read/items.ts';
import { demandsOf, type SpecKitModel } from '../read/model.ts';
import { authoredParts } from '../read/sections.ts';
import { templateGapsIn } from '../read/template-gaps.ts';
import { specOf, TASKS, VALID_SPEC } from './examples.ts';

type Gap = Passage & Pick<Problem, 'certainty' | 'isMinor'>;

const WARNING = { certainty: 'doubtful' } as const;
const NOTE = { ...WARNING, isMinor: true };

/** The plan's steps for the model, and its table that is filled in only where the constitution is broken. */
const KEEPS_BRACKETS = /^#+ \W*(?:phase \d|complexity tracking)|\[what was chosen\]/i;

/** Whatever is not the template's own text is a guess, and never blocks. It warns where an agent would build from it. */
function weigh(found: Placeholder, prose: string, demands?: readonly Passage[]): Partial<Gap> | undefined {
  const before = lineBefore(found, prose);
  const isValue = isWholeValue(found, prose);
  const isPlain = !found.certainty && /\p{L}/u.test(found.text) && isPlainGap(found, prose);
  const isBracketed = /^[[{<]/.test(found.text);
  const demand = demands?.find((each) => each.start <= found.start && found.start < endOf(each));
  if (!demand) return isPlain && isValue ? (demands && isBracketed ? WARNING : NOTE) : undefined;
  // A quoted message may wrap, and what it has in brackets is filled in by the application.
  if (prose.slice(demand.start, found.start).split('"').length % 2 === 0) return undefined;
  // What names another id points to it: "[MERGED INTO FR-007]".
  if (isValue && ITEM_ID.test(found.text)) return undefined;
  // A dash or a full stop makes it a remark: "[REMOVED - see FR-003]".
  if (isValue && !/ [-–—] |\. /.test(found.text)) return WARNING;
  // A bare "TBD" in an aside is an honest remark.
  if (isPlain) return isBracketed || !isInAside(before) ? WARNING : undefined;
  if (!/^[[{<]+[\p{L}\d ._]+[\]}>]+$/u.test(found.text)) return undefined;
  // "Within [time]" is a gap in the sentence, but "Welcome back, [name]" describes what the application fills in.
  return /\p{L} $/u.test(before) ? WARNING : NOTE;
}

/** `demands` are the requirements and scenarios, if the document is the spec. */
function gapsIn(document: MarkdownDocument, demands?: readonly Passage[]): Gap[] {
  const { prose, file } = document;
  const parts = authoredParts(document);
  const exact = parts.flatMap((part) => templateGapsIn(part, demands !== undefined));
  // Beside the template's own text, the rest only says again that it was not filled in.
  if (exact.length > 0) {
    const blocks = exact.some((gap) => gap.blocks);
    return exact.flatMap((gap) => (gap.blocks ? [gap] : blocks ? [] : [{ ...gap, ...WARNING }]));
  }
  const links = linkLabels(prose);
  return parts
    .filter(({ text }) => !(file.path.endsWith('/plan.md') && KEEPS_BRACKETS.test(text)))
    .flatMap((part) => findPlaceholders(part, links))
    .filter(({ text }) => !/^\[(?:NEEDS\s+CLARIFICATION|note:)/i.test(text))
    .flatMap((found) => {
      const weight = weigh(found, prose, demands);
      return weight ? [{ ...found, ...weight }] : [];
    });
}

function toProblem({ file }: MarkdownDocument, gap: Gap): Problem {
  const { start, text, certainty, isMinor } = gap;
  const line = file.lineText(file.lineAt(start)).slice(0, 200);
  return {
    file,
    start,
    end: endOf(gap),
    message: `Found the template text ${quote(text)}, though tasks.md exists.`,
    subject: `${text} ${line.replace(/\[[xX]\]/, '[ ]')}`,
    cause: 'template',
    fix: 'Replace it, or delete the line.',
    certainty,
    isMinor,
  };
}

export const templateText: Rule<SpecKitModel> = {
  id: 'speckit/template-text',
  level: 'error',
  summary:
    "No template text is left once tasks.md exists. Only Spec Kit's own, such as [Brief Title], is an error.",
  reason: 'An agent fills a gap with its own guess.',
  examples: {
    bad: {
      ...specOf({ requirements: '- **FR-001**: The oven MUST [specific capability, e.g., "beep"]' }),
      ...TASKS,
    },
    good: { ...VALID_SPEC, ...TASKS },
  },
  check(model) {
    const { spec, taskList, documents, items, stories, hasTraits } = model;
    // A note written by hand had no template.
    if (!hasTraits && items.length + stories.length === 0) return [];
    return (taskList ? documents : []).flatMap((document) =>
      gapsIn(document, document === spec ? demandsOf(model) : undefined).map((gap) =>
        toProblem(document, gap),
      ),
    );
  },
};
