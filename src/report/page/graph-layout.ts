import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from '../../core/collections.ts';
import type { FeatureNode } from '../../core/format.ts';
import { LIMITS } from '../../core/limits.ts';

export const NODE = { width: 176, height: 46 };
const SPACING = { nodesep: 14, edgesep: 8, ranksep: 36, marginx: 16, marginy: 16 };

export interface Point {
  x: number;
  y: number;
}

/** From a dependency to the feature that needs it, by index. */
interface Link {
  from: number;
  to: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** By the feature's index: the centre of its box. */
  nodes: Map<number, Point>;
  edges: (Link & { points: Point[]; isCyclic: boolean })[];
}

/** Lays out the features that have or are a dependency. Undefined when that would take too long. */
export function layOut(features: readonly FeatureNode[]): Drawing | undefined {
  const stated = features.flatMap(({ dependencies }, to) => dependencies.map((from) => ({ from, to })));
  if (stated.length > LIMITS.graphLinks) return undefined;
  const links = withoutImplied(stated);
  const levels = levelsOf(links);
  const span = ({ from, to }: Link): number => Math.abs((levels.get(to) ?? 0) - (levels.get(from) ?? 0));
  // The layout's work grows with the levels that its lines pass through.
  if (links.reduce((sum, link) => sum + span(link), 0) > LIMITS.graphSpans) return undefined;

  // A page scrolls down more easily than sideways, so the drawing's longer side runs down.
  const rows = [...groupBy(levels.values(), (level) => level).values()];
  const rankdir = rows.some((row) => row.length >= rows.length) || rows.length <= 5 ? 'LR' : 'TB';
  const graph = new Graph().setGraph({ rankdir, ...SPACING });
  for (const index of levels.keys()) graph.setNode(String(index), { ...NODE });
  // dagre gives a feature that needs itself no usable line, so that link gets no points.
  for (const { from, to } of links) if (from !== to) graph.setEdge(String(from), String(to), {});
  if (links.length > 0) layout(graph);
  const leaving = groupBy(links, ({ from }) => from);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: new Map([...levels.keys()].map((index) => [index, graph.node(String(index))])),
    edges: links.map((link) => ({
      ...link,
      points: link.from === link.to ? [] : graph.edge(String(link.from), String(link.to)).points,
      isCyclic: reachedFrom(link.to, (index) => leaving.get(index) ?? []).has(link.from),
    })),
  };
}

/** Drops each link that a longer path implies. One at a time, so that the links of a cycle are not all dropped. */
function withoutImplied(links: readonly Link[]): Link[] {
  const kept = new Set(links);
  const leaving = groupBy(links, ({ from }) => from);
  for (const link of links) {
    kept.delete(link);
    const reached = reachedFrom(
      link.from,
      (index) => leaving.get(index)?.filter((next) => kept.has(next)) ?? [],
    );
    if (link.from === link.to || !reached.has(link.to)) kept.add(link);
  }
  return [...kept];
}

function reachedFrom(start: number, leaving: (index: number) => Link[]): Set<number> {
  const reached = new Set([start]);
  for (const index of reached) for (const { to } of leaving(index)) reached.add(to);
  return reached;
}

/** For each linked feature, the length of the longest chain that leads to it. */
function levelsOf(links: readonly Link[]): Map<number, number> {
  const arriving = groupBy(links, ({ to }) => to);
  const levels = new Map<number, number>();
  const levelOf = (index: number): number => {
    if (!levels.has(index)) {
      // Set first, so that a cycle ends.
      levels.set(index, 0);
      levels.set(index, 1 + Math.max(0, ...(arriving.get(index) ?? []).map(({ from }) => levelOf(from))));
    }
    return levels.get(index) ?? 0;
  };
  for (const { to } of links) levelOf(to);
  return levels;
}
