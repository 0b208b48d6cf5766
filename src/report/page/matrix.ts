import { groupBy } from '../../core/collections.ts';
import type { Tally } from '../../core/finding.ts';
import { nameOf } from '../../core/paths.ts';
import { clip } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';
import type { Matrix, MatrixRow } from './data.ts';
import { pathLabel, tally } from './parts.ts';

const OPEN_MATRICES = 2;

/** Of the rows that can be tested, as `trace` counts. */
export function testTally(rows: readonly MatrixRow[]): Tally {
  const testable = rows.filter((row) => row.exemption === undefined);
  return { done: testable.filter((row) => row.tests.length > 0).length, total: testable.length };
}

export function matrixSection(matrices: readonly Matrix[]): Markup {
  const tables = matrices.map(({ file, hasTasks, rows }) => {
    const planned = { done: rows.filter((row) => row.tasks.length > 0).length, total: rows.length };
    const bodies = [...groupBy(rows, (row) => row.requirement)].map(
      ([requirement, own]) => markup`
<tbody><tr><th scope="rowgroup" colspan="${hasTasks ? 3 : 2}">${requirement}</th></tr>${own.map((row) => matrixRow(row, hasTasks))}</tbody>`,
    );
    return markup`
<details ${matrices.length <= OPEN_MATRICES && 'open'}><summary class="row">${pathLabel(file)}<span class="facts">${hasTasks && tally(planned, 'planned')}${tally(testTally(rows), 'tested')}</span></summary>
<table><thead><tr><th scope="col">Criterion</th>${hasTasks && markup`<th scope="col">Tasks</th>`}<th scope="col">Tests</th></tr></thead>${bodies}</table></details>`;
  });
  return markup`<p class="note">Each criterion with the tasks that plan it and the tests that cite it.</p>
<label class="switches" id="gaps"><input type="checkbox">Only criteria that lack a task or a test</label><div class="panel list">${tables}</div>`;
}

function matrixRow({ id, text, tasks, tests, exemption }: MatrixRow, hasTasks: boolean): Markup {
  const isCovered = (!hasTasks || tasks.length > 0) && (tests.length > 0 || exemption !== undefined);
  const taskTags = tasks.map(
    (task) =>
      markup`<span class="tag ${task.done && 'pass'}" title="${task.title}">${task.done ? '✓' : '○'} ${clip(task.id || task.title, 24)}</span> `,
  );
  const testTags = tests.map(
    ({ file, line, name }) =>
      markup`<span class="tag pass" title="${file}: ${name}">${nameOf(file)}:${line}</span> `,
  );
  const noTest = markup`<span class="note">${exemption?.toLowerCase() ?? 'no test'}</span>`;
  // An id that is made of the names beside it would only repeat them.
  const label = id.length <= 12 && markup`<b>${id}</b> `;
  return markup`
<tr class="${isCovered && 'covered'}"><td>${label}${clip(text, 400)}</td>${
    hasTasks &&
    markup`<td>${tasks.length > 0 ? taskTags : markup`<span class="tag warning">no task</span>`}</td>`
  }<td>${tests.length > 0 ? testTags : noTest}</td></tr>`;
}
