import type { Config } from './config.ts';
import type { Finding, Progress, Verdict } from './finding.ts';
import type { Requirement, Task } from './requirement.ts';
import type { ExampleFiles, Rule } from './rule.ts';
import type { Change, Snapshot } from './snapshot.ts';

/** The part of a format that every run loads. It finds specs by path, and must import no parser. */
export interface Locator {
  id: string;
  /** What a glob in the config's `paths` names. */
  unit: 'file' | 'folder';
  /** Names of the folders that hold such specs. Outside git, the project's root is taken to be above them. */
  homes?: readonly string[];
  profiles: readonly string[];
  defaultProfile(specPath: string): string;
  /** The spec that a path is part of. It must answer for every file of its own that a spec reads. */
  claim(path: string, config: Config): string | undefined;
  /** Globs or paths from the config, other than its `paths`, that name files of such specs or files they read. */
  configuredGlobs?(config: Config): string[];
  /** A quick look that leaves unrelated files alone before the cache or a parser is touched. */
  confirm?(specPath: string, files: Snapshot, config: Config): Promise<boolean>;
  /** For specs that read files outside themselves. */
  dependents?: {
    /** The specs that may read a changed path. Naming too many costs only time. */
    find(changes: readonly Change[], allSpecs: () => string[], files: Snapshot): string[] | Promise<string[]>;
    /** Whether an error that such a change causes blocks its commit. */
    block: boolean;
  };
  /** The kinds that `specgate new` accepts for this format. */
  starterKinds(config: Config): string[];
  open(): Promise<Format<unknown>>;
}

export interface LoadContext {
  /** Everything asked of it is recorded with the verdict, so a format must read nothing any other way. */
  files: Snapshot;
  config: Config;
  profile: string;
}

export interface FeatureNode {
  name: string;
  label: string;
  /** Where it starts in its list. */
  line: number;
  /** `ready` does not pass yet, and waits for no other feature. */
  state: 'passing' | 'ready' | 'waiting';
  /** Indexes in the same list. */
  dependencies: number[];
}

export interface Format<Model> {
  rules: readonly Rule<Model>[];
  /** Undefined when the path holds no spec of this format. */
  load(specPath: string, context: LoadContext): Promise<Model | undefined>;
  progress?(model: Model): Progress;
  requirements?(model: Model): Requirement[];
  tasks?(model: Model): Task[];
  /** Whether its tasks can cite requirements, so that one without a task is a gap. */
  tasksCite?: true;
  features?(model: Model): FeatureNode[];
  /** Tells which of the errors that the parent commit also had are beyond this commit's author to mend. */
  excuses?(before: Model, after: Model): (finding: Finding) => boolean;
  /** The format's own layout for `--format markdown`. */
  markdown?(model: Model, verdict: Verdict, rulesOff: readonly string[]): string;
  /** The files that `specgate new` writes, relative to the project's folder. */
  starter(kind: string, name: string | undefined, config: Config): ExampleFiles;
}

export interface SpecRef {
  locator: Locator;
  path: string;
}
