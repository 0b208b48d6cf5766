import { markdownCode, markdownText, printable } from '../../core/escape.ts';
import { clip, someOf } from '../../core/words.ts';
import type { Log, LogCommit } from './data.ts';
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
  proofText,
  shortId,
  sidesOf,
  unitsOf,
  unitTitle,
} from './outline.ts';

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_CHARACTERS = 60_000;
const LINE_LENGTH = 160;
const NAMES_SHOWN = 10;

/** As many entries of each group, and as many commits, as fit into a comment on a pull request. */
export function logMarkdown(log: Log): string {
  const [groups, commits] = [groupsOf(log), commitsThatMatter(log)];
  for (let most = 256; ; most = Math.floor(most / 2)) {
    const text = [
      '## What happened to the goals',
      prose(headline(log)),
      ...log.notes.map((note) => `> ${note}`),
      ...summaryBlocks(log),
      ...(groups.length > 0 ? groups.map((group) => groupBlock(group, most)) : ['Nothing deserves a look.']),
      ...(commits.length > 0 ? [commitTable(commits, most)] : []),
    ].join('\n\n');
    if (text.length <= MOST_CHARACTERS || most === 0) return text;
  }
}

/** Users' text that calls nobody: GitHub would notify `@ann`, and link `#12`. */
function prose(text: string): string {
  return markdownText(text).replace(/(?<!\w)[@#](?=\w)/g, '$&&#8203;');
}

function summaryBlocks(log: Log): string[] {
  const rows = unitsOf(log).map((unit) => {
    const { done, reopened, left, total } = log.summary[unit];
    return `| ${unitTitle(unit)} | ${done.length} | ${reopened.length} | ${left} of ${total} |`;
  });
  const named = unitsOf(log).flatMap((unit) =>
    (['done', 'reopened'] as const).map((kind) => [
      `${unitTitle(unit)} ${kind}`,
      someOf(log.summary[unit][kind].map(itemName), NAMES_SHOWN),
    ]),
  );
  const left = someOf(log.open.map(({ path, done, total }) => `${total - done} in ${path}`));
  const items = [...named, ['Left', left], ['Proof', proofText(log)]].flatMap(([label, text]) =>
    text ? `- **${label}:** ${prose(text)}` : [],
  );
  const table = rows.length > 0 ? ['| | Done | Reopened | Left |', '|---|--:|--:|--:|', ...rows] : [];
  return [table.join('\n'), items.join('\n')].filter(Boolean);
}

function groupBlock({ title, severity, entries }: Group, most: number): string {
  const items = entries.slice(0, most).map(entryItem).join('\n');
  const isOpen = severity === 'error' || (severity === 'warning' && entries.length <= NAMES_SHOWN);
  return folded(`${title} (${entries.length})`, items + leftOut(entries.length - most), isOpen);
}

function entryItem(entry: Entry): string {
  const { commit, message, details = [] } = entry;
  const credit = commit ? ` (${shortId(commit)} by ${prose(byline(commit))})` : '';
  const { was, now } = sidesOf(entry);
  // Each line starts with a mark, so none can close the block.
  const lines = [
    ...details.map((line) => `| ${line}`),
    ...was.map((line) => `- ${line}`),
    ...now.map((line) => `+ ${line}`),
  ];
  const block =
    lines.length > 0 ? ['```diff', ...lines.map((line) => printable(clip(line, LINE_LENGTH))), '```'] : [];
  return [
    `- ${markdownCode(placeText(entry))} ${piecesOf(message, prose, markdownCode).join('')}${credit}`,
    ...block,
  ].join('\n  ');
}

function commitTable(commits: readonly LogCommit[], most: number): string {
  const rows = commits.slice(0, most).map((commit) => {
    const cells = [clip(commit.subject), byline(commit)].map(prose);
    return `| ${shortId(commit)} | ${cells.join(' | ')} | ${deedsOf(commit).map(prose).join('<br>')} |`;
  });
  const table = ['| Commit | Subject | By | What it did |', '|---|---|---|---|', ...rows].join('\n');
  return folded(`Commits that matter (${commits.length})`, table + leftOut(commits.length - most), false);
}

function leftOut(count: number): string {
  return count > 0 ? `\n\nAnd ${count} more, which \`specgate log\` shows.` : '';
}

function folded(title: string, body: string, isOpen: boolean): string {
  return `<details${isOpen ? ' open' : ''}><summary><b>${title}</b></summary>\n\n${body}\n\n</details>`;
}
