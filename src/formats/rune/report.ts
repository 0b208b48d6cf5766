import { groupBy, partitionPoint } from '../../core/collections.ts';
import { markdownCode, markdownText } from '../../core/escape.ts';
import { countSeverity, type Finding, resultLabel, type Verdict } from '../../core/finding.ts';
import { plural } from '../../core/words.ts';
import type { RuneModel, RuneSpec } from './read/model.ts';
import type { Check } from './rules/check.ts';
import { CHECKS } from './rules/index.ts';

const codeOf = (rule: string): string => rule.slice(rule.indexOf('/') + 1);

export function runeMarkdown(model: RuneModel, verdict: Verdict, rulesOff: readonly string[]): string {
  const { file, specs } = model;
  if (specs.length === 0) {
    const title = `## RUNE Validation Report: ${markdownCode(file.path)}`;
    return [title, '', ...verdict.findings.map(resultLine)].join('\n');
  }
  const bySpec = groupBy(verdict.findings, ({ line }) =>
    Math.max(0, partitionPoint(specs, ({ start }) => file.lineAt(start) <= line) - 1),
  );
  return specs.map((spec, index) => specReport(model, spec, bySpec.get(index) ?? [], rulesOff)).join('\n\n');
}

function specReport(
  model: RuneModel,
  spec: RuneSpec,
  findings: Finding[],
  rulesOff: readonly string[],
): string {
  const byRule = groupBy(findings, (finding) => finding.rule);
  const checks = Object.values(CHECKS).flat();
  const others = findings.filter((finding) => !checks.some((check) => check.id === finding.rule));
  const results = (check: Check): string[] =>
    byRule.get(check.id)?.map(resultLine) ?? [
      quietLine(check, model, !spec.isTemplate && !rulesOff.includes(check.id)),
    ];
  return [
    `## RUNE Validation Report: ${markdownCode(spec.name)}`,
    '',
    `File: ${markdownCode(`${model.file.path}:${model.file.lineAt(spec.start)}`)}`,
    '',
    ...(others.length > 0 ? [...others.map(resultLine), ''] : []),
    ...Object.entries(CHECKS).flatMap(([title, members]) => [
      `### ${title}`,
      ...members.flatMap(results),
      '',
    ]),
    '### Summary',
    ...summary(findings),
  ].join('\n');
}

function resultLine(finding: Finding): string {
  return `- [${resultLabel(finding)}] ${codeOf(finding.rule)}: ${markdownText(finding.message.replace(/^Not checked: /, ''))} (line ${finding.line})`;
}

function quietLine({ id, title, form }: Check, model: RuneModel, hasRun: boolean): string {
  if (form && form !== model.form)
    return `- [NOT CHECKED] ${codeOf(id)}: ${title} (${form === 'yaml' ? 'YAML' : 'Markdown'} only)`;
  return `- [${hasRun ? 'PASS' : 'NOT CHECKED'}] ${codeOf(id)}: ${title}`;
}

function summary(findings: Finding[]): string[] {
  const [errors, warnings] = [countSeverity(findings, 'error'), countSeverity(findings, 'warning')];
  const codes = (label: string): string =>
    [
      ...new Set(
        findings.filter((finding) => resultLabel(finding) === label).map(({ rule }) => codeOf(rule)),
      ),
    ].join(', ');
  const suggestions = new Set(
    findings.flatMap(({ fix, line, notChecked }) => {
      if (fix === undefined || notChecked) return [];
      const test = /^Add test: (.*)$/s.exec(fix)?.[1];
      return test
        ? `Add test: ${markdownCode(test)}`
        : `Line ${line}: ${/^[A-Z][a-z]+ .*\.$/s.test(fix) ? markdownText(fix) : `write ${markdownCode(fix)}`}`;
    }),
  );
  return [
    `- **Status:** ${errors > 0 ? 'FAIL' : 'PASS'} (${plural(errors, 'error')}, ${plural(warnings, 'warning')})`,
    `- **Errors:** ${codes('FAIL') || 'none'}`,
    `- **Warnings:** ${codes('WARN') || 'none'}`,
    ...(codes('NOT CHECKED') ? [`- **Not checked:** ${codes('NOT CHECKED')}`] : []),
    ...(suggestions.size > 0 ? ['- **Suggestions:**', ...[...suggestions].map((text) => `  - ${text}`)] : []),
    ...(findings.length === 0 ? ['', 'The spec is valid: every check that applies has passed.'] : []),
  ];
}
