import { delimiter, join } from 'node:path';
import { folderOf, nameOf } from '../../../core/paths.ts';
import { pathFolders } from '../../../process/environment.ts';
import { installCommand, installedAt, manifestOf, upFrom } from '../project.ts';
import type { TestRun } from '../run.ts';
import { type Batch, bareRun } from '../runner.ts';
import { invocationsOf, type KnownOptions, settingsIn } from '../scripts.ts';

const NODE_OPTIONS: KnownOptions = {
  valued: [
    '--import',
    '--require',
    '-r',
    '--loader',
    '--experimental-loader',
    '--env-file',
    '--env-file-if-exists',
    '--conditions',
  ],
  switches: /^--(?:(?:no-)?experimental-(?!test-cov|loader)|no-warnings|expose[-_]gc|enable-source-maps)/,
};

/** What the project's scripts add to a runner's own config file. */
export interface ScriptSettings {
  /** Node with its options. */
  node: string[];
  options: string[];
  env: Record<string, string>;
  /** Whether another script starts the runner in another way. */
  hasOtherSettings: boolean;
}

/** `mark` is the word by which a script's command is known to start the runner. */
export async function scriptSettings(
  batch: Batch,
  mark: string,
  known: KnownOptions,
): Promise<ScriptSettings> {
  const { root, files, folder, attempt } = batch;
  const ways = invocationsOf(await manifestOf(files, folder), mark).map(({ words, env }) => {
    const start = words.findIndex((word) => nameOf(word).includes(mark));
    const node = words.findIndex((word) => word === 'node' || word === 'tsx');
    // Node's own runner has no program, so all options are Node's.
    const [before, after] =
      mark === '--test'
        ? [words.slice(node), words]
        : [node < 0 ? [] : words.slice(node, start), words.slice(start)];
    return {
      node: [process.execPath, ...settingsIn(before, NODE_OPTIONS)],
      options: settingsIn(after, known),
      env,
    };
  });
  const distinct = [...new Map(ways.map((way) => [JSON.stringify(way), way])).values()];
  const { node = [process.execPath], options = [], env = {} } = distinct[attempt] ?? {};
  const programs = upFrom(folder).map((each) => join(root, each, 'node_modules', '.bin'));
  const PATH = [...programs, ...pathFolders()].join(delimiter);
  return { node, options, env: { ...env, PATH }, hasOtherSettings: attempt + 1 < distinct.length };
}

/** The path of a file in one of the project's packages. */
export function packageFile(
  { root, targets, folder }: Batch,
  name: string,
  file: string,
): string | undefined {
  return installedAt(root, targets[0] ? folderOf(targets[0].path) : folder, join('node_modules', name, file));
}

export async function notInstalled({ files, folder }: Batch, name: string): Promise<TestRun> {
  return bareRun('not-installed', `${name} is not installed.`, await installCommand(files, folder, name));
}
