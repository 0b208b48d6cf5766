import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Finding, faultKey, isError } from '../../core/finding.ts';
import { LIMITS } from '../../core/limits.ts';
import { nameOf } from '../../core/paths.ts';
import { toRepositoryPath } from '../../engine/workspace.ts';
import type { GuardedRepository } from '../../guard/compare/history.ts';
import { hookLineLoss } from '../../guard/compare/hook-loss.ts';
import { treeSide } from '../../guard/compare/side.ts';
import { judgePending, proposalOf } from '../../guard/judge/pending.ts';
import { callsAgentHook } from '../../install/agents/settings.ts';
import { AGENT_NAMES, VENDORS } from '../../install/agents/vendors.ts';
import { decodeFile } from '../../snapshot/file-tree.ts';
import { overlayTree } from '../../snapshot/overlay.ts';
import type { FileEdit } from './patch.ts';

/** An edit whose result is known. Undefined is no file. */
export interface Foreseen {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

export function foresee({ path, apply }: FileEdit): Foreseen[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > LIMITS.fileBytes)) return [];
  const before = stats && decodeFile(path, readFileSync(path)).text;
  const after = apply(before);
  if (after === undefined) return [];
  // A write goes through a link, and a deletion does not. Only the native call gives a name in its stored case.
  const isReached = stats && (after !== null || !lstatSync(path).isSymbolicLink());
  return [{ file: isReached ? realpathSync.native(path) : path, before, after: after ?? undefined }];
}

/** The guard's errors that the edits would add. What a person has changed and not committed is not the agent's doing. */
export async function addedErrors(where: GuardedRepository, edits: readonly Foreseen[]): Promise<Finding[]> {
  const { repository } = where;
  const byPath = new Map(edits.map((edit) => [toRepositoryPath(repository.root, edit.file) ?? '', edit]));
  const proposal = await proposalOf(where, overlayTree(new Map()));
  const paths = proposal.paths.filter((path) => byPath.has(path));
  const errorsAt = async (moment: 'before' | 'after'): Promise<Finding[]> => {
    const texts = paths.flatMap((path) => {
      const text = byPath.get(path)?.[moment];
      return text === undefined ? [] : [[path, text] as const];
    });
    const result = treeSide(overlayTree(new Map(texts)));
    const { findings } = await judgePending(where, { ...proposal, paths, result }, { byAgent: true });
    return findings.filter(isError);
  };
  const errors = await errorsAt('after');
  const known = new Set(errors.length > 0 ? (await errorsAt('before')).map(faultKey) : []);
  return errors.filter((finding) => !known.has(faultKey(finding)));
}

/** The harm that an edit does to files which the guard does not see, since git may not track them. */
export function harmToHooks({ repository }: GuardedRepository, edit: Foreseen): string | undefined {
  const { file, before = '', after } = edit;
  const inGitDir = toRepositoryPath(repository.commonDir, file);
  const path = toRepositoryPath(repository.root, file) ?? inGitDir;
  if (path === undefined) return undefined;
  if (/^(?:worktrees\/[^/]+\/)?specgate\//.test(inGitDir ?? '')) return "changes specgate's own records";

  const changes = (setting: RegExp): boolean =>
    before.match(setting)?.join() !== after?.match(setting)?.join();
  const isStub =
    nameOf(path.slice(0, -nameOf(path).length - 1)) === '_' && existsSync(join(dirname(file), 'h'));
  if (
    isStub ||
    hookLineLoss(path, before, after) ||
    (inGitDir?.startsWith('config') && changes(/hookspath.*/gi))
  ) {
    return 'switches the git hooks off';
  }
  const calls = (text = ''): number => text.split('"command"').filter(callsAgentHook).length;
  const isSettings = AGENT_NAMES.some((name) => path.replace('.local.', '.') === VENDORS[name].settingsFile);
  const offSwitch = /"disableAllHooks"\s*:\s*true/;
  const turnsOff = calls(after) < calls(before) || (offSwitch.test(after ?? '') && !offSwitch.test(before));
  return isSettings && turnsOff ? "switches specgate's agent hooks off" : undefined;
}
