import { type Diagnostic, DiagnosticSeverity, type Position, type Range } from 'vscode-languageserver';
import type { Finding, Range as FindingRange } from '../../core/finding.ts';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** Both count columns in UTF-16 units, which is the protocol's default. */
export function toRange({ line, column, endLine, endColumn }: FindingRange): Range {
  return {
    start: { line: line - 1, character: column - 1 },
    end: { line: endLine - 1, character: endColumn - 1 },
  };
}

function comparePositions(left: Position, right: Position): number {
  return left.line - right.line || left.character - right.character;
}

export function holds({ start, end }: Range, position: Position): boolean {
  return comparePositions(start, position) <= 0 && comparePositions(position, end) <= 0;
}

export function toDiagnostic(finding: Finding): Diagnostic {
  const { rule, severity, message, fix, excused } = finding;
  const isKnown = excused === 'baseline';
  return {
    range: toRange(finding),
    severity: isKnown ? DiagnosticSeverity.Hint : SEVERITIES[severity],
    source: 'specgate',
    code: rule,
    message: `${message}${isKnown ? ' It is in the baseline.' : ''}${fix === undefined ? '' : `\nFix: ${fix}`}`,
  };
}

/** The lines of an error that name a place, as those about an invalid config do. */
export function placedFaults(error: string): Finding[] {
  return error.split('\n').flatMap((text): Finding[] => {
    const [, file, row, cell = '1', message] = /^([^:]+):(\d+):(?:(\d+):)? (.*)$/.exec(text) ?? [];
    if (file === undefined || message === undefined) return [];
    const [line, column] = [Number(row), Number(cell)];
    const range = { line, column, endLine: line, endColumn: column + 1 };
    return [{ rule: 'config', severity: 'error', file, ...range, message, subject: message }];
  });
}
