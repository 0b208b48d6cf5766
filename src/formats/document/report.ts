import { groupBy } from '../../core/collections.ts';
import { markdownCode, markdownText } from '../../core/escape.ts';
import { type Finding, isError, resultLabel, type Verdict } from '../../core/finding.ts';
import { clip } from '../../core/words.ts';
import { allFields, type DocumentModel } from './read/model.ts';
import { findField, isComplete } from './read/required.ts';
import { fieldSubject } from './rules/fields.ts';
import { unpopulated } from './rules/placeholders.ts';

export function documentMarkdown(model: DocumentModel, verdict: Verdict): string {
  const title = markdownText(model.template.title);
  const advice = verdict.findings.filter((finding) => finding.rule === unpopulated.id);
  const issues = verdict.findings.filter((finding) => !advice.includes(finding));
  const blocks = verdict.ok
    ? [`# ✅ ${title} Validation: PASSED`, ...success(model, issues)]
    : [`# ❌ ${title} Validation: FAILED`, ...failure(model, issues, advice)];
  return blocks.filter(Boolean).join('\n\n');
}

function success(model: DocumentModel, notes: readonly Finding[]): string[] {
  const { content, template, file } = model;
  const more = template.summary.map((name) => findField(name, content.document.root, content));
  const facts = [...allFields(model), ...more]
    .filter((field) => field.state === 'filled')
    .map(({ name, value }) => `- **${markdownText(name)}:** ${markdownText(clip(value))}`);
  const sections = model.sections.filter(isComplete).map(({ name }) => markdownText(name));
  return [
    '## Summary',
    [
      `- **File:** ${markdownCode(file.path)}`,
      ...facts,
      ...(sections.length > 0 ? [`- **Sections filled in:** ${sections.join(', ')}`] : []),
    ].join('\n'),
    notes.length > 0
      ? 'Good work: nothing blocks this document. These points are worth a look:'
      : 'Good work: everything that is required is filled in.',
    ...checklist(model, notes),
    `**Next step:** ${markdownText(template.nextStep ?? 'Commit it.')}`,
  ];
}

function failure(model: DocumentModel, issues: readonly Finding[], advice: readonly Finding[]): string[] {
  return [
    `${markdownCode(model.file.path)} is not ready yet: some of what it must hold is missing or is still template text.`,
    '**Issues found:**',
    ...checklist(model, issues),
    ...advice.map(({ message, fix = '' }) => `> ⚠️ ${markdownText(`${message} ${fix}`)}`),
    `**Next step:** Work through the list above, then run ${markdownCode(`specgate check ${model.specPath}`)} again.`,
  ];
}

function checklist(model: DocumentModel, findings: readonly Finding[]): string[] {
  const topics = findings.map((finding) => ({ finding, ...topicOf(model, finding) }));
  return [...groupBy(topics, ({ section }) => section)].flatMap(([section, items]) => [
    `## ${markdownText(section)}`,
    items
      .map(({ finding, label }) => {
        const note = isError(finding) ? '' : ` (${resultLabel(finding)})`;
        return `- [ ] ${markdownText(`${label}${note}: ${finding.message} ${finding.fix ?? ''}`.trimEnd())}`;
      })
      .join('\n'),
  ]);
}

function topicOf(model: DocumentModel, finding: Finding): { section: string; label: string } {
  const { content, file, sections } = model;
  const field =
    finding.rule.endsWith('-field') &&
    allFields(model).find((each) => fieldSubject(each) === finding.subject);
  if (field) return { section: field.sectionName ?? 'General', label: field.name };
  if (finding.rule.endsWith('-section')) return { section: finding.subject, label: 'Section' };
  const offset = file.lineStart(finding.line);
  const required = sections.find(({ section }) => section && section.start <= offset && offset < section.end);
  const around = content.sectionAt(offset);
  return {
    section: required?.name ?? (around.depth > 1 ? around.title : 'General'),
    label: `Line ${finding.line}`,
  };
}
