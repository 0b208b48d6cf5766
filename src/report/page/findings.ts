import { countSeverity, type Finding, type Verdict } from '../../core/finding.ts';
import { plural } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { PageData } from './data.ts';
import { countKinds, KINDS, kindCount, kindOf, pathLabel, tally } from './parts.ts';

/** Specs start out open while the findings above them are fewer than this. */
const OPEN_FINDINGS = 12;

export function findingsSection({ report, rules }: PageData): Markup {
  const errors = (spec: Verdict): number => countSeverity(spec.findings, 'error');
  const flagged = report.specs
    .filter((spec) => spec.findings.length > 0)
    .sort((left, right) => Number(left.ok) - Number(right.ok) || errors(right) - errors(left));
  const clean = report.specs.filter((spec) => spec.findings.length === 0);
  let shown = 0;
  const groups = flagged.map((spec) => {
    shown += spec.findings.length;
    const items = spec.findings.map((finding) => findingItem(finding, rules.get(finding.rule)?.reason));
    return markup`
<details class="spec" data-format="${spec.format}" ${shown <= OPEN_FINDINGS && 'open'}><summary class="row">${specRow(spec)}</summary><ul>${items}</ul></details>`;
  });
  return markup`${flagged.length > 0 && markup`${filters(flagged)}<div class="panel list" id="specs">${groups}</div>`}${
    clean.length > 0 &&
    markup`<div class="panel list"><details ${clean.length <= OPEN_FINDINGS && 'open'}><summary class="row">${plural(clean.length, 'spec')} with no findings</summary>${clean.map((spec) => markup`<div class="row inner">${specRow(spec)}</div>`)}</details></div>`
  }${report.specs.length === 0 && markup`<p class="note">No specs were checked.</p>`}`;
}

/** Hidden until the script that makes them work has run. */
function filters(specs: readonly Verdict[]): Markup {
  const findings = specs.flatMap((spec) => spec.findings);
  const select = (name: string, values: string[]): Markup =>
    markup`<select name="${name}" aria-label="Filter by ${name}"><option value="">All ${name}s</option>${[...new Set(values)].sort().map((value) => markup`<option>${value}</option>`)}</select>`;
  const switches = countKinds(findings).map(
    ([kind, count]) =>
      markup`<label><input type="checkbox" name="kind" value="${kind}" checked>${kindCount(kind, count)}</label>`,
  );
  return markup`<form id="filters" aria-label="Filter the findings" hidden>
<input type="search" name="text" placeholder="Search files and messages" aria-label="Search files and messages">
${select(
  'format',
  specs.map((spec) => spec.format),
)}${select(
  'rule',
  findings.map((finding) => finding.rule),
)}
<div class="switches">${switches}<button type="reset">Clear</button><output class="note" id="shown"></output></div></form>`;
}

function specRow({ ok, path, format, findings, progress }: Verdict): Markup {
  const counts = countKinds(findings).map(
    ([kind, count]) => markup`<span class="tag ${kind}">${kindCount(kind, count)}</span>`,
  );
  return markup`<span class="name"><span class="mark ${ok ? 'pass' : 'error'}" role="img" aria-label="${ok ? 'Passed' : 'Failed'}">${ok ? '✓' : '✕'}</span>${pathLabel(path)}</span><span class="facts">${counts}${
    progress?.tasks && tally(progress.tasks, 'tasks')
  }${progress?.features && tally(progress.features, 'features')}<span class="tag">${format}</span></span>`;
}

function findingItem(finding: Finding, reason: string | undefined): Markup {
  const { rule, file, line, column, message, fix } = finding;
  const kind = kindOf(finding);
  return markup`
<li class="finding ${kind}" data-kind="${kind}" data-rule="${rule}"><p><span class="tag ${kind}">${KINDS[kind][0]}</span> ${message}</p>${sourceLine(finding)}${
    fix !== undefined && markup`<p class="fix"><b>Fix</b> ${fix}</p>`
  }<p class="note"><code>${file}:${line}:${column}</code> · <code title="${reason}">${rule}</code></p></li>`;
}

function sourceLine({ excerpt, notChecked, line, column, endLine, endColumn }: Finding): Markup | false {
  if (!excerpt || notChecked) return false;
  const { text } = excerpt;
  const start = column - excerpt.column;
  const end = endLine === line ? endColumn - excerpt.column : text.length;
  return markup`<pre data-line="${line}"><code>${excerpt.column > 1 && '…'}${text.slice(0, start)}<mark>${text.slice(start, end)}</mark>${text.slice(end)}</code></pre>`;
}
