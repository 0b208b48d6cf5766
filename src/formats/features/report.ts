import { singleFaults } from '../../core/causes.ts';
import { groupBy, partitionPoint } from '../../core/collections.ts';
import { markdownText } from '../../core/escape.ts';
import { type Finding, isError, resultLabel, type Verdict } from '../../core/finding.ts';
import { plural } from '../../core/words.ts';
import type { Feature } from './read/list.ts';
import type { FeaturesModel } from './read/model.ts';
import { findCycles } from './rules/dependencies.ts';
import { CRITERIA } from './rules/index.ts';
import { unverifiable } from './rules/steps.ts';

type Criterion = keyof typeof CRITERIA;

export function featuresMarkdown(list: FeaturesModel, verdict: Verdict, rulesOff: readonly string[]): string {
  const byFeature = findingsByFeature(list, singleFaults(verdict.findings));
  const integrity = verdict.findings.filter((finding) => !criterionOf(finding));
  const failing = list.features.filter((feature) => byFeature.get(feature)?.some(isError));
  const passed = list.features.length - failing.length;
  return [
    '## Features.json Validation Results',
    '',
    `File: ${markdownText(verdict.path)}`,
    '',
    '### JSON integrity',
    ...(integrity.length > 0
      ? integrity.map((finding) => resultLine(`Line ${finding.line}`, finding))
      : ['- [PASS] Valid JSON, with unique keys and ids and the right types']),
    '',
    ...list.features.flatMap((feature) => [
      `### ${markdownText(feature.id && feature.label ? `${feature.id}: ${feature.label}` : feature.name)}`,
      ...(Object.keys(CRITERIA) as Criterion[]).flatMap((criterion) => {
        const own = byFeature.get(feature)?.filter((finding) => criterionOf(finding) === criterion) ?? [];
        if (own.length > 0) return own.map((finding) => resultLine(criterion, finding));
        if (CRITERIA[criterion].some(({ id, level }) => level !== 'warning' && rulesOff.includes(id))) {
          return [`- [NOT CHECKED] ${criterion}: switched off in the config`];
        }
        const [label, text] = resultWithoutFindings(criterion, feature, list, byFeature.get(feature));
        return [`- [${label}] ${criterion}: ${markdownText(text)}`];
      }),
      '',
    ]),
    '### Overall Summary',
    ...(list.containers.length > 0
      ? [
          `${passed} of ${list.features.length} features are well defined, ${failing.length} need improvement. That says nothing of whether they work.`,
          '',
          `Items needing improvement: ${failing.map((feature) => markdownText(feature.name)).join(', ') || 'none'}`,
        ]
      : ['The features are not checked until the file can be read as a list.']),
  ].join('\n');
}

/** A cycle is reported once, and counts against each feature in it. */
function findingsByFeature(
  list: FeaturesModel,
  findings: readonly Finding[],
): Map<Feature | undefined, Finding[]> {
  const byFeature = groupBy(findings, (finding) => {
    const offset = list.file.lineStart(finding.line) + finding.column - 1;
    const feature = list.features[partitionPoint(list.features, ({ node }) => node.offset <= offset) - 1];
    return feature && offset < feature.node.offset + feature.node.length ? feature : undefined;
  });
  for (const { members, to } of findCycles(list)) {
    const finding = byFeature.get(to)?.find(({ rule }) => rule === 'features/cycle');
    for (const feature of finding ? members : []) {
      byFeature.set(feature, [...new Set([...(byFeature.get(feature) ?? []), finding as Finding])]);
    }
  }
  return byFeature;
}

function criterionOf(finding: Finding): string | undefined {
  return Object.entries(CRITERIA).find(([, rules]) => rules.some((rule) => rule.id === finding.rule))?.[0];
}

function resultLine(topic: string, finding: Finding): string {
  const fix = finding.fix ? ` Fix: ${finding.fix}` : '';
  return `- [${resultLabel(finding)}] ${topic}: ${markdownText(finding.message + fix)}`;
}

function resultWithoutFindings(
  criterion: Criterion,
  feature: Feature,
  list: FeaturesModel,
  others: readonly Finding[] = [],
): [string, string] {
  const texts = (field: Feature['steps']): string[] => field?.entries.map((entry) => entry.text) ?? [];
  const [steps, tests, dependencies] = [
    texts(feature.steps),
    texts(feature.tests),
    texts(feature.dependencies),
  ];
  switch (criterion) {
    case 'Specificity': {
      const vague = others.find(({ rule, notChecked }) => rule === unverifiable.id && !notChecked);
      if (vague) return [resultLabel(vague), 'no step is concrete'];
      return [
        steps.length > 0 ? 'PASS' : 'NOT CHECKED',
        `${plural(steps.length, 'verification step')} included`,
      ];
    }
    case 'Independence':
      return [
        'PASS',
        dependencies.length > 0
          ? `depends on ${dependencies.join(', ')}, with no cycle`
          : 'no external dependencies',
      ];
    case 'Verifiability':
      if (steps.length === 0) return ['NOT CHECKED', 'there are no steps'];
      return list.isEnglish
        ? ['PASS', 'all steps are verifiable']
        : ['NOT CHECKED', 'the steps are not in English'];
    case 'Testability':
      return tests.length > 0
        ? ['PASS', `${tests.join(', ')} path specified`]
        : ['NOT CHECKED', 'no "tests" field'];
  }
}
