import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { findPlaceholders, isKeptAsTemplate } from '../../../english/placeholders/find.ts';
import { COMMON_LEFTOVER } from '../../../english/placeholders/words.ts';
import type { RuneModel, RuneSpec } from '../read/model.ts';
import { slotIn } from '../read/template.ts';
import { itemsOf, LIST_FIELDS } from '../read/written.ts';
import { type Fault, toProblem } from './check.ts';
import { breaking } from './examples.ts';

function leftovers(spec: RuneSpec): Fault[] {
  if (spec.isTemplate) {
    const message = 'Found an unfilled RUNE template, so none of the checks has run.';
    return [
      {
        at: itemsOf(spec, 'SIGNATURE')[0],
        message,
        subject: 'template',
        certainty: isKeptAsTemplate(spec.file.path) ? 'not-checked' : undefined,
        fix: 'Replace each <placeholder>, or list the file under "ignore" in the config.',
      },
    ];
  }
  // The full search takes a tenth of a cold run just to compile.
  const suspects = itemsOf(spec, 'INTENT').filter(({ text }) => COMMON_LEFTOVER.test(text));
  const inProse = suspects.map((at) => ({
    at,
    text: findPlaceholders(at).find((each) => !each.certainty)?.text,
  }));
  const inCode = LIST_FIELDS.flatMap((field) => itemsOf(spec, field)).map((at) => ({ at, text: slotIn(at) }));
  return [...inProse, ...inCode].flatMap(({ at, text }) =>
    text === undefined
      ? []
      : { at, message: `Found the placeholder ${quote(text)}.`, fix: 'Replace it with what it stands for.' },
  );
}

export const unfilled: Rule<RuneModel> = {
  id: 'rune/template',
  level: 'warning',
  summary: 'A spec has no placeholders left from its template.',
  reason: 'A template specifies nothing. It is a warning, so that templates can be kept in the repository.',
  examples: breaking('def ticket_price(age: int)', 'def <function_name>(<parameter>: <type>)'),
  check: ({ specs }) => specs.flatMap((spec) => leftovers(spec).map((fault) => toProblem(spec, fault))),
};
