import { createHash } from 'node:crypto';
import { toReport } from '../../core/finding.ts';
import { withFalseClaims } from '../claims.ts';
import { Markup, markup } from '../markup.ts';
import { plain } from '../style.ts';
import { summaryText } from '../text.ts';
import type { Origin, PageData } from './data.ts';
import { findingsSection } from './findings.ts';
import { graphSection } from './graph.ts';
import { matrixSection } from './matrix.ts';
import { overview } from './overview.ts';
import { resultMark } from './parts.ts';
import { proofSection } from './proof.ts';
import { SCRIPT } from './script.ts';
import { STYLES } from './styles.ts';

/** Nothing is fetched, and no script runs but the page's own. */
const POLICY = [
  "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
].join('; ');

/** The whole report as one file. The same input gives the same bytes. */
export function htmlReport(given: PageData): string {
  const data = { ...given, report: toReport(withFalseClaims(given.report.specs, given.claims)) };
  const { project, origin, version, report, matrices, graphs, claims } = data;
  const sections = [
    { id: 'findings', title: 'Findings', body: findingsSection(data) },
    ...(matrices.length > 0
      ? [{ id: 'requirements', title: 'Requirements', body: matrixSection(matrices) }]
      : []),
    ...(claims.length > 0 ? [{ id: 'proof', title: 'Proof', body: proofSection(claims) }] : []),
    ...(graphs.length > 0 ? [{ id: 'features', title: 'Features', body: graphSection(graphs, claims) }] : []),
  ];
  const isEmpty = report.specs.length === 0;
  const mark = isEmpty
    ? markup`<span class="mark unchecked" role="img" aria-label="Nothing checked">–</span>`
    : resultMark(report.ok);
  const links = sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${isEmpty ? 'Nothing checked' : report.ok ? 'Passed' : 'Failed'}: ${project} · specgate</title>
<style>${new Markup(STYLES)}</style>
</head>
<body>
<nav aria-label="Sections"><div>
  <b>specgate</b><a href="#overview">Overview</a>${links}
  <select id="theme" aria-label="Colour scheme" autocomplete="off" hidden>
    <option value="">Auto</option><option value="light">Light</option><option value="dark">Dark</option>
  </select>
</div></nav>
<main>
  <header id="overview">
    ${mark}<div><h1>${project}</h1><p>${summaryText(report, plain)}</p>${originLine(origin)}</div>
  </header>
  ${overview(data)}
  ${sections.map(({ id, title, body }) => markup`<section id="${id}"><h2>${title}</h2>${body}</section>`)}
</main>
<footer class="note">
  Written by specgate ${version}. For a rule's reason and examples, run <code>specgate explain RULE</code>.
</footer>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>`.source;
}

function originLine({ commit, branch, scope, isStrict }: Origin): Markup {
  const facts = [
    commit && markup`Commit <code>${commit.slice(0, 12)}</code>`,
    branch && markup`branch <code>${branch}</code>`,
    scope,
    isStrict && markup`<code>--strict</code>, so warnings fail`,
  ].filter(Boolean);
  return markup`<p class="note" id="origin">${facts.map((fact, index) => [index > 0 && ' · ', fact])}</p>`;
}
