import { type Config, DEFAULT_CONFIG } from '../core/config.ts';
import type { Repository } from '../git/repository.ts';
import { guardConfig } from '../guard/compare/history.ts';
import { judgeFromEachSide } from '../guard/judge/judge.ts';
import { judgeRange } from '../guard/judge/range-judge.ts';
import { knownClaims } from '../proof/claims.ts';
import type { Log, LogCommit, Unit } from '../report/log/data.ts';
import { commitTree } from '../snapshot/git-tree.ts';
import { type CommitEvents, eventsOf, lastEvents } from './events.ts';
import { findingsOf } from './findings.ts';
import { MemoryCache } from './memory-cache.ts';
import { ProgressLine } from './progress.ts';
import { setAsideBetween } from './set-aside.ts';
import { readSpan, type Span } from './span.ts';
import { takenBack } from './taken-back.ts';

/** As in `Co-authored-by: NAME <address>`, `Generated with [NAME](link)` and `Made by NAME using a model`. */
const BEFORE_AGENT = /^(?:[\w-]+-by:|\W*\w+[ -](?:with|by):?)\s*\[?/i;
const AFTER_AGENT = /\]\(.*|\s*<.*|\s+using\s.*|;.*|\.$/;

/** What some commits did to the goals, and the config at their end. It runs nothing and writes nothing. */
export async function readLog(
  repository: Repository,
  written?: string,
  onProgress?: (done: number, total: number) => void,
): Promise<{ log: Log; config: Config }> {
  const where = { repository, cache: new MemoryCache() };
  const span = await readSpan(repository, written);
  const files = span.tip === undefined ? undefined : await commitTree(repository, span.tip);
  const config = files ? await guardConfig(where, files, span.tip) : DEFAULT_CONFIG;

  const line = new ProgressLine(span, config);
  const events = new Map<string, CommitEvents>();
  const judged = await judgeRange(where, span, async (step) => {
    const proposals = step.proposals.map((each) => ({ ...each, isForReport: true })) as typeof step.proposals;
    const [judgement] = await Promise.all([judgeFromEachSide(where, proposals), line.count(step)]);
    events.set(step.commit.id, structuredClone(await eventsOf(step, judgement)));
    onProgress?.(events.size, span.commits.length);
    return judgement;
  });
  const undone = await takenBack(where, judged, span.tip ?? '');

  const commits = judged.map((each): LogCommit => {
    const { id, message, author, time } = each.commit;
    return {
      commit: id,
      subject: message.split('\n', 1)[0]?.trim() ?? '',
      author,
      agent: each.attribution?.replace(BEFORE_AGENT, '').replace(AFTER_AGENT, '') || each.attribution,
      date: new Date(time).toISOString(),
      findings: findingsOf(each, undone),
      ...(events.get(id) as CommitEvents),
      notChecked: each.notes
        .filter((note) => note.notChecked)
        .map(({ file, message }) => ({ file, reason: message })),
    };
  });
  const { progress, open } = await line.finish(repository);
  const summaryOf = (unit: Unit): Log['summary'][Unit] => {
    const { done = 0, total = 0 } = progress.at(-1)?.[unit] ?? {};
    return { ...lastEvents(commits.map((each) => each[unit])), left: total - done, total };
  };
  const log: Log = {
    version: 1,
    range: span.label,
    notes: span.notes,
    summary: { features: summaryOf('features'), tasks: summaryOf('tasks') },
    open,
    progress,
    claims: files ? await knownClaims(repository, files, config) : [],
    setAside: setAsideBetween(repository, ...(await timesOf(repository, span, line.start))),
    commits,
  };
  return { log, config };
}

/** From the commit before the span to its last one, or to now if that is checked out. */
async function timesOf(
  repository: Repository,
  { since, tip }: Span,
  start?: string,
): Promise<[number, number]> {
  const timeOf = async (commit: string): Promise<number> =>
    Number(await repository.text(['log', '-1', '--no-show-signature', '--format=%ct', commit, '--'])) * 1000;
  const isCheckedOut = tip === undefined || tip === (await repository.commitId('HEAD'));
  return [
    since ?? (start === undefined ? 0 : await timeOf(start)),
    isCheckedOut ? Date.now() : await timeOf(tip),
  ];
}
