// What specgate adds to the language server protocol. The VS Code extension imports this file too.
import type { FeatureState } from '../../core/claim.ts';

/** For `workspace/executeCommand`. Each takes at most one argument, a Target. */
export const COMMANDS = {
  approve: 'specgate.approve',
  restore: 'specgate.restore',
  runFeature: 'specgate.runFeature',
  status: 'specgate.status',
} as const;

/** Used only with a client that sets `experimental.specgate` in its capabilities, as the server does in its own. */
export const METHODS = {
  /** A notification to the client, with a ProjectStatus. */
  status: 'specgate/status',
  /** A request to the client, with a Question. The result is an Answer. */
  ask: 'specgate/ask',
  /** A request to the server, with a Target. The result is a Diff for each change that waits. */
  diffs: 'specgate/diffs',
} as const;

/** It only narrows what a command is about. Nothing in it answers a question. */
export interface Target {
  /** A file or a folder. Without it, every project. */
  uri?: string;
  feature?: string;
}

export interface Diff {
  path: string;
  /** Where the newer text is, such as `index`. */
  area: string;
  before: string;
  after: string;
}

export interface Question {
  title: string;
  /** All of it must be shown before a yes. */
  lines: string[];
  diffs: Diff[];
  /** The label of the button that says yes. */
  action: string;
  /** Whether other questions follow, so that this one can be skipped. */
  hasNext: boolean;
}

export type Answer = 'yes' | 'skip' | 'stop';

/** Lines start at 1. */
export interface Spot {
  uri: string;
  line: number;
}

export interface SpecStatus {
  path: string;
  format: string;
  errors: number;
  warnings: number;
  notChecked: number;
  /** Its worst finding, or else its first file. */
  spot: Spot;
}

export interface FeatureStatus {
  name: string;
  label: string;
  state: FeatureState;
  /** Why it is not proven. */
  reason?: string;
  spot: Spot;
}

export interface WaitingFile {
  path: string;
  uri: string;
  edits: string[];
}

export interface ProjectStatus {
  root: string;
  /** One line, which holds no user's text. */
  summary: string;
  specs: SpecStatus[];
  features: FeatureStatus[];
  waiting: WaitingFile[];
  /** Why something could not be checked. */
  error?: string;
}
