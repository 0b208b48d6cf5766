import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import {
  Baseline,
  type BaselineEntry,
  baselineEntries,
  baselineText,
  leavesUnjudged,
} from '../../../config/baseline.ts';
import { parseBaseline } from '../../../config/parse.ts';
import { groupBy } from '../../../core/collections.ts';
import { BASELINE_FILE, CONFIG_FILE } from '../../../core/config.ts';
import { CannotCheck } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { faultKey, type Verdict } from '../../../core/finding.ts';
import { plural } from '../../../core/words.ts';
import { Checker, verdictsOf } from '../../../engine/checker.ts';
import { resolveConfig } from '../../../engine/settings.ts';
import { openWorkspace, type Workspace } from '../../../engine/workspace.ts';
import { type Answer, askPerson } from '../../../guard/approval/ask.ts';
import { approveWritten, pendingGuard } from '../../../guard/judge/pending.ts';
import { FileTree } from '../../../snapshot/file-tree.ts';
import { overlayTree } from '../../../snapshot/overlay.ts';
import { workingTree } from '../../../snapshot/working-tree.ts';
import { changesText } from '../../../terminal/changes.ts';
import { columns } from '../../../terminal/columns.ts';
import { paintFor, print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

const STANDING: Record<Exclude<Answer, 'no'>, string> = {
  yes: 'It is approved for the next commit.',
  agent: 'A person must approve it before it can be committed.',
  'no-terminal': 'Before it can be committed, a person must run "specgate approve" in a terminal.',
};

/** Recording anew is the way out of a merge conflict in the file, so then it need not be readable. */
async function recordedEntries(files: FileTree, isNeeded: boolean): Promise<BaselineEntry[] | undefined> {
  const file = await files.read(BASELINE_FILE);
  return (
    file &&
    parseBaseline(file).catch((error) => {
      if (isNeeded || !(error instanceof CannotCheck)) throw error;
      return [];
    })
  );
}

async function todaysVerdicts(files: FileTree, { cache }: Workspace): Promise<Verdict[]> {
  const config = await resolveConfig(await files.read(CONFIG_FILE), cache);
  const checker = new Checker(files, cache, { config, baseline: new Baseline([]) });
  return verdictsOf(await checker.checkAll(checker.discover()));
}

/** The yes covers all that differs from the last commit, so that is what the person is shown. */
async function confirm(workspace: Workspace, files: FileTree, text?: string): Promise<Answer | undefined> {
  const without = new FileTree({
    ...files.source,
    paths: files.source.paths.filter((path) => path !== BASELINE_FILE),
  });
  const pending = await pendingGuard(
    workspace,
    text ? overlayTree(new Map([[BASELINE_FILE, text]]), files) : without,
  );
  const changes = pending.changes.filter(
    ({ path, standing }) => path === BASELINE_FILE && standing === 'unapproved',
  );
  if (changes.length === 0) return undefined;
  print(`Since the last commit:\n${changesText(changes, paintFor(process.stdout))}`);
  return askPerson('Record this baseline, and approve it?');
}

export const command: Command = defineCommand({
  details: `It writes ${BASELINE_FILE}. Changing that file needs a person's approval, which it asks for on a terminal.`,
  options: { prune: { description: 'Only drop the entries that are mended, and add none' } },
  examples: ['specgate baseline', 'specgate baseline --prune'],
  async run({ prune = false }) {
    const workspace = await openWorkspace(process.cwd());
    const target = join(workspace.root, BASELINE_FILE);
    if (lstatSync(target, { throwIfNoEntry: false })?.isFile() === false) {
      throw new CannotCheck(`${BASELINE_FILE} is a link or a folder; expected a regular file.`);
    }
    const files = await workingTree(workspace);
    const recorded = await recordedEntries(files, prune);
    const known = new Set(recorded?.map(faultKey));
    const verdicts = await todaysVerdicts(files, workspace);
    const errors = baselineEntries(verdicts);
    const unjudged = new Set(
      verdicts.flatMap(({ findings }) => findings.filter(leavesUnjudged).map(({ file }) => file)),
    );
    for (const file of unjudged) {
      print(
        `Left out ${printable(file)}: it cannot be read, so it blocks until it is mended. "specgate check" says why.`,
      );
    }
    const kept = errors.filter((entry) => known.has(faultKey(entry)));
    const entries = prune ? kept : errors;
    if (!recorded && entries.length === 0) {
      print(
        prune
          ? 'There is no baseline to prune.'
          : `Found no ${unjudged.size > 0 ? 'other ' : ''}errors, so no baseline is needed.`,
      );
      return 0;
    }

    print(
      `${plural(entries.length, 'error')} for the baseline: ${entries.length - kept.length} new, ${known.size - kept.length} mended and dropped.`,
    );
    const byRule = [...groupBy(entries, ({ rule }) => rule)].sort(([, a], [, b]) => b.length - a.length);
    if (byRule.length > 0) print(columns(byRule.map(([rule, own]) => [rule, String(own.length)])));
    const text = entries.length > 0 ? baselineText(entries) : undefined;
    const answer = await confirm(workspace, files, text);
    if (answer === 'no') {
      print('Nothing was written.');
      return 1;
    }

    const isSame = kept.length === entries.length && kept.length === known.size;
    if (!text) rmSync(target);
    else if (!isSame) writeFileSync(target, text);
    if (answer === 'yes') await approveWritten(workspace, [BASELINE_FILE]);
    const done = !text ? 'Removed' : isSame ? 'Kept' : 'Wrote';
    print([`${done} ${BASELINE_FILE}.`, answer && STANDING[answer]].filter(Boolean).join(' '));
    return 0;
  },
});
