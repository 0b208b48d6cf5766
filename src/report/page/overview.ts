import { groupBy } from '../../core/collections.ts';
import { countSeverity, type Finding, type Tally } from '../../core/finding.ts';
import { type Markup, markup } from '../markup.ts';
import type { PageData } from './data.ts';
import { testTally } from './matrix.ts';
import { addressOf, bar, kindOf } from './parts.ts';

const RULES_SHOWN = 6;

export function overview({ report: { specs }, matrices, rules, claims }: PageData): Markup {
  const findings = specs.flatMap((spec) => spec.findings);
  const sum = (key: 'tasks' | 'features'): Tally =>
    specs.reduce(
      ({ done, total }, { progress }) => ({
        done: done + (progress?.[key]?.done ?? 0),
        total: total + (progress?.[key]?.total ?? 0),
      }),
      { done: 0, total: 0 },
    );
  const notChecked = findings.filter((finding) => finding.notChecked).length;
  return markup`<dl class="cards">${[
    shareCard('Specs passing', { done: specs.filter((spec) => spec.ok).length, total: specs.length }),
    countCard('Errors', countSeverity(findings, 'error'), 'error'),
    countCard('Warnings', countSeverity(findings, 'warning'), 'warning'),
    notChecked > 0 && countCard('Not checked', notChecked, 'unchecked'),
    shareCard('Tasks done', sum('tasks')),
    shareCard('Features marked as done', sum('features')),
    shareCard('Features proven', {
      done: claims.filter(({ state }) => state === 'proven').length,
      total: sum('features').total,
    }),
    shareCard('Criteria tested', testTally(matrices.flatMap((matrix) => matrix.rows))),
  ]}</dl>${frequentRules(findings, rules)}`;
}

function shareCard(label: string, share: Tally): Markup | false {
  return (
    share.total > 0 &&
    markup`<div><dt>${label}</dt><dd>${share.done}<small> of ${share.total}</small>${bar(share)}</dd></div>`
  );
}

function countCard(label: string, count: number, tone: string): Markup {
  return markup`<div><dt>${label}</dt><dd class="${count > 0 && tone}">${count}</dd></div>`;
}

function frequentRules(findings: readonly Finding[], notes: PageData['rules']): Markup | false {
  const open = findings.filter((finding) => finding.severity !== 'info');
  const top = [...groupBy(open, (finding) => finding.rule)]
    .sort(([, left], [, right]) => right.length - left.length)
    .slice(0, RULES_SHOWN);
  const most = top[0]?.[1].length ?? 0;
  const items = top.map(([rule, own]) => {
    const tone = own.some((finding) => kindOf(finding) === 'error') ? 'error' : 'warning';
    return markup`
      <li>
        <a href="${addressOf('rule', rule)}">${rule}</a>
        <span class="note">${notes.get(rule)?.summary}</span>
        <span class="tally">${bar({ done: own.length, total: most }, tone)}<b>${own.length}</b></span>
      </li>`;
  });
  return (
    most > 0 &&
    markup`<div class="panel"><h2>Most frequent findings</h2><ol class="rules">${items}</ol></div>`
  );
}
