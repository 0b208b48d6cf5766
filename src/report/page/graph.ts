import type { FeatureNode } from '../../core/format.ts';
import { clip } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { FeatureGraph } from './data.ts';
import { type Drawing, layOut, NODE, type Point } from './graph-layout.ts';
import { pathLabel, tag, tally } from './parts.ts';

const STATES = {
  passing: { sign: '✓', tone: 'pass' },
  ready: { sign: '▸', tone: 'info' },
  waiting: { sign: '○', tone: 'unchecked' },
} as const;

const OPEN_GRAPHS = 3;
/** A wider drawing would be too small to read if it were fitted to the page. */
const FITTING_WIDTH = 1600;

export function graphSection(graphs: readonly FeatureGraph[]): Markup {
  const lists = graphs.map((graph) => featureList(graph, graphs.length <= OPEN_GRAPHS));
  return markup`
    <p class="note">
      An arrow leads from a feature to one that needs it; those that follow from other arrows are left out.
      A feature is ready when all that it needs is passing.
    </p>
    <svg class="defs" aria-hidden="true">
      <marker id="arrow" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
        <path d="M0 0L8 4L0 8z"/>
      </marker>
    </svg>
    <div class="panel list">${lists}</div>`;
}

function featureList({ path, features }: FeatureGraph, isOpen: boolean): Markup {
  const count = (state: string): number => features.filter((feature) => feature.state === state).length;
  const legend = Object.entries(STATES).map(
    ([state, { sign, tone }]) => count(state) > 0 && tag(`${sign} ${count(state)} ${state}`, tone),
  );
  const progress = tally({ done: count('passing'), total: features.length }, 'features');
  const drawing = layOut(features);
  const others = features.filter((_feature, index) => !drawing?.nodes.has(index));
  const caption = drawing
    ? 'Independent features'
    : 'Too many dependencies to draw, so the features are listed';
  const tiles = others.map((feature) => markup`<li>${tile(feature, features)}</li>`);
  return markup`
    <details ${isOpen && 'open'}>
      <summary class="row">${pathLabel(path)}<span class="facts">${legend}${progress}</span></summary>
      ${drawing && drawing.nodes.size > 0 && picture(path, features, drawing)}
      ${tiles.length > 0 && markup`<div class="loose"><p class="note">${caption}</p><ul>${tiles}</ul></div>`}
    </details>`;
}

function tile({ name, label, state, dependencies }: FeatureNode, all: readonly FeatureNode[]): Markup {
  const { sign, tone } = STATES[state];
  const needs = dependencies.map((index) => clip(all[index]?.name ?? '', 40)).join(', ');
  const [id, words] = [name === label ? '' : clip(name, 60), clip(label, 200)];
  const description = `${[id, words].filter(Boolean).join(': ')} (${state}${needs && `; needs ${needs}`})`;
  return markup`
    <div class="tile ${tone}" role="img" title="${description}"><b>${sign} ${id || state}</b>${words}</div>`;
}

function picture(path: string, features: readonly FeatureNode[], drawing: Drawing): Markup {
  const [width, height] = [Math.ceil(drawing.width), Math.ceil(drawing.height)];
  const lines = drawing.edges.map(
    ({ from, to, points }) => markup`<path data-ends="${from} ${to}" d="${curve(points)}"/>`,
  );
  const boxes = [...drawing.nodes]
    .sort(([left], [right]) => left - right)
    .map(([index, { x, y }]) => {
      const corner = markup`x="${Math.round(x - NODE.width / 2)}" y="${Math.round(y - NODE.height / 2)}"`;
      return markup`
      <foreignObject data-node="${index}" ${corner} width="${NODE.width}" height="${NODE.height}">
        ${tile(features[index] as FeatureNode, features)}
      </foreignObject>`;
    });
  return markup`
    <div class="drawing">
      <label class="switches"><input type="checkbox" ${width <= FITTING_WIDTH && 'checked'}>Shrink to fit</label>
      <div class="graph" tabindex="0" role="group" aria-label="Dependencies in ${path}">
        <svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" style="--least:${Math.min(width, 640)}px">
          <g class="edges">${lines}</g>${boxes}
        </svg>
      </div>
    </div>`;
}

/** A line through the points with its corners rounded. */
function curve(points: readonly Point[]): string {
  const at = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;
  const steps = points.map((point, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${at(point)}`;
    return next
      ? `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`
      : `L${at(point)}`;
  });
  return steps.join('');
}
