import type { Claim } from '../core/claim.ts';
import { claimsByState, PROOF_STATES } from '../core/claim.ts';
import { markdownCode, markdownText } from '../core/escape.ts';
import { type Finding, resultLabel, type Verdict } from '../core/finding.ts';

export interface MarkdownPart {
  verdict: Verdict;
  /** Lays out the findings of the spec's own rules. Absent where the format has no layout of its own. */
  layout?: (verdict: Verdict, rulesOff: readonly string[]) => string;
  /** The format's rules that the config switches off for this spec. */
  rulesOff: readonly string[];
  /** For a feature list: the features that are marked as done. */
  claims: readonly Claim[];
}

export function markdownReport(parts: readonly MarkdownPart[]): string {
  return (
    parts.map((part) => specMarkdown(part) + proofSection(part) + offNote(part)).join('\n\n---\n\n') ||
    'No specs were checked.'
  );
}

function proofSection({ claims }: MarkdownPart): string {
  const items = claimsByState(claims).map(
    ([state, own]) =>
      `- **${own.length} ${PROOF_STATES[state]}:** ${own.map(({ feature }) => markdownText(feature)).join(', ')}`,
  );
  return items.length > 0
    ? `\n\n### Proof\nMarked as done, and what their tests last said:\n${items.join('\n')}`
    : '';
}

function offNote({ rulesOff }: MarkdownPart): string {
  return rulesOff.length > 0
    ? `\n\nNot checked, since the config switches them off: ${rulesOff.join(', ')}`
    : '';
}

function specMarkdown({ verdict, layout, rulesOff }: MarkdownPart): string {
  if (!layout) {
    const results =
      verdict.findings.length > 0 ? verdict.findings.map(findingItem) : ['- [PASS] No findings'];
    const status = `**Overall Status:** ${verdict.ok ? 'PASSED' : 'FAILED'}`;
    return [`## Validation Report: ${markdownText(verdict.path)}`, '', ...results, '', status].join('\n');
  }
  const isGuard = (finding: Finding): boolean => finding.rule.startsWith('guard/');
  const own = layout(
    { ...verdict, findings: verdict.findings.filter((finding) => !isGuard(finding)) },
    rulesOff,
  );
  const guard = verdict.findings.filter(isGuard).map(findingItem);
  return guard.length > 0 ? [own, '', '### Guard', ...guard].join('\n') : own;
}

function findingItem(finding: Finding): string {
  const place = markdownCode(`${finding.file}:${finding.line}`);
  const fix = finding.fix === undefined ? '' : `\n  - Fix: ${markdownText(finding.fix)}`;
  return `- [${resultLabel(finding)}] ${place} ${markdownText(finding.message)} (${finding.rule})${fix}`;
}
