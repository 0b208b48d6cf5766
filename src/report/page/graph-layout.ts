import { Graph, layout } from '@dagrejs/dagre';
import type { FeatureNode } from '../../core/format.ts';
import { LIMITS } from '../../core/limits.ts';

export const NODE = { width: 184, height: 46 };

export interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** By the feature's index: the centre of its box. */
  nodes: Map<number, Point>;
  /** Each leads from a dependency to the feature that waits for it. */
  edges: { from: number; to: number; points: Point[] }[];
}

/** Lays out the features that have or are a dependency. Undefined when that would take too long. */
export function layOut(features: readonly FeatureNode[]): Drawing | undefined {
  const links = features.flatMap(({ dependencies }, to) => dependencies.map((from) => ({ from, to })));
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  if (links.length > LIMITS.graphLinks || bends(features, links) > LIMITS.graphBends) return undefined;

  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: 14,
    edgesep: 8,
    ranksep: 48,
    marginx: 16,
    marginy: 16,
  });
  for (const index of linked) graph.setNode(String(index), { ...NODE });
  for (const { from, to } of links) graph.setEdge(String(from), String(to), {});
  if (links.length > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: new Map([...linked].map((index) => [index, graph.node(String(index))])),
    edges: links.map((link) => ({ ...link, points: graph.edge(String(link.from), String(link.to)).points })),
  };
}

/** The layout's work grows with the columns that its lines pass through, which this estimates. */
function bends(features: readonly FeatureNode[], links: readonly { from: number; to: number }[]): number {
  const depths = new Map<number, number>();
  const depthOf = (index: number): number => {
    if (!depths.has(index)) {
      // Set first, so that a cycle ends.
      depths.set(index, 0);
      depths.set(index, 1 + Math.max(0, ...(features[index]?.dependencies ?? []).map(depthOf)));
    }
    return depths.get(index) ?? 0;
  };
  return links.reduce((sum, { from, to }) => sum + Math.abs(depthOf(to) - depthOf(from)), 0);
}
