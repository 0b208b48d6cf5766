import { printable } from '../../core/escape.ts';
import { clip, someOf } from '../../core/words.ts';
import type { Paint } from '../style.ts';
import { SEVERITY_COLOURS } from '../text.ts';
import type { Log, LogCommit } from './data.ts';
import {
  byline,
  commitsThatMatter,
  countsText,
  deedsOf,
  type Entry,
  type Group,
  groupsOf,
  headline,
  itemName,
  placeText,
  proofText,
  shortId,
  sidesOf,
  timeText,
  unitsOf,
  unitTitle,
} from './outline.ts';

const LINES_SHOWN = 4;
const LINE_LENGTH = 160;

export function logText(log: Log, paint: Paint): string {
  const groups = groupsOf(log);
  const commits = commitsThatMatter(log);
  const looks = groups.map(({ title, entries }) => `${title}: ${entries.length}`);
  return [
    [paint('bold', printable(headline(log))), ...log.notes.map((note) => paint('yellow', note))],
    summaryLines(log).map(printable),
    log.commits.length + groups.length === 0 ? [] : [looks.join(' · ') || 'Nothing deserves a look.'],
    ...groups.map((group) => groupLines(group, paint)),
    commits.length > 0
      ? [paint('bold', 'Commits that matter'), ...commits.flatMap((each) => commitLines(each, paint))]
      : [],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function summaryLines(log: Log): string[] {
  const proof = proofText(log);
  const lines = unitsOf(log).flatMap((unit) => {
    const { done, reopened } = log.summary[unit];
    const open = log.open.filter((each) => each.unit === unit);
    const named = {
      done: done.map(itemName),
      reopened: reopened.map(itemName),
      left: open.map(({ path, done, total }) => `${total - done} in ${path}`),
    };
    return [
      `${unitTitle(unit)}: ${countsText(log.summary[unit])}`,
      ...Object.entries(named).flatMap(([kind, names]) =>
        names.length > 0 ? `  ${kind}: ${someOf(names)}` : [],
      ),
    ];
  });
  return proof === undefined ? lines : [...lines, `Proof: ${proof}`];
}

function groupLines({ title, severity, entries }: Group, paint: Paint): string[] {
  const lines = entries.flatMap((entry, index) => {
    const { commit } = entry;
    const isFirst = commit && commit !== entries[index - 1]?.commit;
    const heading = isFirst ? [paint('dim', printable(`  ${shortId(commit)} by ${byline(commit)}`))] : [];
    return [...heading, ...entryLines(entry, paint)];
  });
  return [paint(SEVERITY_COLOURS[severity], paint('bold', `${title} (${entries.length})`)), ...lines];
}

function entryLines(entry: Entry, paint: Paint): string[] {
  const shown = (lines: readonly string[], mark: string): string[] =>
    [...lines.slice(0, LINES_SHOWN), ...(lines.length > LINES_SHOWN ? ['…'] : [])].map(
      (line) => `      ${mark} ${printable(clip(line, LINE_LENGTH))}`,
    );
  const sides = sidesOf(entry);
  // Few lines are shown, so they start where the two sides part.
  const alike = sides.was.findIndex((line, index) => line !== sides.now[index]);
  const [was = [], now = []] = [sides.was, sides.now].map((lines) => lines.slice(Math.max(0, alike)));
  // GitHub Actions obeys a log line that starts with two colons.
  const place = printable(placeText(entry)).replace(/^(?=\s*::)/, './');
  return [
    `    ${paint('bold', `${place}:`)} ${printable(entry.message)}`,
    ...shown(entry.details ?? [], '|'),
    ...shown(was, '-').map((line) => paint('red', line)),
    ...shown(now, '+').map((line) => paint('green', line)),
  ];
}

function commitLines(commit: LogCommit, paint: Paint): string[] {
  return [
    `  ${paint('cyan', shortId(commit))} ${printable(clip(commit.subject))}`,
    paint('dim', `    ${timeText(commit.date)}, by ${printable(byline(commit))}`),
    ...deedsOf(commit).map((deed) => `    ${printable(deed)}`),
  ];
}
