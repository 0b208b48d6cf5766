import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { BASELINE_FILE, CONFIG_FILE } from '../../core/config.ts';
import { CannotCheck, codeOf } from '../../core/errors.ts';
import { quote } from '../../core/words.ts';
import type { Checker } from '../../engine/checker.ts';
import { specsOf } from '../../engine/discover.ts';
import { toRepositoryPath } from '../../engine/workspace.ts';

export async function writeOutput(file: string, text: string, root: string, checker: Checker): Promise<void> {
  const path = toRepositoryPath(root, file);
  const refusal = path && (await findRefusal(file, path, checker));
  if (refusal)
    throw new CannotCheck(`--output ${quote(file)} ${refusal}. Nothing was written; name another file.`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${text}\n`);
  } catch (error) {
    throw new CannotCheck(
      `Cannot write the report to ${quote(file)} (${codeOf(error)}). Name a file in a folder that you may write to.`,
    );
  }
}

async function findRefusal(file: string, path: string, checker: Checker): Promise<string | undefined> {
  const kind = await checker.files.kind(path);
  // A pull request could put a link where its CI job writes the report.
  if (kind === 'outside' || lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
    return 'leads through a link';
  const outcomes = await checker.checkAll(specsOf([path], checker.config));
  const isRead = outcomes.some(
    ({ verdict, observations }) =>
      verdict && observations.some(([question, seen]) => question === 'read' && seen === path),
  );
  return isRead || [CONFIG_FILE, BASELINE_FILE].includes(path) ? 'is a file that specgate checks' : undefined;
}
