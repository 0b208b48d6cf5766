import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { printable, shellWord } from '../../core/escape.ts';
import { type Finding, isError } from '../../core/finding.ts';
import { clip } from '../../core/words.ts';
import { HOME } from '../../installation.ts';
import { pathFolders } from '../../process/environment.ts';
import { plain } from '../../report/style.ts';
import { findingLine } from '../../report/text.ts';

/** Claude Code cuts a hook's output at 10,000 characters. */
export const MESSAGE_LENGTH = 9500;
const FINDINGS_SHOWN = 10;
const VERIFY_LINES_SHOWN = 23;
const FINDING_LENGTH = 400;

const ONLY_PASSES =
  'In a feature list, change only "passes", and only once its tests pass. For anything else, ask a person.';

export function refusal(what: 'command' | 'edit', fault: string): string {
  return `specgate refused this ${what}: it ${printable(fault)}. If a check is in the way, mend what it reports, or ask a person.`;
}

export function deniedEdit(findings: readonly Finding[]): string {
  // Nothing was written, so there is nothing to restore.
  const shown = findings.map((each) =>
    each.fix?.includes('specgate restore') ? { ...each, fix: undefined } : each,
  );
  return `specgate refused this edit, and nothing was written.\n${listed(shown)}\n${ONLY_PASSES}`;
}

export function inexactEdit(file: string): string {
  return `specgate refused this edit, and nothing was written. The text to replace is not in ${printable(file)}, and that file is guarded, so the tool may not guess. Read the file, and copy the text exactly.`;
}

export function deniedCommit(findings: readonly Finding[], followsOtherWork: boolean): string {
  const order = followsOtherWork
    ? '\nNo part of the command has run. If its first part mends this, run that on its own.'
    : '';
  return `specgate refused this commit.\n${listed(findings)}\n${ONLY_PASSES}${order}`;
}

/** `lastGood` is the commit before the oldest unapproved change. A repository's first commit has none. */
export function faultyCommits(
  unapproved: readonly Finding[],
  lastGood: string | undefined,
  errors: readonly Finding[],
): string[] {
  const undo = lastGood
    ? `If it is not pushed, take it back with "git reset --soft ${lastGood.slice(0, 10)}", run "${typedCommand()} restore", and commit again. If it is pushed, or the change is not yours, tell a person.`
    : 'Tell a person.';
  return [
    unapproved.length > 0 &&
      `specgate found a commit that needed a person's approval. CI will refuse it.\n${listed(unapproved)}\n${undo}`,
    errors.length > 0 &&
      `specgate found errors in what was committed. Mend them, and commit again.\n${listed(errors)}`,
  ].filter((part) => part !== false);
}

export function addedTrailer({ id, isAmended }: { id: string; isAmended: boolean }): string {
  return isAmended
    ? `specgate added the Spec-Approved trailer for a change that a person approved. The commit is now ${id.slice(0, 10)}.`
    : `specgate recorded a person's approval in a new empty commit, ${id.slice(0, 10)}. Push it with the branch.`;
}

export function falsePasses(findings: readonly Finding[]): string {
  return `specgate found a feature that is marked as passing, and not proven by its tests.\n${listed(findings)}`;
}

export function feedback(guard: readonly Finding[], specs: readonly Finding[]): string | undefined {
  const keeps = guard.some(({ rule }) => rule === 'guard/list-changed')
    ? ', which keeps the "passes" flips'
    : '';
  const undo = `If you made this change, undo it with "${typedCommand()} restore"${keeps}. If a person made it, leave it and tell them.`;
  const parts = [
    guard.length > 0 && `specgate found a change that cannot be committed as it is.\n${listed(guard)}`,
    guard.some((finding) => finding.fix?.includes('specgate restore')) && undo,
    specs.length > 0 &&
      `specgate found errors in a changed spec. Mend them, or they will block the commit.\n${listed(specs)}`,
  ];
  return parts.filter(Boolean).join('\n') || undefined;
}

function listed(findings: readonly Finding[]): string {
  const ordered = findings.toSorted((left, right) => Number(isError(right)) - Number(isError(left)));
  const lines = ordered.slice(0, FINDINGS_SHOWN).map((finding) => {
    const fix = finding.fix === undefined ? '' : `\n  fix: ${printable(finding.fix)}`;
    const details = (finding.details ?? []).map((line) => `\n  ${printable(line)}`).join('');
    return clip(findingLine(finding, plain) + fix, FINDING_LENGTH) + clip(details, FINDING_LENGTH);
  });
  const more = findings.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more; "${typedCommand()} check" shows them all`] : [])].join(
    '\n',
  );
}

/**
 * The hook's command widens PATH for itself, but not for the agent's shell.
 * A launcher inside the project comes before our own path, since Copilot asks before it runs a file elsewhere.
 */
function typedCommand(): string {
  const launchers = pathFolders()
    .map((folder) => resolve(folder, 'specgate'))
    .filter((file) => existsSync(file));
  if (launchers.some((file) => !/(?:node_modules.\.bin|specgate.bin).specgate$/.test(file)))
    return 'specgate';
  return launchers[0] ? shellWord(launchers[0]) : `node ${shellWord(`${HOME}/bin/specgate.js`)}`;
}

/** The violations come last in verify's output, after its notes. */
export function verifyFailures(output: string): string {
  const lines = output.trimEnd().split('\n').slice(-VERIFY_LINES_SHOWN);
  return [
    'specgate verify found that the application does not meet its specs.',
    ...lines.map((line) => clip(line, FINDING_LENGTH)),
    `Mend the application, never a spec or a generated test. Then run "${typedCommand()} verify --no-repair".`,
  ].join('\n');
}
