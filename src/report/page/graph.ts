import truncate from 'cli-truncate';
import { printable } from '../../core/escape.ts';
import type { FeatureNode } from '../../core/format.ts';
import { clip } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { FeatureGraph } from './data.ts';
import { type Drawing, layOut, NODE, type Point } from './graph-layout.ts';
import { pathLabel, tally } from './parts.ts';

const STATES = {
  passing: { sign: '✓', tone: 'pass' },
  ready: { sign: '▸', tone: 'info' },
  waiting: { sign: '○', tone: 'unchecked' },
} as const;

const OPEN_GRAPHS = 3;

export function graphSection(graphs: readonly FeatureGraph[]): Markup {
  const lists = graphs.map(({ path, features }) => {
    const count = (state: string): number => features.filter((feature) => feature.state === state).length;
    const legend = Object.entries(STATES).map(
      ([state, { sign, tone }]) =>
        count(state) > 0 && markup`<span class="tag ${tone}">${sign} ${count(state)} ${state}</span>`,
    );
    const drawing = layOut(features);
    const others = features.filter((_feature, index) => !drawing?.nodes.has(index));
    const caption = drawing
      ? 'Features that have no dependency and are none:'
      : 'Too many dependencies to draw, so the features are listed:';
    return markup`
<details ${graphs.length <= OPEN_GRAPHS && 'open'}><summary class="row">${pathLabel(path)}<span class="facts">${legend}${tally({ done: count('passing'), total: features.length }, 'features')}</span></summary>${
      drawing && drawing.nodes.size > 0 && picture(path, features, drawing)
    }${others.length > 0 && markup`<div class="loose"><p class="note">${caption}</p><ul>${others.map((feature) => tile(feature, features))}</ul></div>`}</details>`;
  });
  return markup`<p class="note">An arrow leads from a feature to one that needs it. A feature is ready when all that it needs is passing.</p>
<svg class="defs" aria-hidden="true"><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></svg>
<div class="panel list">${lists}</div>`;
}

function describe({ name, label, state, dependencies }: FeatureNode, all: readonly FeatureNode[]): string {
  const needs = dependencies.map((index) => clip(all[index]?.name ?? '', 40)).join(', ');
  return `${clip(name, 200)}${label === name || label === '' ? '' : `: ${clip(label, 200)}`} (${state}${needs && `; needs ${needs}`})`;
}

function tile(feature: FeatureNode, all: readonly FeatureNode[]): Markup {
  const { sign, tone } = STATES[feature.state];
  const { name, label } = feature;
  return markup`
<li class="${tone}" title="${describe(feature, all)}"><b>${sign}${name !== label && ` ${clip(name, 40)}`}</b> ${clip(label)}</li>`;
}

function picture(
  path: string,
  features: readonly FeatureNode[],
  { width, height, nodes, edges }: Drawing,
): Markup {
  const cut = (text: string, columns: number): string => truncate(printable(clip(text)), columns);
  const lines = edges.map(
    ({ from, to, points }) => markup`<path data-ends="${from} ${to}" d="${curve(points)}"/>`,
  );
  const boxes = [...nodes].map(([index, { x, y }]) => {
    const feature = features[index] as FeatureNode;
    const { sign, tone } = STATES[feature.state];
    const second = feature.label === feature.name || feature.label === '' ? feature.state : feature.label;
    return markup`
<g class="node ${tone}" data-node="${index}" role="img" transform="translate(${Math.round(x - NODE.width / 2)} ${Math.round(y - NODE.height / 2)})"><title>${describe(feature, features)}</title><rect width="${NODE.width}" height="${NODE.height}" rx="8"/><text x="10" y="19">${sign} ${cut(feature.name, 20)}</text><text x="10" y="36">${cut(second, 26)}</text></g>`;
  });
  const [w, h] = [Math.ceil(width), Math.ceil(height)];
  return markup`<div class="drawing"><label class="switches"><input type="checkbox">Fit to width</label><div class="graph" tabindex="0" role="group" aria-label="Dependencies in ${path}"><svg width="${w}" height="${h}" viewBox="0 0 ${w} ${h}"><g class="edges">${lines}</g>${boxes}</svg></div></div>`;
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
