import { filesBehindLinks } from '../engine/commit.ts';
import { checkStagedSpecs, guardStaged, type StagedCommit } from '../guard/judge/staged.ts';
import { coloured, plain } from '../report/style.ts';
import { warningsText } from '../report/text.ts';

/**
 * What pre-commit prints for a commit that it passes whoever makes it, with no test to run and nothing to note.
 * Undefined for any other commit, which is left to the hook.
 */
export async function plainPassOutput(commit: StagedCommit): Promise<string | undefined> {
  const [{ verdicts }, guard, linked] = await Promise.all([
    checkStagedSpecs(commit),
    guardStaged(commit, { byAgent: true }),
    filesBehindLinks([commit.before, commit.after], commit.config),
  ]);
  const needsHook = [guard.changes, guard.findings, guard.flipped, linked].some(({ length }) => length > 0);
  if (needsHook || guard.isGuarded || verdicts.some(({ ok }) => !ok)) return undefined;
  // A new warning is coloured on a terminal. The line that counts old ones is not.
  const output = warningsText(verdicts, plain);
  return output === warningsText(verdicts, coloured) ? output : undefined;
}
