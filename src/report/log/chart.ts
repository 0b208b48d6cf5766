import type { Tally } from '../../core/finding.ts';
import { type Markup, markup } from '../markup.ts';
import type { Log, Unit } from './data.ts';
import { shortId, timeText, unitTitle } from './outline.ts';

/** The drawing is 100 by 100, and stretched. The margins show how things stood before and after. */
const MARGIN = 4;

/** How many were done and left over time, with a mark at each commit that asks less without approval. */
export function progressChart({ progress, commits }: Log, unit: Unit): Markup {
  const dates = commits.map(({ date }) => date).sort();
  const [from = '', to = ''] = [dates[0], dates.at(-1)];
  const order = new Map(commits.map(({ commit }, index) => [commit, index]));
  // A rebase gives all its commits the same second, and then only their order is left.
  const isTimed = Date.parse(to) - Date.parse(from) > commits.length * 1000;
  const xOf = ({ date, commit = '' }: { date: string; commit?: string }): number => {
    const share = isTimed
      ? (Date.parse(date) - Date.parse(from)) / (Date.parse(to) - Date.parse(from))
      : (order.get(commit) ?? 0) / Math.max(1, commits.length - 1);
    return rounded(MARGIN + share * (100 - 2 * MARGIN));
  };
  const most = progress.reduce((highest, point) => Math.max(highest, point[unit].total), 1);
  const area = (key: keyof Tally): string => {
    let x = 0;
    const steps = progress.map((point, index) => {
      // Clocks differ, so a commit can be older than its parent.
      x = index === 0 ? 0 : Math.max(x, xOf(point));
      return `H${x}V${rounded(100 - (100 * point[unit][key]) / most)}`;
    });
    return `M0 100${steps.join('')}H100V100Z`;
  };
  const marks = commits
    .filter(({ findings }) => findings.some(({ standing }) => standing === 'unapproved'))
    .map((each) => markup`<i style="left:${xOf(each)}%" title="${shortId(each)} ${each.subject}"></i>`);
  const [first, last] = [progress[0], progress.at(-1)].map(
    (point) => `${point?.[unit].done} of ${point?.[unit].total}`,
  );
  return markup`
    <figure class="panel chart">
      <figcaption>
        <b>${unitTitle(unit)}</b><span class="key pass">done</span><span class="key left">left</span>
        ${marks.length > 0 && markup`<span class="key error">a change without approval</span>`}
      </figcaption>
      <div class="scale note" aria-hidden="true"><span>${most}</span><span>0</span></div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${unitTitle(unit)} done: from ${first} to ${last}">
        <path class="left" d="${area('total')}"/><path class="pass" d="${area('done')}"/>
      </svg>
      <div class="marks error" aria-hidden="true">${marks}</div>
      <div class="times note">
        <span><b>${first}</b> ${timeText(from)}</span><span><b>${last}</b> ${timeText(to)}</span>
      </div>
    </figure>`;
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
