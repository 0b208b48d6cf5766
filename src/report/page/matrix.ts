import { groupBy } from '../../core/collections.ts';
import type { Tally } from '../../core/finding.ts';
import { folderOf } from '../../core/paths.ts';
import { clip } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { Matrix, MatrixRow } from './data.ts';
import { pathLabel, tag, tally } from './parts.ts';

const OPEN_MATRICES = 2;

/** Of the rows that can be tested, as `trace` counts. */
export function testTally(rows: readonly MatrixRow[]): Tally {
  const testable = rows.filter((row) => row.exemption === undefined);
  return { done: testable.filter((row) => row.tests.length > 0).length, total: testable.length };
}

export function matrixSection(matrices: readonly Matrix[]): Markup {
  const tables = matrices.map((matrix) => matrixTable(matrix, matrices.length <= OPEN_MATRICES));
  return markup`
    <p class="note">Each criterion with the tasks that plan it (✓ done, ○ open) and the tests that cite it.</p>
    <div class="switches" id="gaps" hidden>
      Only criteria with${matrices.some(({ hasTasks }) => hasTasks) && gapSwitch('task')}${gapSwitch('test')}
    </div>
    <div class="panel list">${tables}</div>`;
}

function gapSwitch(gap: string): Markup {
  return markup`<label><input type="checkbox" form="filters" name="gap" value="${gap}">no ${gap}</label>`;
}

function matrixTable({ spec, file, hasTasks, rows }: Matrix, isOpen: boolean): Markup {
  const planned = { done: rows.filter((row) => row.tasks.length > 0).length, total: rows.length };
  const columns = hasTasks ? ['Criterion', 'Tasks', 'Tests'] : ['Criterion', 'Tests'];
  const bodies = [...groupBy(rows, (row) => row.requirement)].map(
    ([requirement, own]) => markup`
      <tbody>
        <tr><th scope="rowgroup" colspan="${columns.length}">${requirement}</th></tr>
        ${own.map((row) => matrixRow(row, hasTasks))}
      </tbody>`,
  );
  return markup`
    <details data-spec="${spec}" ${isOpen && 'open'}>
      <summary class="row">
        ${pathLabel(/\/(?:spec|requirements)\.md$/.test(file) ? folderOf(file) : file)}
        <span class="facts">${hasTasks && tally(planned, 'planned')}${tally(testTally(rows), 'tested')}</span>
      </summary>
      <table>
        <thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>${bodies}
      </table>
    </details>`;
}

function matrixRow({ id, text, tasks, tests, exemption }: MatrixRow, hasTasks: boolean): Markup {
  const gaps = [
    hasTasks && tasks.length === 0 && 'task',
    tests.length === 0 && exemption === undefined && 'test',
  ];
  const taskTags = tasks.map(({ id, title, done, isOptional }) => {
    const mark = tag(`${done ? '✓' : '○'} ${clip(id, 24)}`, done ? 'pass' : undefined);
    return markup`<p>${mark}${isOptional && tag('optional', 'info')}${withInlineMarks(clip(title, 200))}</p>`;
  });
  const testTags = tests.map(
    ({ file, line, name }) => markup`<p>${tag(`${file}:${line}`, 'pass')}${clip(name, 200)}</p>`,
  );
  const noTest = markup`<span class="note">${exemption?.toLowerCase() ?? 'no test'}</span>`;
  return markup`
    <tr data-gaps="${gaps.filter(Boolean).join(' ')}">
      <td><b>${id}</b> ${withInlineMarks(clip(text, 400))}</td>
      ${hasTasks && markup`<td>${tasks.length > 0 ? taskTags : tag('no task', 'warning')}</td>`}
      <td>${tests.length > 0 ? testTags : noTest}</td>
    </tr>`;
}

/** Code spans and bold words, and a line for each step of a scenario that was a list. */
function withInlineMarks(text: string): (Markup | string)[] {
  return text.split(/(`[^`]+`|(?:(?<!\S)[-*] )?\*\*[^*`]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith('`')) return markup`<code>${part.slice(1, -1)}</code>`;
    return markup`${part[1] === ' ' && markup`<br>`}<b>${part.slice(part.indexOf('**') + 2, -2)}</b>`;
  });
}
