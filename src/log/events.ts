import type { SpecRef } from '../core/format.ts';
import type { Feature, FeatureList } from '../formats/features/read/list.ts';
import { guardedKind } from '../guard/compare/guarded-files.ts';
import { listInVersion } from '../guard/compare/list-version.ts';
import type { Side } from '../guard/compare/side.ts';
import type { TaskEvent } from '../guard/goals/specs/commit.ts';
import { goalSpecsOf } from '../guard/goals/specs/paths.ts';
import type { Judgement } from '../guard/judge/judge.ts';
import type { Proposal } from '../guard/judge/proposal.ts';
import type { Step } from '../guard/judge/range-steps.ts';
import type { Events, Item, LogCommit, Unit } from '../report/log/data.ts';
import { loadSpec } from './tallies.ts';

export type CommitEvents = Pick<LogCommit, Unit | 'newLists'>;

/** The progress that a commit itself makes or takes back. */
export async function eventsOf({ proposals }: Step, judgement: Judgement): Promise<CommitEvents> {
  const [proposal, ...others] = proposals;
  // What a merge takes unchanged from one of its parents is not new.
  const own = {
    ...proposal,
    paths: proposal.paths.filter((path) => others.every(({ paths }) => paths.includes(path))),
  };
  const [{ added, removed }, arrived] = await Promise.all([
    listsOf(own, proposals),
    others.length > 0 ? [] : tickedOnArrival(proposal),
  ]);
  // A list that is moved brings its progress along.
  const keyOf = ({ name, label }: Feature): string => `${name}\n${label}`;
  const carried = new Set(
    removed.flatMap(({ features }) => features.filter(({ passes }) => passes).map(keyOf)),
  );
  const { flipped, reopened, tasks } = judgement;
  const known = new Set(tasks.ticked.map(({ spec }) => spec));
  return {
    features: {
      done: flipped.filter(({ feature }) => !carried.has(keyOf(feature))).map(featureItem),
      reopened: reopened.map(featureItem),
    },
    tasks: {
      done: [...tasks.ticked, ...arrived.filter(({ spec }) => !known.has(spec))],
      reopened: tasks.reopened,
    },
    newLists: added.map(({ file, features }) => ({
      path: file.path,
      done: features.filter(({ passes }) => passes).length,
      total: features.length,
    })),
  };
}

function featureItem({ list, feature: { id, label, name } }: Judgement['flipped'][number]): Item {
  return { spec: list.file.path, id, title: label || (id === undefined ? name : '') };
}

/** The lists at paths where no parent has a file, and those whose file is gone. */
async function listsOf(
  { parent, result, paths, config }: Proposal,
  proposals: readonly Proposal[],
): Promise<Record<'added' | 'removed', FeatureList[]>> {
  const onlyIn = async (side: Side, absentFrom: readonly Side[]): Promise<FeatureList[]> => {
    const lists = paths
      .filter((path) => guardedKind(path, config) === 'list')
      .map(async (path) => {
        const [version, ...others] = await Promise.all([side, ...absentFrom].map((each) => each.read(path)));
        return (others.every((other) => !other) && listInVersion(version, path, config)) || [];
      });
    return (await Promise.all(lists)).flat();
  };
  const parents = proposals.map((each) => each.parent);
  const [added, removed] = await Promise.all([onlyIn(result, parents), onlyIn(parent, [result])]);
  return { added, removed };
}

/** The ticks with which new specs come. Those of a spec that the commit removes have only moved. */
async function tickedOnArrival({ parent, result, paths, config }: Proposal): Promise<TaskEvent[]> {
  const specs = goalSpecsOf(paths, config);
  if (specs.length === 0) return [];
  const [before, after] = await Promise.all([parent.tree(), result.tree()]);
  const tickedIn = async (files: typeof after, others: typeof after): Promise<TaskEvent[]> => {
    const isOnlyHere = ({ path }: SpecRef): boolean => others.list(path).length === 0;
    const ticked = specs.filter(isOnlyHere).map(async (spec) => {
      const loaded = await loadSpec(files, spec, config);
      const tasks = loaded?.format.tasks?.(loaded.model) ?? [];
      return tasks.filter(({ done }) => done).map(({ id, title }) => ({ spec: spec.path, id, title }));
    });
    return (await Promise.all(ticked)).flat();
  };
  const arrived = await tickedIn(after, before);
  const moved = new Set(arrived.length > 0 ? (await tickedIn(before, after)).map(({ title }) => title) : []);
  return arrived.filter(({ title }) => !moved.has(title));
}

/** Each feature or task once, by the last thing that happened to it. */
export function lastEvents(all: readonly Events[]): Events {
  const last = new Map<string, { kind: keyof Events; item: Item }>();
  for (const events of all) {
    for (const kind of ['reopened', 'done'] as const) {
      // The next plan often reuses the ids of the last.
      for (const item of events[kind])
        last.set(JSON.stringify([item.spec, item.id, item.title]), { kind, item });
    }
  }
  const itemsOf = (wanted: keyof Events): Item[] =>
    [...last.values()].filter(({ kind }) => kind === wanted).map(({ item }) => item);
  return { done: itemsOf('done'), reopened: itemsOf('reopened') };
}
