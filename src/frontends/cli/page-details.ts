import { groupBy } from '../../core/collections.ts';
import type { Report, Verdict } from '../../core/finding.ts';
import type { Task } from '../../core/requirement.ts';
import type { Checker } from '../../engine/checker.ts';
import type { FeatureGraph, Matrix, MatrixRow } from '../../report/page/data.ts';
import { readRequirements } from '../../trace/requirements/read.ts';
import { citable } from '../../trace/requirements/scopes.ts';
import { type TracedRequirement, traceTests } from '../../trace/trace.ts';
import { loadVerdict } from './spec-details.ts';

type TaskTag = MatrixRow['tasks'][number];

interface Details {
  requirementFiles: string[];
  /** `key` is a file and an id, as `cited` writes it. */
  links: { key: string; file: string; task: TaskTag }[];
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
  const files = new Set(details.flatMap((each) => each.requirementFiles));
  const links = details.flatMap((each) => each.links);
  const [byKey, planned] = [groupBy(links, ({ key }) => key), new Set(links.map(({ file }) => file))];
  const tasksOf = ({ file, id, parentId }: TracedRequirement): TaskTag[] => [
    ...new Set([id, parentId].flatMap((each) => byKey.get(cited(file, each)) ?? []).map(({ task }) => task)),
  ];

  // Every spec is traced, since whether a test's citation is ambiguous depends on all of them.
  const traced =
    files.size > 0 ? (await traceTests(checker.files, await readRequirements(checker))).requirements : [];
  const matrices = [...groupBy(traced, ({ file }) => file)]
    .filter(([file]) => files.has(file))
    .map(([file, items]) => ({
      file,
      hasTasks: planned.has(file),
      rows: items.map((item) => toRow(item, tasksOf(item))),
    }));
  return { matrices, graphs: details.flatMap((each) => each.graphs) };
}

async function detailsOf(verdict: Verdict, checker: Checker): Promise<Details> {
  const { format, model } = (await loadVerdict(verdict, checker)) ?? {};
  const features = format?.features?.(model) ?? [];
  return {
    requirementFiles: format?.requirements?.(model).map(({ file }) => file.path) ?? [],
    links: format?.tasks?.(model).flatMap(linksOf) ?? [],
    graphs: features.length > 0 ? [{ path: verdict.path, features }] : [],
  };
}

function linksOf({ id, title, done, links }: Task): Details['links'] {
  const task = { id, title, done };
  return links.map(({ requirement, criterion }) => {
    const file = requirement.file.path;
    return { key: cited(file, (criterion ?? requirement).id), file, task };
  });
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
    exemption: item.class === 'TESTABLE' ? undefined : item.class,
  };
}
