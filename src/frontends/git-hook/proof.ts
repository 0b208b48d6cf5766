import { printable } from '../../core/escape.ts';
import { isError } from '../../core/finding.ts';
import { plural, quote, someOf } from '../../core/words.ts';
import type { StagedCommit } from '../../guard/judge/staged.ts';
import { interruptible } from '../../process/group.ts';
import { namesOf } from '../../proof/findings.ts';
import { proveFlips } from '../../proof/flips.ts';
import type { Subject } from '../../proof/inventory.ts';
import { skippedIn } from '../../proof/trial.ts';
import { paintFor, tell } from '../../terminal/output.ts';
import { showRunning } from '../../terminal/progress.ts';

/** Runs the tests behind a commit's flips, and says what they showed. False if that blocks the commit. */
export async function settleFlips(
  { repository, after, config }: StagedCommit,
  flipped: readonly Subject[],
): Promise<boolean> {
  const commit = { repository, files: after, config, flipped };
  const { findings, proven, stillProven } = await interruptible((signal) =>
    proveFlips(commit, { signal, onRun: showRunning }),
  );
  const errors = findings.filter(isError);
  if (errors.length > 0) {
    const { findingText } = await import('../../report/text.ts');
    tell(errors.map((each) => `${findingText(each, paintFor(process.stderr))}\n`).join('\n'));
    return false;
  }
  const skipped = skippedIn(proven);
  const sentences = [
    `Proven: ${namesOf(proven)}.`,
    stillProven > 0 && `The tests of ${plural(stillProven, 'earlier feature')} still pass.`,
    skipped.length > 0 && `Skipped: ${someOf(skipped.map(quote))}.`,
  ];
  const lines = [
    ...(proven.length > 0 ? [sentences.filter(Boolean).join(' ')] : []),
    ...findings.map(({ message }) => message),
  ];
  for (const line of lines) tell(`specgate: ${printable(line)}`);
  return true;
}
