import { join } from 'node:path';
import { compareText } from '../../core/collections.ts';
import { CannotCheck } from '../../core/errors.ts';
import { nameOf } from '../../core/paths.ts';
import { describeEnd, type Finished, runToEnd } from '../../process/group.ts';
import { withScratchFolder } from '../../process/scratch.ts';
import type { TestResult } from '../../proof/results.ts';
import { type Callers, secretValues } from '../callers/configured.ts';
import { Redactor } from '../callers/redact.ts';
import type { StampedFile } from '../emit/folder.ts';
import { EMITTERS } from '../emit/frameworks.ts';
import type { PlannedDesign } from '../emit/generate.ts';
import type { Job } from '../job.ts';
import { withApplication } from './application.ts';
import { readFailure } from './diagnose.ts';
import { withRelay } from './relay.ts';
import type { Runner } from './runner.ts';
import { customRunner, RUNNERS } from './runners.ts';
import { Witness } from './witness.ts';

export interface Run {
  results: TestResult[];
  witness: Witness;
  redactor: Redactor;
}

/** The design's paths start at the server's root, so a base URL must not repeat their prefix. */
function withoutPrefix(baseUrl: string, designs: readonly PlannedDesign[]): string {
  const { origin, pathname } = new URL(baseUrl);
  const isRepeated = designs.some(({ contract }) =>
    contract.operations.some(({ path }) => path.startsWith(`${pathname}/`)),
  );
  return isRepeated ? origin : baseUrl;
}

/** Throws if the run broke off or ran nothing, so that it is not taken for a pass or a failure. */
function checkRun(results: readonly TestResult[], end: Finished): void {
  const failures = results.filter(({ outcome }) => outcome === 'failed');
  const unloaded = failures.find(({ suite, name }) => suite === name || suite === '');
  if (unloaded)
    throw new CannotCheck(
      `${unloaded.name} could not be loaded: the runner ${describeEnd({ ...end, output: unloaded.message })}`,
    );
  if (end.exitCode === undefined || (end.exitCode !== 0 && failures.length === 0)) {
    throw new CannotCheck(`The tests did not run to their end: the runner ${describeEnd(end)}`);
  }
  if (results.every(({ outcome }) => outcome === 'skipped'))
    throw new CannotCheck(`No test ran: the runner ${describeEnd(end)}`);
  if (results.every(({ message }) => readFailure(message)?.actual === 'no connection')) {
    throw new CannotCheck('No test could connect to the application.');
  }
}

async function runWith(
  job: Job,
  runner: Runner,
  baseUrl?: string,
  secrets: Record<string, string> = {},
): Promise<TestResult[]> {
  const { root } = job.workspace;
  const env = {
    ...runner.env,
    ...secrets,
    SPECGATE_BASE_URL: baseUrl,
    SPECGATE_PROJECT: root,
    SPECGATE_ALLOW_REMOTE: job.allowsRemote ? '1' : undefined,
    FORCE_COLOR: undefined,
  };
  let end: Finished = { exitCode: 0, output: '' };
  for (const command of runner.commands) {
    if (end.exitCode === 0)
      end = await runToEnd({ command, cwd: root, env }, job.settings.timeouts.tests, job.signal);
  }
  const results = runner.results(end.output);
  checkRun(results, end);
  return results.sort((left, right) => compareText(left.suite, right.suite));
}

/** Runs the files with the framework's own runner, against a fresh start of the application. It may go on from an `earlier` run. */
export async function execute(
  job: Job,
  files: readonly StampedFile[],
  designs: readonly PlannedDesign[],
  auth: Callers,
  earlier?: Run,
): Promise<Run> {
  const { framework, output, runner: command, start, baseUrl } = job.settings;
  const { root } = job.workspace;
  const isTest = ({ path, origin }: StampedFile): boolean =>
    origin !== undefined && EMITTERS[framework].testFile.test(nameOf(path));
  const onDisk = (some: StampedFile[]): string[] => some.map(({ path }) => join(root, path));
  const [tests, helpers] = [onDisk(files.filter(isTest)), onDisk(files.filter((file) => !isTest(file)))];
  if (tests.length === 0) {
    throw new CannotCheck(
      'There is no test to run. Add to the design what is listed above, or set verify.author.',
    );
  }
  const secrets = secretValues(auth.secrets);
  const redactor = earlier?.redactor ?? new Redactor(secrets);
  const witness =
    earlier?.witness ??
    new Witness(
      designs.map(({ contract }) => contract),
      redactor,
      baseUrl && withoutPrefix(baseUrl, designs),
    );
  // The application's own output may quote a secret.
  const discreet: Job = { ...job, tell: (text) => job.tell(redactor.redact(text)) };
  try {
    const results = await withScratchFolder((scratch) => {
      const place = { root, folder: join(root, output), tests, helpers, scratch };
      const runner = command === undefined ? RUNNERS[framework](place) : customRunner(command, place);
      // Authored tests of a command-line program need no server.
      if (files.every(({ maker }) => maker === 'Authored for') && !start && !baseUrl)
        return runWith(job, runner);
      return withApplication(discreet, (url, revive) =>
        withRelay({ target: withoutPrefix(url, designs), revive }, auth.commonHeaders, witness, (relay) =>
          runWith(job, runner, relay, secrets),
        ),
      );
    });
    return { results, witness, redactor };
  } catch (error) {
    throw error instanceof CannotCheck ? new CannotCheck(redactor.redact(error.message)) : error;
  }
}
