import { CONFIG_FILE } from '../../core/config.ts';
import { messageOf } from '../../core/errors.ts';
import { isError } from '../../core/finding.ts';
import { EDITOR_FILE, isWithin, resolveWithin } from '../../core/paths.ts';
import { loadSettings } from '../../engine/settings.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { pendingGuard } from '../../guard/judge/pending.ts';
import { SPECGATE } from '../../installation.ts';
import { runToEnd } from '../../process/group.ts';
import { inventoryOf } from '../../proof/inventory.ts';
import type { VerifyResult, WatchEvent } from '../../report/watch-event.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { COVERAGE_FILE } from '../../trace/coverage-report.ts';
import { EMITTERS } from '../../verify/emit/frameworks.ts';
import { VIOLATIONS_FILE } from '../../verify/run/violations-report.ts';
import { proveInBackground } from './background-proof.ts';
import { BACKGROUND_FLAG } from './detach.ts';
import { VerifyLoop } from './verify-loop.ts';

/** Authoring and repair are off: a save must not start an agent that rewrites files while someone edits them. */
const VERIFY = ['verify', '--no-author', '--no-repair'];
/** verify has timeouts of its own for each step. */
const TIMEOUT_SECONDS = 24 * 60 * 60;
const LINES_KEPT = 40;

/** After each edit: proves the flips that are not committed yet, and runs `specgate verify` in a process of its own. */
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
    const files = await workingTree(workspace);
    const { config } = await loadSettings(files, workspace.cache);
    const flips = config.verify.onFlip === 'off' ? [] : (await pendingGuard(workspace, files)).flipped;
    // Without a design or an application to test, only flips are proven.
    const { start, baseUrl, tech } = config.verify;
    const testsApplication =
      (start ?? baseUrl ?? tech) !== undefined || inventoryOf(files, config).lists.length === 0;
    if (flips.length === 0 && !testsApplication) return tell('not run', 'No flip is waiting to be proven.');
    tell('running');
    const results = [
      flips.length > 0 && (await proveInBackground(workspace, flips, inventoryOf(files, config), signal)),
      testsApplication && (await verifyApplication()),
    ].filter((each) => each !== false);
    const worst = (['failed', 'not run', 'passed'] as const).find((state) =>
      results.some((each) => each.state === state),
    );
    tell(worst ?? 'not run', results.map(({ output }) => output).join('\n'));
  }

  async function verifyApplication(): Promise<{ state: VerifyResult['state']; output: string }> {
    const command = [process.execPath, SPECGATE, ...VERIFY];
    const launch = { command, cwd: workspace.root, env: { [BACKGROUND_FLAG]: undefined } };
    const { exitCode, output } = await runToEnd(launch, TIMEOUT_SECONDS, signal);
    return { state: exitCode === 0 ? 'passed' : exitCode === 1 ? 'failed' : 'not run', output };
  }

  const onOutput = (path: string): void =>
    emit({
      kind: 'note',
      message: `${path} changed during three runs in a row, so it is taken for their output. If you saved it, save it again.`,
    });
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
