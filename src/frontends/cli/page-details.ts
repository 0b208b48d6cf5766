import { groupBy } from '../../core/collections.ts';
import type { Report, Verdict } from '../../core/finding.ts';
import type { Task } from '../../core/requirement.ts';
import type { Checker } from '../../engine/checker.ts';
import type { FeatureGraph, Matrix, MatrixRow } from '../../report/page/data.ts';
import { isCounted } from '../../trace/requirements/item.ts';
import { readRequirements } from '../../trace/requirements/read.ts';
import { citable } from '../../trace/requirements/scopes.ts';
import { type TracedRequirement, traceTests } from '../../trace/trace.ts';
import { loadVerdict } from './spec-details.ts';

type TaskTag = MatrixRow['tasks'][number];

interface Details {
  requirementFiles: Omit<Matrix, 'rows'>[];
  /** `key` is a file and an id, as `cited` writes it. */
  links: { key: string; task: TaskTag }[];
  graphs: FeatureGraph[];
}

const cited = (file: string, id: string): string => `${file}#${citable(id)}`;

/** What the report page shows besides the verdicts. */
export async function pageDetails(
  report: Report,
  checker: Checker,
): Promise<{ matrices: Matrix[]; graphs: FeatureGraph[] }> {
  const details: Details[] = [];
  // One at a time, so that only one model is held.
  for (const verdict of report.specs) details.push(await detailsOf(verdict, checker));
  const files = new Map(details.flatMap((each) => each.requirementFiles).map((each) => [each.file, each]));
  const links = details.flatMap((each) => each.links);
  const byKey = groupBy(links, ({ key }) => key);
  const tasksOf = ({ file, id, parentId }: TracedRequirement): TaskTag[] => [
    ...new Set([id, parentId].flatMap((each) => byKey.get(cited(file, each)) ?? []).map(({ task }) => task)),
  ];

  // Every spec is traced, since whether a test's citation is ambiguous depends on all of them.
  const traced =
    files.size > 0
      ? (await traceTests(checker.files, await readRequirements(checker), [''], checker.config)).requirements
      : [];
  const matrices = [...groupBy(traced, ({ file }) => file)].flatMap(([file, items]) => {
    const own = files.get(file);
    return own ? [{ ...own, rows: items.map((item) => toRow(item, tasksOf(item))) }] : [];
  });
  return { matrices, graphs: details.flatMap((each) => each.graphs) };
}

async function detailsOf(verdict: Verdict, checker: Checker): Promise<Details> {
  const { format, model } = (await loadVerdict(verdict, checker)) ?? {};
  const own = { spec: verdict.path, hasTasks: format?.tasksCite === true };
  const features = format?.features?.(model) ?? [];
  return {
    requirementFiles: format?.requirements?.(model).map(({ file }) => ({ ...own, file: file.path })) ?? [],
    links: format?.tasks?.(model).flatMap(linksOf) ?? [],
    graphs: features.length > 0 ? [{ path: verdict.path, features }] : [],
  };
}

function linksOf({ id, title, done, isOptional, links }: Task): Details['links'] {
  const task = { id, title, done, isOptional };
  return links.map(({ requirement, criterion }) => ({
    key: cited(requirement.file.path, (criterion ?? requirement).id),
    task,
  }));
}

function toRow(item: TracedRequirement, tasks: TaskTag[]): MatrixRow {
  const { id, parentId, title, text, tests } = item;
  // An id that is made from the title says nothing more.
  const isOwnId = !parentId.endsWith(citable(title)) || title === '';
  const ownId = id.startsWith(`${parentId}/`) ? id.slice(parentId.length + 1) : id;
  const requirement = [isOwnId && parentId, title].filter(Boolean).join(' · ');
  return {
    id: ownId,
    requirement,
    text,
    tasks,
    tests,
    exemption: isCounted(item) ? undefined : item.class,
  };
}
