import type { Claim, FeatureState } from '../../core/claim.ts';
import { FEATURE_STATES } from '../../core/claim.ts';
import { clip } from '../../core/words.ts';
import type { KnownFeature } from '../claims.ts';
import { withProof } from '../claims.ts';
import { type Markup, markup } from '../markup.ts';
import type { FeatureGraph } from './data.ts';
import { type Drawing, layOut, NODE, type Point } from './graph-layout.ts';
import { pathLabel, tag, tally } from './parts.ts';
import { LOOKS, stateTag } from './proof.ts';

type Feature = KnownFeature & { isCyclic: boolean };

const OPEN_GRAPHS = 3;
/** A wider drawing would be too small to read if it were fitted to the page. */
const FITTING_WIDTH = 1600;

export function graphSection(graphs: readonly FeatureGraph[], claims: readonly Claim[]): Markup {
  const lists = graphs.map((graph) => featureList(graph, claims, graphs.length <= OPEN_GRAPHS));
  return markup`
    <p class="note">
      An arrow leads from a feature to one that needs it; those that follow from other arrows are left out.
      A feature is ready when all that it needs is marked as done.
    </p>
    <svg class="defs" aria-hidden="true">
      <marker id="arrow" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
        <path d="M0 0L8 4L0 8z"/>
      </marker>
    </svg>
    <div class="panel list">${lists}</div>`;
}

function featureList(
  { path, features: nodes }: FeatureGraph,
  claims: readonly Claim[],
  isOpen: boolean,
): Markup {
  const drawing = layOut(nodes);
  const cyclic = new Set(drawing?.edges.filter(({ isCyclic }) => isCyclic).map(({ to }) => to));
  const features = withProof(path, nodes, claims).map((each, index) => ({
    ...each,
    isCyclic: cyclic.has(index),
  }));
  const legend = (Object.keys(LOOKS) as FeatureState[]).map((state) => {
    const count = features.filter((feature) => feature.state === state).length;
    return count > 0 && stateTag(state, count);
  });
  const cycles = cyclic.size > 0 && tag(`↻ ${cyclic.size} in a cycle`, 'error');
  const done = nodes.filter(({ state }) => state === 'passing').length;
  const progress = tally({ done, total: features.length }, 'features');
  const others = features.filter((_feature, index) => !drawing?.nodes.has(index));
  const caption = drawing
    ? 'Independent features'
    : 'Too many dependencies to draw, so the features are listed';
  const tiles = others.map((feature) => markup`<li>${tile(feature, features)}</li>`);
  return markup`
    <details data-spec="${path}" ${isOpen && 'open'}>
      <summary class="row">${pathLabel(path)}<span class="facts">${cycles}${legend}${progress}</span></summary>
      ${drawing && drawing.nodes.size > 0 && [picture(path, features, drawing), asText(features, drawing)]}
      ${tiles.length > 0 && markup`<div class="loose"><p class="note">${caption}</p><ul>${tiles}</ul></div>`}
    </details>`;
}

/** Such as `waiting; in a cycle; needs pay, ship`. */
function standing({ state, isCyclic, dependencies }: Feature, all: readonly Feature[]): string {
  const needs = dependencies.map((index) => clip(all[index]?.name ?? '', 40)).join(', ');
  return [FEATURE_STATES[state], isCyclic && 'in a cycle', needs && `needs ${needs}`]
    .filter(Boolean)
    .join('; ');
}

function tile(feature: Feature, all: readonly Feature[]): Markup {
  const { name, label, state, isCyclic } = feature;
  const { sign, tone } = isCyclic ? { sign: `${LOOKS[state].sign} ↻`, tone: 'error' } : LOOKS[state];
  const [id, words] = [name === label ? '' : clip(name, 60), clip(label, 200)];
  const description = `${[id, words].filter(Boolean).join(': ')} (${standing(feature, all)})`;
  return markup`
    <div class="tile ${tone}" role="img" title="${description}"><b>${sign} ${id || FEATURE_STATES[state]}</b>${words}</div>`;
}

/** A box cuts its words short, and a drawing that fits a phone may be too small to read. */
function asText(features: readonly Feature[], { nodes }: Drawing): Markup {
  const items = features
    .filter((_feature, index) => nodes.has(index))
    .map((feature) => {
      const { name, label } = feature;
      return markup`
      <li class="entry">
        <p><b>${clip(name, 200)}</b> ${name !== label && clip(label, 200)}</p>
        <p class="note">${standing(feature, features)}</p>
      </li>`;
    });
  return markup`<details class="as-text"><summary class="row">The drawing as a list</summary><ul>${items}</ul></details>`;
}

function picture(path: string, features: readonly Feature[], drawing: Drawing): Markup {
  const [width, height] = [Math.ceil(drawing.width), Math.ceil(drawing.height)];
  const lines = drawing.edges.map(({ from, to, points, isCyclic }) => {
    const line = curve(from === to ? loopAround(drawing.nodes.get(to) as Point) : points);
    return markup`<path class="${isCyclic && 'cycle'}" data-ends="${from} ${to}" d="${line}"/>`;
  });
  const boxes = [...drawing.nodes]
    .sort(([left], [right]) => left - right)
    .map(([index, { x, y }]) => {
      const corner = markup`x="${Math.round(x - NODE.width / 2)}" y="${Math.round(y - NODE.height / 2)}"`;
      return markup`
      <foreignObject data-node="${index}" ${corner} width="${NODE.width}" height="${NODE.height}">
        ${tile(features[index] as Feature, features)}
      </foreignObject>`;
    });
  return markup`
    <div class="drawing">
      <label class="switches"><input type="checkbox" ${width <= FITTING_WIDTH && 'checked'}>Shrink to fit</label>
      <div class="graph" tabindex="0" role="group" aria-label="Dependencies in ${path}">
        <svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
          <g class="edges">${lines}</g>${boxes}
        </svg>
      </div>
    </div>`;
}

/** Out of a box's top and into its right side, within the gap between two boxes. */
function loopAround({ x, y }: Point): Point[] {
  const [right, top] = [x + NODE.width / 2, y - NODE.height / 2];
  const [left, above, beside, below] = [right - 22, top - 11, right + 14, top + 13];
  return [
    { x: left, y: top },
    { x: left, y: above },
    { x: beside, y: above },
    { x: beside, y: below },
    { x: right, y: below },
  ];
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
