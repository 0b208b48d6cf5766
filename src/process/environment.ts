import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A hook's GIT_INDEX_FILE names a file that soon vanishes, which git then reads as an empty index. */
export function forgetHookEnvironment(): void {
  for (const name of ['GIT_INDEX_FILE', 'GIT_PREFIX']) delete process.env[name];
}

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function findOnPath(program: string): string | undefined {
  return pathFolders()
    .map((folder) => join(folder, program))
    .find((each) => existsSync(each));
}

/** What `git rev-parse --local-env-vars` names, and what else git sets for a hook. */
const HOOK_VARIABLES = [
  /^GIT_(?:DIR|COMMON_DIR|INDEX_FILE|NAMESPACE|QUARANTINE_PATH|(?:GRAFT|SHALLOW)_FILE)$/,
  /^GIT_(?:(?:IMPLICIT_)?WORK_TREE|(?:INTERNAL_SUPER_)?PREFIX|NO_REPLACE_OBJECTS|REPLACE_REF_BASE)$/,
  /^GIT_(?:OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|CONFIG(?:_PARAMETERS|_COUNT)?)$/,
  /^GIT_(?:CONFIG_(?:KEY|VALUE)_\d+|(?:AUTHOR|COMMITTER)_\w+|(?:SEQUENCE_)?EDITOR|EXEC_PATH)$/,
  /^GIT_(?:REFLOG_ACTION|CHERRY_PICK_HELP|\w+_PATHSPECS)$|^GITHEAD_/,
];

/** Changes for a child's environment. With a hook's variables, a test that runs git would write to the user's index. */
export function withoutHookVariables(): Record<string, undefined> {
  const names = Object.keys(process.env).filter((name) => HOOK_VARIABLES.some((each) => each.test(name)));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
