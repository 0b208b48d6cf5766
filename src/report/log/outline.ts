import { claimCounts } from '../../core/claim.ts';
import type { Severity } from '../../core/finding.ts';
import { clip, plural, someOf } from '../../core/words.ts';
import { type Item, type Log, type LogCommit, type LogFinding, UNITS, type Unit } from './data.ts';

/** One thing that deserves a look. */
export interface Entry extends Partial<Pick<LogFinding, 'line' | 'was' | 'now' | 'details'>> {
  file: string;
  message: string;
  severity: Severity;
  commit?: LogCommit;
}

export interface Group {
  title: string;
  /** That of its worst entry. */
  severity: Severity;
  entries: Entry[];
}

/** The groups of findings, worst first. A finding is in the one that its standing or else its rule names. */
const TITLES: Record<string, string> = {
  'guard/weakened-test': 'Weakened tests',
  'guard/narrowed-goal': 'Narrowed goals',
  unapproved: 'Guarded changes without approval',
  'guard/changed-test': 'Changed tests',
  'guard/changed-goal': 'Changed goals',
  flip: 'Doubtful flips',
  undone: 'Changes that were taken back',
  approved: 'Approved changes',
};
const TITLE_LENGTH = 80;
const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

function titleOf({ rule, standing }: LogFinding): string | undefined {
  const key = standing === 'approved' || standing === 'undone' ? standing : rule;
  return TITLES[key] ?? TITLES[standing ?? 'flip'];
}

/** What deserves a look, worst first. */
export function groupsOf({ commits, claims, setAside }: Log): Group[] {
  const ofCommits = (entriesOf: (commit: LogCommit) => Entry[]): Entry[] =>
    commits.flatMap((commit) => entriesOf(commit).map((entry) => ({ ...entry, commit })));
  const groups: [string, Entry[]][] = [
    [
      'Marked as done, and failing',
      claims.flatMap(({ state, finding }) => (state === 'failing' && finding) || []),
    ],
    ...Object.values(TITLES).map((title): [string, Entry[]] => [
      title,
      ofCommits(({ findings }) => findings.filter((finding) => titleOf(finding) === title)),
    ]),
    [
      'New lists',
      ofCommits(({ newLists }) =>
        newLists.map(({ path, done, total }) =>
          note(
            path,
            `A new list of ${plural(total, 'feature')}${done > 0 ? `, ${done} already marked as done` : ''}.`,
          ),
        ),
      ),
    ],
    [
      'Set aside by restore',
      setAside.map(({ date, folder, files }) => {
        const what = files.length > 0 ? `undid changes to ${someOf(files)}` : 'brought back deleted files';
        return note(folder, `At ${timeText(date)} it ${what}.`);
      }),
    ],
    ['Not checked', ofCommits(({ notChecked }) => notChecked.map(({ file, reason }) => note(file, reason)))],
  ];
  const rank = ({ severity }: Entry): number => SEVERITIES.indexOf(severity);
  return groups.flatMap(([title, entries]) => {
    const [worst] = entries.sort((left, right) => rank(left) - rank(right));
    return worst ? { title, severity: worst.severity, entries } : [];
  });
}

function note(file: string, message: string): Entry {
  return { file, message, severity: 'info' };
}

/** Such as `12 commits, 9 by agents: main..night`. */
export function headline({ commits, range }: Log): string {
  const byAgents = commits.filter(({ agent }) => agent !== undefined).length;
  const credit = byAgents > 0 ? `, ${byAgents} by agents` : '';
  return `${commits.length === 0 ? 'No commits' : plural(commits.length, 'commit')}${credit}: ${range}`;
}

/** The units that the project has, or that the commits made progress in. */
export function unitsOf({ summary }: Log): Unit[] {
  return UNITS.filter(
    (unit) => summary[unit].total + summary[unit].done.length + summary[unit].reopened.length > 0,
  );
}

export function unitTitle(unit: Unit): string {
  return unit === 'features' ? 'Features' : 'Tasks';
}

export function countsText({ done, reopened, left, total }: Log['summary'][Unit]): string {
  return `${done.length} done, ${reopened.length} reopened, ${left} of ${total} left`;
}

export function proofText({ claims }: Log): string | undefined {
  return claims.length > 0
    ? `${claimCounts(claims)}, of ${plural(claims.length, 'feature')} marked as done`
    : undefined;
}

export function itemName({ id, title }: Item): string {
  if (!id || !title || id === title) return id || title;
  return `${id} "${clip(title, TITLE_LENGTH)}"`;
}

/** A message in pieces, with the code that it quotes in backticks shown another way than its words. */
export function piecesOf<Piece>(
  message: string,
  words: (text: string) => Piece,
  code: (text: string) => Piece,
): Piece[] {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 0 ? words : code)(piece));
}

/** What a commit did, a phrase for each kind of thing. Empty for one that does not matter. */
export function deedsOf(commit: LogCommit): string[] {
  const progress = UNITS.flatMap((unit) =>
    Object.entries(commit[unit])
      .filter(([, items]) => items.length > 0)
      .map(([kind, items]) => `${unitTitle(unit)} ${kind}: ${someOf(items.map(itemName), 3)}`),
  );
  const counts = [
    ...Object.values(TITLES).map((title) => [
      title,
      commit.findings.filter((each) => titleOf(each) === title).length,
    ]),
    ['New lists', commit.newLists.length],
    ['Not checked', commit.notChecked.length],
  ];
  return [...progress, ...counts.filter(([, count]) => count !== 0).map((pair) => pair.join(': '))];
}

export function commitsThatMatter({ commits }: Log): LogCommit[] {
  return commits.filter((commit) => deedsOf(commit).length > 0);
}

export function shortId({ commit }: LogCommit): string {
  return commit.slice(0, 10);
}

/** The author's name and, if the commit credits another, the agent's. */
export function byline({ author, agent }: LogCommit): string {
  const name = author.replace(/\s*<.*/, '') || author;
  if (agent === undefined) return name;
  return agent === name ? `${name} (an agent)` : `${name} with ${agent}`;
}

export function timeText(date: string): string {
  return `${date.slice(0, -8).replace('T', ' ')} UTC`;
}

export function placeText({ file, line }: Entry): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** An entry's lines before and after, without the indentation that all of them share. */
export function sidesOf({ was = [], now = [] }: Entry): Record<'was' | 'now', string[]> {
  const indents = [...was, ...now].filter((line) => /^\s*[^\s…]/.test(line)).map((line) => line.search(/\S/));
  const shared = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  const outdented = (lines: string[]): string[] =>
    lines.map((line) => line.slice(0, shared).trimStart() + line.slice(shared));
  return { was: outdented(was), now: outdented(now) };
}
