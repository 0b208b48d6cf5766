import { CONFIG_FILE } from '../../core/config.ts';
import { messageOf } from '../../core/errors.ts';
import { isError } from '../../core/finding.ts';
import { isWithin, resolveWithin } from '../../core/paths.ts';
import { loadSettings } from '../../engine/settings.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { pendingGuard } from '../../guard/judge/pending.ts';
import { SPECGATE } from '../../installation.ts';
import { runToEnd } from '../../process/group.ts';
import type { VerifyResult, WatchEvent } from '../../report/watch-event.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { COVERAGE_FILE } from '../../trace/coverage-report.ts';
import { EMITTERS } from '../../verify/emit/frameworks.ts';
import { VIOLATIONS_FILE } from '../../verify/run/violations-report.ts';
import { BACKGROUND_FLAG } from './detach.ts';
import { VerifyLoop } from './verify-loop.ts';

/** Authoring and repair are off: a save must not start an agent that rewrites files while someone edits them. */
const VERIFY = ['verify', '--no-author', '--no-repair'];
/** verify has timeouts of its own for each step. */
const TIMEOUT_SECONDS = 24 * 60 * 60;
const LINES_KEPT = 40;
/** What Vim and Emacs write while someone types. */
const EDITOR_FILE = /(?:\.sw[a-px]|~|(?:^|\/)(?:\.#[^/]*|#[^/]*#))$/;

/** `specgate verify` in a process of its own, after each edit. */
export async function verifyOnEdits(
  workspace: Workspace,
  emit: (event: WatchEvent) => void,
  signal: AbortSignal,
): Promise<VerifyLoop> {
  const chosenConfig = (await (await workingTree(workspace)).read(CONFIG_FILE))?.text;
  const tell = (state: VerifyResult['state'], output = ''): void =>
    emit({ kind: 'verify', state, output: output.split(/\r?\n/).filter(Boolean).slice(-LINES_KEPT) });

  /** The config names commands, and an agent must not get them run outside its sandbox by saving it. */
  async function hasUnapprovedConfig(): Promise<boolean> {
    const files = await workingTree(workspace);
    if ((await files.read(CONFIG_FILE))?.text === chosenConfig) return false;
    const { findings } = await pendingGuard(workspace, files, { byAgent: true });
    return findings.some((finding) => finding.file === CONFIG_FILE && isError(finding));
  }

  async function run(): Promise<void> {
    if (await hasUnapprovedConfig())
      return tell('not run', `${CONFIG_FILE} has changed. Its commands run once a person has approved it.`);
    tell('running');
    const command = [process.execPath, SPECGATE, ...VERIFY];
    const launch = { command, cwd: workspace.root, env: { [BACKGROUND_FLAG]: undefined } };
    const { exitCode, output } = await runToEnd(launch, TIMEOUT_SECONDS, signal);
    tell(exitCode === 0 ? 'passed' : exitCode === 1 ? 'failed' : 'not run', output);
  }

  const onOutput = (path: string): void =>
    emit({ kind: 'note', message: `${path} changes during each verify, so that no longer starts another.` });
  const onFailure = (error: unknown): void => tell('not run', messageOf(error));
  return new VerifyLoop({ sources: () => sourcesOf(workspace), run, onOutput, onFailure }, signal);
}

async function sourcesOf(workspace: Workspace): Promise<Set<string>> {
  const files = await workingTree(workspace);
  const { output } = (await loadSettings(files, workspace.cache)).config.verify;
  const folders = output
    ? [resolveWithin('', output)]
    : Object.values(EMITTERS).map((each) => each.defaultFolder);
  const written = [COVERAGE_FILE, VIOLATIONS_FILE, ...folders];
  const isSource = (path: string): boolean =>
    !EDITOR_FILE.test(path) && !written.some((place) => place && isWithin(path, place));
  return new Set(files.pathsBelow('').filter(isSource));
}
