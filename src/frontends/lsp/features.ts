import { execFile } from 'node:child_process';
import type { CodeLens } from 'vscode-languageserver';
import { PROOF_STATES } from '../../core/claim.ts';
import { CannotCheck } from '../../core/errors.ts';
import { printable } from '../../core/escape.ts';
import { clip, collapseSpace, quote } from '../../core/words.ts';
import { SPECGATE } from '../../installation.ts';
import type { ClaimRow } from '../../report/claims.ts';
import { withProof } from '../../report/claims.ts';
import type { Client } from './client.ts';
import { featuresIn } from './list-features.ts';
import type { OpenFile } from './projects.ts';
import { COMMANDS } from './protocol.ts';

const FAILURE_LENGTH = 400;

export async function featureLenses({ project, path }: OpenFile): Promise<CodeLens[]> {
  const checker = await project.checker();
  const uri = project.uriOf(path);
  const features = withProof(path, checker ? await featuresIn(checker, path) : [], project.proof);
  // `verify --feature` takes a name for the first feature that has it.
  const firsts = new Map(features.toReversed().map((each) => [each.name, each]));
  return [...firsts.values()].reverse().map(({ name, state, line }) => {
    const start = { line: line - 1, character: 0 };
    const known = state === 'ready' || state === 'waiting' ? '' : ` (${PROOF_STATES[state]})`;
    const title = `Run this feature's tests${known}`;
    return {
      range: { start, end: start },
      command: { title, command: COMMANDS.runFeature, arguments: [{ uri, feature: name }] },
    };
  });
}

/** The only place where the server runs the project's code. */
export async function runFeature(client: Client, { project, path }: OpenFile, name: string): Promise<void> {
  const progress = await client.connection.window.createWorkDoneProgress();
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  progress.token.onCancellationRequested(stop);
  process.once('exit', stop);
  progress.begin('specgate', undefined, `Running the tests of ${printable(quote(name))}`, true);
  try {
    const row = await verifyFeature(project.workspace.root, `${path}#${name}`, controller.signal);
    const details = row.tests.flatMap(({ detail }) => detail ?? []).join('\n');
    if (details !== '') client.connection.console.log(details.split('\n').map(printable).join('\n'));
    if (row.testsPass) {
      const note = row.passes ? 'It is proven.' : 'It is not marked as done yet.';
      client.tell('info', `The tests of ${quote(name)} pass. ${note}`);
    } else {
      const text = `${row.finding?.message ?? ''} ${clip(collapseSpace(details), FAILURE_LENGTH)}`;
      client.tell(row.state === 'failing' ? 'error' : 'warning', text.trim());
    }
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    process.off('exit', stop);
    progress.done();
  }
}

function verifyFeature(cwd: string, name: string, signal: AbortSignal): Promise<ClaimRow> {
  const args = [SPECGATE, 'verify', `--feature=${name}`, '--format=json'];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { cwd, signal, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      // It prints a report whenever it found the feature, whatever its exit status.
      if (stdout.endsWith('}\n')) resolve(JSON.parse(stdout));
      else reject(new CannotCheck(stderr.trim().replace(/^specgate: /, '') || (error?.message ?? '')));
    });
  });
}
