import type { Finding, Tally } from '../../core/finding.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { plural } from '../../core/words.ts';
import { type Markup, markup } from '../markup.ts';

/** The kinds that the filters offer, each with its singular and plural label. */
export const KINDS = {
  error: ['error', 'errors'],
  warning: ['warning', 'warnings'],
  info: ['note', 'notes'],
  unchecked: ['not checked', 'not checked'],
  baseline: ['in the baseline', 'in the baseline'],
} as const;

export type Kind = keyof typeof KINDS;

export function kindOf(finding: Finding): Kind {
  if (finding.notChecked) return 'unchecked';
  return finding.excused === 'baseline' ? 'baseline' : finding.severity;
}

/** The kinds that occur, worst first. */
export function countKinds(findings: readonly Finding[]): [Kind, number][] {
  return (Object.keys(KINDS) as Kind[])
    .map((kind): [Kind, number] => [kind, findings.filter((finding) => kindOf(finding) === kind).length])
    .filter(([, count]) => count > 0);
}

/** A progress bar. It is hidden from screen readers, since the figure stands beside it as text. */
export function bar({ done, total }: Tally, tone = 'pass'): Markup {
  const percent = done > 0 ? Math.max(2, Math.floor((done * 100) / total)) : 0;
  return markup`<span class="bar ${tone}" aria-hidden="true"><span style="width:${percent}%"></span></span>`;
}

export function tally(count: Tally, what: string): Markup {
  return markup`<span class="tally">${bar(count)}${count.done}/${count.total} ${what}</span>`;
}

export function pathLabel(path: string): Markup {
  const folder = folderOf(path);
  return markup`<span class="path">${folder !== '' && markup`<span>${folder}/</span>`}${nameOf(path)}</span>`;
}

export function kindCount(kind: Kind, count: number): string {
  const [noun, nouns] = KINDS[kind];
  return plural(count, noun, nouns);
}

export function tag(text: string, tone?: Kind | 'pass', title?: string): Markup {
  return markup`<span class="tag ${tone}" ${title !== undefined && markup`title="${title}"`}>${text}</span> `;
}

/** An address in the page, which its script turns into filters. */
export function addressOf(name: 'spec' | 'rule', value: string): string {
  return `#${new URLSearchParams({ [name]: value }).toString().replaceAll('%2F', '/')}`;
}

export function resultMark(ok: boolean): Markup {
  const [tone, label, sign] = ok ? ['pass', 'Passed', '✓'] : ['error', 'Failed', '✕'];
  return markup`<span class="mark ${tone}" role="img" aria-label="${label}">${sign}</span>`;
}
