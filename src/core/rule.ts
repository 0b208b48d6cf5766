import type { RuleLevel } from './config.ts';
import type { Place } from './text-file.ts';

/** A replacement in the problem's own file. */
export interface Rewrite {
  start: number;
  end: number;
  text: string;
  /** True only if it changes no meaning beyond what the rule demands. */
  safe: boolean;
}

/** What a rule reports. The engine adds the rule's id, its severity and the line numbers. */
export interface Problem extends Place {
  /** What was found and what was expected. */
  message: string;
  /** Tells this fault from the rule's others in the file. No line numbers or counts: the baseline stores it. */
  subject: string;
  /** Names what this fault has in common with others in the file. Several with one cause give one finding. */
  cause?: string;
  /** The line to write instead, or the step to take. */
  fix?: string;
  rewrites?: Rewrite[];
  /** `doubtful` is a judgement call and so a warning at most. `not-checked` could not be judged at all. */
  certainty?: 'doubtful' | 'not-checked';
  /** Seldom worth acting on, so a note that `--strict` makes a warning. A level in the config holds for it all the same. */
  isMinor?: boolean;
  /** For a note that is in doubt only because it may be old. The commit that brings it shows it as a warning. */
  warnsIfNew?: boolean;
}

/** A tiny repository, as path to text. The first file is the one that the docs and `explain` show. */
export type ExampleFiles = Record<string, string>;

export interface Rule<Model> {
  id: string;
  /** One level, or one for each of the format's profiles. */
  level: RuleLevel | Record<string, RuleLevel>;
  /** For a note that the format's own tool fails when strict. Unless the config sets a level, `--strict` makes it a warning. */
  warnsIfStrict?: true;
  /** What the rule demands, in one sentence. */
  summary: string;
  reason: string;
  /** Tests hold that `bad` is reported by this rule and `good` is not. */
  examples: { bad: ExampleFiles; good: ExampleFiles };
  check(model: Model): Iterable<Problem>;
}

export function defaultLevel(rule: Pick<Rule<unknown>, 'level'>, profile: string): RuleLevel {
  return typeof rule.level === 'string' ? rule.level : (rule.level[profile] ?? 'off');
}
