import type { Framework, VerifySettings } from '../core/config.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { FileTree } from '../snapshot/file-tree.ts';
import { listWorkingTree, workingTree } from '../snapshot/working-tree.ts';
import type { RequirementSource } from '../trace/requirements/item.ts';
import { contractPathOf } from './contract/names.ts';

/** One `verify`, with its flags, config and defaults resolved. */
export interface Job {
  workspace: Workspace;
  settings: VerifySettings & { framework: Framework; output: string };
  sources: RequirementSource[];
  /** The values of `--header`. */
  headers: string[];
  allowsRemote: boolean;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  /** Tells the user what is going on. */
  tell(text: string): void;
}

/** The working tree as it is now, with the paths that the user named even if git ignores them. */
export async function currentFiles(
  workspace: Workspace,
  { specs, tech, output }: Pick<VerifySettings, 'specs' | 'tech' | 'output'>,
  more: readonly string[] = [],
): Promise<FileTree> {
  const named = [...specs, tech, output, ...more].filter((path): path is string => Boolean(path));
  return workingTree(workspace, await listWorkingTree(workspace, named));
}

/** A contract counts even if git ignores it. */
export function filesOf(job: Job): Promise<FileTree> {
  return currentFiles(job.workspace, job.settings, designsOf(job).map(contractPathOf));
}

/** The design that a file of requirements is tested by. */
export function designOf({ settings }: Job, source: RequirementSource): string | undefined {
  return settings.tech ?? source.designPath;
}

export function designsOf(job: Job): string[] {
  const paths = new Set([job.settings.tech, ...job.sources.map((source) => designOf(job, source))]);
  return [...paths].filter((path) => path !== undefined);
}

export function sourcesOf(job: Job, design: string): RequirementSource[] {
  return job.sources.filter((source) => designOf(job, source) === design);
}
