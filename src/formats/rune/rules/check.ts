import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import type { RuneModel, RuneSpec } from '../read/model.ts';
import { type Entry, itemsOf } from '../read/written.ts';

/** One of the 16 checks. */
export interface Check extends Rule<RuneModel> {
  /** How the report words a pass. */
  title: string;
  /** The one form that it applies to, if not both. */
  form?: RuneModel['form'];
}

/** A problem at an entry of a spec, or else at the spec's start. */
export interface Fault extends Pick<Problem, 'message' | 'fix' | 'certainty' | 'rewrites'> {
  at?: Entry;
  /** By default, the entry's text. */
  subject?: string;
}

/** Runs a check on each spec of a file. Without one of the fields that it `needs`, it is not checked. */
export function eachSpec(
  needs: string[],
  check: (spec: RuneSpec) => Iterable<Fault>,
  form?: RuneModel['form'],
): Check['check'] {
  return function* (model) {
    if (form && form !== model.form) return;
    for (const spec of model.specs.filter(({ isTemplate }) => !isTemplate)) {
      const absent = needs.find((field) => itemsOf(spec, field).length === 0);
      const faults = absent
        ? [notChecked(undefined, `there is no ${absent.replace(/^META\..*/, (key) => key.toLowerCase())}`)]
        : check(spec);
      for (const fault of faults) yield toProblem(spec, fault);
    }
  };
}

export function toProblem({ file, start, name }: RuneSpec, { at, subject, ...rest }: Fault): Problem {
  const end = at && Math.min(at.end, file.lineEnd(file.lineAt(at.start)));
  return { file, start: at?.start ?? start, end, subject: `${name} ${subject ?? at?.text ?? ''}`, ...rest };
}

export function notChecked(at: Entry | undefined, reason: string): Fault {
  return { at, message: `Not checked: ${reason}.`, subject: 'not checked', certainty: 'not-checked' };
}

/** One note for all the entries that could not be judged. */
export function undecided(entries: readonly Entry[], question: string): Fault[] {
  const shown = entries.slice(0, 3).map((entry) => quote(entry.text));
  const more = entries.length > shown.length ? ` and ${entries.length - shown.length} more` : '';
  return entries.length === 0 ? [] : [notChecked(entries[0], `${question} ${shown.join(', ')}${more}`)];
}

export function labelOf(spec: RuneSpec, field: string): Entry | undefined {
  return spec.fields.get(field)?.label;
}

export function doubtfulIf(isDoubtful: boolean): Pick<Fault, 'certainty'> {
  return isDoubtful ? { certainty: 'doubtful' } : {};
}
