import { claimCounts } from '../../core/claim.ts';
import { groupBy } from '../../core/collections.ts';
import { Markup, markup } from '../markup.ts';
import { bar, pathLabel, tag, tally } from '../page/parts.ts';
import { proofSection } from '../page/proof.ts';
import { STYLES } from '../page/styles.ts';
import { progressChart } from './chart.ts';
import type { Log, LogCommit, Unit } from './data.ts';
import {
  byline,
  commitsThatMatter,
  deedsOf,
  type Entry,
  type Group,
  groupsOf,
  headline,
  itemName,
  piecesOf,
  placeText,
  shortId,
  timeText,
  unitsOf,
  unitTitle,
} from './outline.ts';
import { sideBySide } from './sides.ts';
import { LOG_STYLES } from './styles.ts';

/** Nothing is fetched, and no script runs. */
const POLICY =
  "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'";
/** A longer list starts out folded. */
const MOST_UNFOLDED = 20;

/** The whole log as one file. */
export function logPage(log: Log, project: string, version: string): string {
  const [groups, commits, units] = [groupsOf(log), commitsThatMatter(log), unitsOf(log)];
  const looks =
    groups.length > 0 ? groups.map(groupPart) : markup`<p class="calm">Nothing deserves a look.</p>`;
  const work = units.flatMap((unit) => workParts(log, unit));
  const sections = [
    { id: 'look', title: 'Worth a look', body: markup`<div class="panel list">${looks}</div>` },
    work.length > 0 && { id: 'work', title: 'Work', body: markup`<div class="panel list">${work}</div>` },
    log.claims.length > 0 && { id: 'proof', title: 'Proof', body: proofSection(log.claims) },
    commits.length > 0 && {
      id: 'commits',
      title: 'Commits',
      body: markup`<ol class="panel">${commits.map(commitPart)}</ol>`,
    },
  ].filter((section) => section !== false);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${project}: ${log.range} · specgate log</title>
<link rel="icon" href="data:,"><style>${new Markup(STYLES + LOG_STYLES)}</style>
</head>
<body>
<nav aria-label="Sections"><div>
  <b>specgate log</b><a href="#overview">Summary</a>${sections.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`)}
</div></nav>
<main>
  <header id="overview"><div><h1>${project}</h1>${[headline(log), ...log.notes].map((line) => markup`<p>${line}</p>`)}</div></header>
  <dl class="cards">${cards(log, groups)}</dl>
  ${log.commits.length > 0 && markup`<div class="charts">${units.map((unit) => progressChart(log, unit))}</div>`}
  ${sections.map(({ id, title, body }) => markup`<section id="${id}"><h2>${title}</h2>${body}</section>`)}
</main>
<footer class="note">Written by specgate ${version}, which ran no test for it.</footer>
</body>
</html>`.source;
}

function cards(log: Log, groups: readonly Group[]): Markup[] {
  const card = (label: string, count: number, note: string, more?: Markup | false, tone?: string): Markup =>
    markup`<div><dt>${label}</dt><dd class="${tone}">${count} <small>${note}</small>${more}</dd></div>`;
  const progress = unitsOf(log).map((unit) => {
    const { done, reopened, left, total } = log.summary[unit];
    const note = `${reopened.length} reopened, ${left} of ${total} left`;
    return card(`${unitTitle(unit)} done`, done.length, note, bar({ done: total - left, total }));
  });
  const { claims } = log;
  const proven = claims.filter(({ state }) => state === 'proven').length;
  const others =
    claimCounts(claims.filter(({ state }) => state !== 'proven')) || 'all that are marked as done';
  const [worst] = groups;
  const entries = groups.reduce((sum, group) => sum + group.entries.length, 0);
  const looks = worst ? `${worst.title}: ${worst.entries.length}` : 'in these commits';
  return [
    ...progress,
    ...(claims.length > 0
      ? [card('Proven', proven, others, bar({ done: proven, total: claims.length }))]
      : []),
    card('Worth a look', entries, looks, false, worst?.severity),
  ];
}

function folded(title: string, count: Markup, body: Markup, isOpen: boolean): Markup {
  return markup`<details ${isOpen && 'open'}><summary class="row"><b>${title}</b>${count}</summary>${body}</details>`;
}

function groupPart({ title, severity, entries }: Group, index: number): Markup {
  const isOpen = index === 0 || entries.length <= MOST_UNFOLDED;
  return folded(title, tag(String(entries.length), severity), markup`${entries.map(entryPart)}`, isOpen);
}

function entryPart(entry: Entry): Markup {
  const { commit, message, severity } = entry;
  const pieces = piecesOf(
    message,
    (text) => markup`${text}`,
    (text) => markup`<code>${text}</code>`,
  );
  const credit =
    commit &&
    markup` · <a href="#c${shortId(commit)}"><code>${shortId(commit)}</code></a> by ${byline(commit)}`;
  return markup`<div class="entry ${severity}">
    <p>${pieces}</p><p class="note"><code>${placeText(entry)}</code>${credit}</p>${sideBySide(entry)}
  </div>`;
}

function workParts({ summary, open }: Log, unit: Unit): Markup[] {
  const part = (kind: string, count: number, body: Markup[], tone?: 'pass' | 'warning'): Markup[] =>
    count > 0
      ? [
          folded(
            `${unitTitle(unit)} ${kind}`,
            tag(String(count), tone),
            markup`${body}`,
            count <= MOST_UNFOLDED,
          ),
        ]
      : [];
  const events = (kind: 'done' | 'reopened', tone: 'pass' | 'warning'): Markup[] => {
    const lists = [...groupBy(summary[unit][kind], ({ spec }) => spec)].map(
      ([spec, items]) =>
        markup`<div class="plain">${pathLabel(spec)}<ul>${items.map((item) => markup`<li>${itemName(item)}</li>`)}</ul></div>`,
    );
    return part(kind, summary[unit][kind].length, lists, tone);
  };
  const specs = open.filter((each) => each.unit === unit);
  const left = specs.reduce((sum, { done, total }) => sum + total - done, 0);
  const rows = specs.map(
    (each) => markup`<div class="plain">${pathLabel(each.path)} ${tally(each, 'done')}</div>`,
  );
  return [
    ...events('done', 'pass'),
    ...events('reopened', 'warning'),
    ...part('left where work was done', left, rows),
  ];
}

function commitPart(commit: LogCommit): Markup {
  return markup`<li class="entry" id="c${shortId(commit)}">
    <p><b>${commit.subject}</b></p>
    <p class="note"><code>${shortId(commit)}</code> · ${timeText(commit.date)} · ${byline(commit)}</p>
    <ul>${deedsOf(commit).map((deed) => markup`<li>${deed}</li>`)}</ul>
  </li>`;
}
