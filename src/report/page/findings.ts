import { countSeverity, type Finding, type Verdict } from '../../core/finding.ts';
import { plural } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { PageData } from './data.ts';
import {
  addressOf,
  countKinds,
  KINDS,
  kindCount,
  kindOf,
  pathLabel,
  resultMark,
  tag,
  tally,
} from './parts.ts';

/** Lists start out open only while few items are on show. */
const OPEN_ITEMS = 12;

export function findingsSection({ report, rules }: PageData): Markup {
  if (report.specs.length === 0) return markup`<p class="note">No specs were checked.</p>`;
  const errors = (spec: Verdict): number => countSeverity(spec.findings, 'error');
  const flagged = report.specs
    .filter((spec) => spec.findings.length > 0)
    .sort((left, right) => Number(left.ok) - Number(right.ok) || errors(right) - errors(left));
  const clean = report.specs.filter((spec) => spec.findings.length === 0);
  return markup`
    ${filters(report.specs)}
    ${flagged.length > 0 && flaggedSpecs(flagged, rules)}${clean.length > 0 && cleanSpecs(clean)}`;
}

function flaggedSpecs(specs: readonly Verdict[], rules: PageData['rules']): Markup {
  let shown = 0;
  const groups = specs.map((spec) => {
    shown += spec.findings.length;
    const items = spec.findings.map((finding) => findingItem(finding, rules.get(finding.rule)?.reason));
    return markup`
      <details class="spec" data-spec="${spec.path}" data-format="${spec.format}" ${shown <= OPEN_ITEMS && 'open'}>
        <summary class="row">${specRow(spec)}</summary>
        <p class="own note"><a href="${addressOf('spec', spec.path)}">Show only this spec</a></p>
        <ul>${items}</ul>
      </details>`;
  });
  return markup`<div class="panel list">${groups}</div>`;
}

function cleanSpecs(specs: readonly Verdict[]): Markup {
  const rows = specs.map(
    (spec) => markup`<div class="row inner" data-spec="${spec.path}">${specRow(spec, true)}</div>`,
  );
  return markup`
    <details class="panel" data-group ${specs.length <= OPEN_ITEMS && 'open'}>
      <summary class="row">${plural(specs.length, 'spec')} with no findings</summary>${rows}
    </details>`;
}

/** Hidden until the script that makes them work has run. */
function filters(specs: readonly Verdict[]): Markup {
  const findings = specs.flatMap((spec) => spec.findings);
  const [formats, rules] = [specs.map((spec) => spec.format), findings.map((finding) => finding.rule)];
  const paths = specs.map((spec) => spec.path);
  const switches = countKinds(findings).map(
    ([kind, count]) => markup`
      <label><input type="checkbox" name="kind" value="${kind}" checked>${kindCount(kind, count)}</label>`,
  );
  return markup`
    <form id="filters" aria-label="Filter the findings" autocomplete="off" hidden>
      <input type="search" name="text" placeholder="Search files and messages" aria-label="Search">
      ${choice('spec', paths)}${choice('format', formats)}${choice('rule', rules)}
      <div class="switches">
        ${switches}<button type="reset">Clear</button>
      </div>
    </form>
    <output class="note" id="shown"></output>`;
}

function choice(name: string, values: readonly string[]): Markup {
  const options = [...new Set(values)]
    .sort()
    .map((value) => markup`<option value="${value}">${value}</option>`);
  return markup`
    <select name="${name}" aria-label="Filter by ${name}">
      <option value="">All ${name}s</option>${options}
    </select>`;
}

function specRow(
  { ok, path, format, findings, progress: { tasks, features } = {} }: Verdict,
  isLink = false,
): Markup {
  const label = isLink
    ? markup`<a href="${addressOf('spec', path)}">${pathLabel(path)}</a>`
    : pathLabel(path);
  const counts = countKinds(findings).map(([kind, count]) => tag(kindCount(kind, count), kind));
  return markup`
    <span class="name">${resultMark(ok)}${label}</span>
    <span class="facts">
      ${counts}${tasks && tally(tasks, 'tasks')}${features && tally(features, 'features')}${tag(format)}
    </span>`;
}

function findingItem(finding: Finding, reason: string | undefined): Markup {
  const { rule, file, line, column, message, fix } = finding;
  const kind = kindOf(finding);
  return markup`
    <li class="finding ${kind}" data-kind="${kind}" data-rule="${rule}">
      <p>${tag(KINDS[kind][0], kind)} ${message}</p>
      ${sourceLine(finding)}${detailLines(finding)}
      ${fix !== undefined && markup`<p class="fix"><b>Fix</b> ${fix}</p>`}
      <p class="note"><code>${file}:${line}:${column}</code> · <code>${rule}</code></p>
      ${reason !== undefined && markup`<p class="note reason">${reason}</p>`}
    </li>`;
}

/** Such as the assertion that failed. No line of the file starts with users' text, which a CI log might obey. */
export function detailLines({ details = [] }: Finding): Markup | false {
  const lines = details.map((line) => markup`${line}&#10;`);
  return lines.length > 0 && markup`<pre><code>${lines}</code></pre>`;
}

function sourceLine({ excerpt, notChecked, line, column, endLine, endColumn }: Finding): Markup | false {
  if (!excerpt || notChecked) return false;
  const { text } = excerpt;
  const start = column - excerpt.column;
  const end = endLine === line ? endColumn - excerpt.column : text.length;
  const before = (excerpt.column > 1 ? '…' : '') + text.slice(0, start).trimStart();
  const marked = markup`<mark>${text.slice(start, end)}</mark>`;
  return markup`<pre data-line="${line}"><code>${before}${marked}${text.slice(end)}</code></pre>`;
}
