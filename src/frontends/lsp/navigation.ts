import {
  type Hover,
  type Location,
  MarkupKind,
  type Position,
  type Range,
  type ReferenceParams,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { markdownCode, markdownText } from '../../core/escape.ts';
import type { TaskLink } from '../../core/requirement.ts';
import type { Rule } from '../../core/rule.ts';
import type { Place } from '../../core/text-file.ts';
import { clip, collapseSpace } from '../../core/words.ts';
import { specsOf } from '../../engine/discover.ts';
import { holds, toRange } from './diagnostics.ts';
import type { OpenFile } from './projects.ts';

export type RuleText = Pick<Rule<unknown>, 'id' | 'summary' | 'reason'>;

const CITED_LENGTH = 600;

/** From a task's citation to the criterion or requirement that it cites. */
export async function definitions(
  file: OpenFile,
  { position }: TextDocumentPositionParams,
): Promise<Location[]> {
  const links = await linksAt(file, position);
  return links.map((link) => locationOf(file, link.criterion ?? link.requirement));
}

/** From a criterion or requirement to the tasks that cite it. */
export async function references(
  file: OpenFile,
  { position, context }: ReferenceParams,
): Promise<Location[]> {
  const isOnLine = (place?: Place): boolean => {
    const range = place?.file.path === file.path && rangeOf(place);
    return range && range.start.line <= position.line && position.line <= range.end.line;
  };
  const links = await linksAround(file);
  const exact = links.filter(({ criterion }) => isOnLine(criterion));
  const citing = exact.length > 0 ? exact : links.filter(({ requirement }) => isOnLine(requirement));
  const cited = citing[0] && (exact[0]?.criterion ?? citing[0].requirement);
  return [...(cited && context.includeDeclaration ? [cited] : []), ...citing].map((place) =>
    locationOf(file, place),
  );
}

/** The reason for each rule that is broken here, and the text of whatever is cited here. */
export async function hover(
  file: OpenFile,
  position: Position,
  rules: readonly RuleText[],
): Promise<Hover | null> {
  const findings = await file.project.findingsIn(file.path);
  const broken = new Set(findings.filter((each) => holds(toRange(each), position)).map(({ rule }) => rule));
  const reasons = rules
    .filter(({ id }) => broken.has(id))
    .map(
      ({ id, summary, reason }) => `${markdownCode(id)}: ${markdownText(summary)}\n\n${markdownText(reason)}`,
    );
  const cited = (await linksAt(file, position)).map(({ criterion, requirement }) => {
    const text = criterion?.text ?? `${requirement.title} ${requirement.text}`;
    const id = markdownCode((criterion ?? requirement).id);
    return `${id}: ${markdownText(clip(collapseSpace(text), CITED_LENGTH))}`;
  });
  const value = [...reasons, ...cited].join('\n\n---\n\n');
  return value === '' ? null : { contents: { kind: MarkupKind.Markdown, value } };
}

async function linksAround({ project, path }: OpenFile): Promise<TaskLink[]> {
  const checker = await project.checker();
  if (!checker) return [];
  const specs = await Promise.all(specsOf([path], checker.config).map((spec) => checker.load(spec)));
  return specs.flatMap((spec) => spec?.format.tasks?.(spec.model) ?? []).flatMap(({ links }) => links);
}

async function linksAt(file: OpenFile, position: Position): Promise<TaskLink[]> {
  return (await linksAround(file)).filter(
    (link) => link.file.path === file.path && holds(rangeOf(link), position),
  );
}

function rangeOf({ file, start, end }: Place): Range {
  return toRange(file.range(start, end ?? file.lineEnd(file.lineAt(start))));
}

function locationOf({ project }: OpenFile, place: Place): Location {
  return { uri: project.uriOf(place.file.path), range: rangeOf(place) };
}
