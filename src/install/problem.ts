export interface HookProblem {
  message: string;
  /** A shell command that mends it. */
  fix: string;
}

export const INIT = 'specgate init --yes';
