import { groupBy } from '../../core/collections.ts';
import { markdownCode, markdownText } from '../../core/escape.ts';
import { countSeverity, type Finding, isError, resultLabel, type Verdict } from '../../core/finding.ts';
import { nameOf } from '../../core/paths.ts';
import { clip, collapseSpace } from '../../core/words.ts';
import { coverageOf, type EarsModel } from './read/model.ts';
import { citationOf } from './read/requirements.ts';
import { RULE_GROUPS } from './rules/index.ts';

type Group = keyof typeof RULE_GROUPS;

export function earsMarkdown(model: EarsModel, verdict: Verdict): string {
  const groups = Object.keys(RULE_GROUPS) as Group[];
  const byGroup = groupBy(
    verdict.findings,
    ({ rule }) => groups.find((group) => RULE_GROUPS[group].some(({ id }) => id === rule)) ?? 'structure',
  );
  const of = (group: Group): Finding[] => byGroup.get(group) ?? [];
  const sections = [
    syntaxSection(model, of('syntax'), of('wording')),
    structureSection(model, of('structure')),
    model.taskList && coverageSection(model, of('coverage')),
    model.design && designSection(of('design')),
    summarySection(verdict),
  ];
  const body = sections.flatMap((blocks) => (blocks ? [blocks.filter(Boolean).join('\n\n')] : []));
  return `# Validation Report: ${markdownText(nameOf(verdict.path))}\n\n${body.join('\n\n---\n\n')}`;
}

function result(findings: readonly Finding[], isChecked = true): string {
  const passed = isChecked ? 'PASSED' : 'NOT CHECKED';
  return `### Result: ${findings.some(isError) ? 'FAILED' : passed}`;
}

function checklist(findings: readonly Finding[], items: [string, (finding: Finding) => boolean][]): string {
  return items.map(([text, fails]) => `- [${findings.some(fails) ? '-' : 'OK'}] ${text}`).join('\n');
}

function place(finding: Finding): string {
  return `${markdownText(nameOf(finding.file))} line ${finding.line}`;
}

function notes(findings: readonly Finding[]): string {
  return findings
    .map((each) => `- [${resultLabel(each)}] ${place(each)}: ${markdownText(each.message)}`)
    .join('\n');
}

function syntaxSection(
  { statements, file, isEars }: EarsModel,
  syntax: Finding[],
  wording: Finding[],
): string[] {
  const byLine = new Map(
    statements.flatMap(({ criterion }) => {
      const { line, endLine } = file.range(criterion.start, criterion.start + criterion.text.length);
      return Array.from({ length: endLine - line + 1 }, (_, index) => [line + index, criterion] as const);
    }),
  );
  const isInvalid = (finding: Finding): boolean => isError(finding) || finding.excused !== undefined;
  const invalid = new Set(syntax.filter(isInvalid).flatMap(({ line }) => byLine.get(line) ?? [])).size;
  const ofWording = new Set(wording);
  const issues = [...syntax, ...wording].sort((left, right) => left.line - right.line);
  const issue = (finding: Finding): string => {
    const content = byLine.get(finding.line)?.text ?? finding.excerpt?.text ?? '';
    const topic = ofWording.has(finding)
      ? 'Wording'
      : isInvalid(finding)
        ? 'Invalid EARS Syntax'
        : 'Doubtful EARS Syntax';
    const label = isError(finding) ? 'Error' : finding.severity === 'warning' ? 'Warning' : 'Note';
    return [
      `#### Line ${finding.line}: ${topic}`,
      content && `**Content:** ${markdownCode(clip(collapseSpace(content), 2000))}`,
      `**${label}:** ${markdownText(finding.message)}`,
      finding.fix && `**Fix:** ${markdownText(finding.fix)}`,
    ]
      .filter(Boolean)
      .join('\n');
  };
  return [
    '## EARS Syntax Validation',
    result(issues, isEars && statements.length > 0),
    `**Valid Statements:** ${isEars ? statements.length - invalid : 0}\n**Invalid Statements:** ${invalid}`,
    issues.length > 0 ? '### Issues' : '',
    ...issues.map(issue),
  ];
}

function structureSection({ state }: EarsModel, findings: Finding[]): string[] {
  const from =
    (...rules: string[]) =>
    (finding: Finding) =>
      !finding.notChecked && rules.includes(finding.rule);
  const items = checklist(findings, [
    ['All requirements have titles', from('ears/title')],
    ['All requirements have objectives', from('ears/objective')],
    ['All requirements have acceptance criteria', from('ears/no-criteria', 'ears/criteria-heading')],
  ]);
  const isRead = state === 'read';
  return [
    '## Requirements Structure',
    result(findings, isRead),
    isRead ? items : 'Found no requirements.',
    notes(findings),
  ];
}

function coverageSection(model: EarsModel, findings: Finding[]): string[] {
  const coverage = coverageOf(model);
  const rows = model.requirements.map((requirement) => {
    const name = (requirement.id?.family === '' ? 'Req ' : '') + citationOf(requirement);
    const tasks = [...(coverage.get(requirement) ?? [])].join(', ');
    return `| ${markdownText(name)} | ${tasks ? 'OK' : '-'} | ${tasks || '-'} |`;
  });
  const table = ['| Requirement | Covered | Tasks |', '|-------------|---------|-------|', ...rows].join(
    '\n',
  );
  return [
    '## Task Coverage',
    result(findings, rows.length > 0),
    rows.length > 0 ? table : '',
    notes(findings),
  ];
}

function designSection(findings: Finding[]): string[] {
  const about = (name: string) => (finding: Finding) =>
    finding.notChecked || finding.subject.startsWith(name);
  const items = checklist(findings, [
    ['Overview section', about('Overview')],
    ['Architecture diagram', about('Architecture')],
    ['Components section', about('Components')],
    ['Data Models section', about('Data Models')],
  ]);
  return [
    '## Design Completeness',
    result(findings, !findings.some((each) => each.notChecked)),
    items,
    notes(findings),
  ];
}

function summarySection({ ok, findings }: Verdict): string[] {
  // The faults of one criterion share a fix, and so are one action.
  const action = (faults: Finding[]): string => {
    const first = faults[0] as Finding;
    const words = [...faults.map(({ message }) => message), ...(first.fix ? ['Fix:', first.fix] : [])];
    return `${place(first)}: ${markdownText(words.join(' '))}`;
  };
  // Under --strict a spec fails on its warnings alone.
  const blocking =
    findings.some(isError) || ok
      ? findings.filter(isError)
      : findings.filter(({ severity }) => severity === 'warning');
  const byFix = groupBy(blocking, (finding) => `${place(finding)} ${finding.fix}`);
  const actions = Array.from(byFix.values(), (faults, index) => `${index + 1}. ${action(faults)}`);
  const counts = `${countSeverity(findings, 'error')} errors, ${countSeverity(findings, 'warning')} warnings`;
  return [
    '## Summary',
    `**Overall Status:** ${ok ? 'PASSED' : 'FAILED'}\n**Total Issues:** ${counts}`,
    `### Required Actions\n${actions.join('\n') || 'None.'}`,
  ];
}
