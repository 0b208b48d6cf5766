import type { SpecSettings } from '../config/spec-settings.ts';
import { compareText } from '../core/collections.ts';
import { digest } from '../core/digest.ts';
import type { UnreadableFile } from '../core/errors.ts';
import type { Finding, Located, Severity } from '../core/finding.ts';
import { defaultLevel, type Problem, type Rule } from '../core/rule.ts';
import type { Place } from '../core/text-file.ts';
import { clip, collapseSpace } from '../core/words.ts';

const EXCERPT_LENGTH = 400;
const SUBJECT_LENGTH = 200;

export function runRules<Model>(
  rules: readonly Rule<Model>[],
  model: Model,
  settings: SpecSettings,
): Finding[] {
  return rules
    .flatMap((rule) => {
      const level = settings.levels[rule.id] ?? defaultLevel(rule, settings.profile);
      if (level === 'off') return [];
      const isDefault = settings.levels[rule.id] === undefined;
      return Array.from(rule.check(model), (problem): Finding => {
        const finding = toFinding(rule.id, level, problem);
        const isNote = isDefault && (rule.warnsIfStrict || problem.isMinor);
        return isNote ? { ...finding, severity: 'info', warnsIfStrict: true } : finding;
      });
    })
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
}

export function toFinding(rule: string, level: Severity, problem: Problem): Finding {
  const { file, message, fix, rewrites, certainty, cause } = problem;
  const { excerpt, ...location } = locate(problem);
  return {
    rule,
    severity: severityOf(level, certainty),
    ...location,
    message,
    ...(fix !== undefined && { fix }),
    subject: shortSubject(problem.subject),
    ...(cause !== undefined && { cause }),
    ...(excerpt && { excerpt }),
    ...(rewrites?.length && {
      edits: rewrites.map(({ start, end, text, safe }) => ({ ...file.range(start, end), text, safe })),
    }),
    ...(certainty === 'not-checked' && { notChecked: true as const }),
    ...(problem.warnsIfNew && level !== 'info' && { warnsIfNew: true as const }),
  };
}

export function locate({ file, start, end }: Place): Located {
  const range = file.range(start, end ?? file.lineEnd(file.lineAt(start)));
  const line = file.lineText(range.line);
  const skipped = line.length > EXCERPT_LENGTH ? Math.max(0, range.column - 1 - EXCERPT_LENGTH / 4) : 0;
  const text = line.slice(skipped, skipped + EXCERPT_LENGTH);
  return { file: file.path, ...range, ...(text.trim() !== '' && { excerpt: { text, column: skipped + 1 } }) };
}

export function refusalFinding(format: string, { path, line, message }: UnreadableFile): Finding {
  const range = { line, column: 1, endLine: line, endColumn: 1 };
  return { rule: `${format}/unreadable`, severity: 'error', file: path, ...range, message, subject: message };
}

function severityOf(level: Severity, certainty: Problem['certainty']): Severity {
  if (certainty === 'not-checked') return 'info';
  return certainty === 'doubtful' && level === 'error' ? 'warning' : level;
}

/** Rewrapping a line keeps its subject, and two long subjects that start alike stay apart. */
export function shortSubject(subject: string): string {
  const whole = collapseSpace(subject);
  return whole.length <= SUBJECT_LENGTH
    ? whole
    : `${clip(whole, SUBJECT_LENGTH)} ${digest(whole).slice(0, 8)}`;
}
