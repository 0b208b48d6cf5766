import { jsonText, printable } from '../../core/escape.ts';
import { loadSettings } from '../../engine/settings.ts';
import { contentStamp } from '../../proof/disk-stamp.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { recordResult } from '../../state/verified.ts';
import { print, tell } from '../../terminal/output.ts';
import { writeDrafts } from '../../verify/contract/drafts.ts';
import type { Job } from '../../verify/job.ts';
import type { Priority } from '../../verify/run/diagnose.ts';
import { executionLines, generationLines, incompleteLines, toJson } from '../../verify/summary.ts';
import { generate, runAndRepair } from '../../verify/verify.ts';
import type { ExitCode } from './command.ts';

interface Request {
  draft?: boolean;
  'no-exec'?: boolean;
  'fail-on'?: Priority;
  format?: string;
}

/** `verify` without `--feature` or `--passing`: tests the application against its contracts. */
export async function verifyApplication(job: Job, request: Request): Promise<ExitCode> {
  const isJson = request.format === 'json';
  const show = (lines: string[], write = isJson ? tell : print): void =>
    write(lines.map(printable).join('\n'));
  if (request.draft) {
    const drafts = await writeDrafts(job);
    show(drafts.map(({ message }) => message));
    if (isJson) print(jsonText({ version: 1, ok: true, drafts }));
    return 0;
  }
  const generation = await generate(job);
  show(generationLines(job, generation));
  const execution = request['no-exec'] ? undefined : await runAndRepair(job, generation);
  const hasFailed =
    execution?.rounds.some(({ touched }) => touched) ||
    execution?.violations.some(({ severity }) => severity <= (request['fail-on'] ?? 'P4'));
  const exitCode = hasFailed ? 1 : execution?.incomplete.length ? 2 : 0;
  if (execution) show(executionLines(execution));
  if (execution?.incomplete.length) show(incompleteLines(execution), tell);
  const { repository } = job.workspace;
  if (execution && repository && exitCode !== 2) {
    const { config } = await loadSettings(await workingTree(job.workspace), job.workspace.cache);
    recordResult(
      repository,
      { name: 'generated tests', passed: exitCode === 0 },
      await contentStamp(repository, config),
    );
  }
  if (isJson) print(jsonText({ version: 1, ok: exitCode === 0, ...toJson(job, generation, execution) }));
  return exitCode;
}
