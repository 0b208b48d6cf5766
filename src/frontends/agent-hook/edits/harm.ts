// The harm that an edit does to files which the guard does not see, since git may not track them.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderOf, nameOf } from '../../../core/paths.ts';
import { toRepositoryPath } from '../../../engine/workspace.ts';
import type { Repository } from '../../../git/repository.ts';
import { isHookPath } from '../../../guard/compare/hook-lines.ts';
import { hookCalls } from '../../../install/agents/hook-command.ts';
import { VENDORS } from '../../../install/agents/vendors.ts';
import { fieldsOf } from '../payload/fields.ts';

/** An edit whose result is known. Undefined is no file. */
export interface Foreseen {
  /** The file that is written, behind any link. */
  file: string;
  /** The path that the tool was given. */
  named: string;
  before: string | undefined;
  after: string | undefined;
}

/** Copilot has an off switch in a file that holds no hook of ours. */
const SETTINGS = [
  ...Object.values(VENDORS).map((each) => each.settingsFile),
  '.github/copilot/settings.json',
];

export async function harmToGitHooks(
  repository: Repository,
  { file, before = '', after }: Foreseen,
): Promise<string | undefined> {
  const inGitDir = toRepositoryPath(repository.commonDir, file);
  const path = toRepositoryPath(repository.root, file) ?? inGitDir;
  if (path === undefined) return undefined;
  if (/^(?:worktrees\/[^/]+\/)?specgate\//.test(inGitDir ?? '')) return "changes specgate's own records";

  const hooksPaths = (text = ''): string | undefined => text.match(/hookspath.*/gi)?.join();
  const movesHooks = inGitDir?.startsWith('config') && hooksPaths(before) !== hooksPaths(after);
  const isStub = nameOf(folderOf(path)) === '_' && existsSync(join(dirname(file), 'h'));
  const losesLine =
    isHookPath(path) &&
    (await import('../../../guard/compare/hook-loss.ts')).hookLineLoss(path, before, after);
  return isStub || movesHooks || losesLine ? 'switches the git hooks off' : undefined;
}

/** A project's, a subfolder's or the user's own. */
export function isAgentSettings(file: string): boolean {
  const path = file.replaceAll('\\', '/').replace(/\.local\.json$/, '.json');
  return (
    SETTINGS.some((each) => path.endsWith(`/${each}`)) ||
    Object.values(VENDORS).some(({ user }) => user?.settingsFile(process.env) === file)
  );
}

export async function harmToAgentHooks({
  file,
  named,
  before,
  after,
}: Foreseen): Promise<string | undefined> {
  if (![file, named].some(isAgentSettings)) return undefined;
  const { parse } = await import('jsonc-parser');
  const [old, now] = [fieldsOf(parse(before ?? '')), fieldsOf(parse(after ?? ''))];
  const turnsOff = callCount(now) < callCount(old) || offSwitches(now) > offSwitches(old);
  return turnsOff ? "switches specgate's agent hooks off" : undefined;
}

function callCount({ hooks = null }: Record<string, unknown>): number {
  return hookCalls(JSON.stringify(hooks)).length;
}

/** Gemini CLI lists a disabled hook by its command. */
function offSwitches({ disableAllHooks, hooksConfig }: Record<string, unknown>): number {
  const { enabled = true, disabled = [] } = fieldsOf(hooksConfig);
  const listed = JSON.stringify(disabled).split('agent-hook').length - 1;
  return Number(Boolean(disableAllHooks)) + Number(!enabled) + listed;
}
