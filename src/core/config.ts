import type { Severity } from './finding.ts';
import type { Template } from './template.ts';

export const CONFIG_FILE = 'specgate.config.json';
export const BASELINE_FILE = 'specgate.baseline.json';

export type RuleLevel = Severity | 'off';

export interface CheckSettings {
  /** Rule id to level. */
  rules: Record<string, RuleLevel>;
  /** Format id to profile name. */
  profiles: Record<string, string>;
}

/** specgate.config.json with every default filled in. src/config/schema.ts describes each key. */
export interface Config extends CheckSettings {
  overrides: (CheckSettings & { paths: string[] })[];
  /** Format id to globs that name more specs of that format. */
  paths: Record<string, string[]>;
  ignore: string[];
  templates: Record<string, Template>;
  guard: { mutableFields: string[]; unknownAuthor: 'ask' | 'allow' };
}

export const DEFAULT_CONFIG: Config = {
  rules: {},
  profiles: {},
  overrides: [],
  paths: {},
  ignore: [],
  templates: {},
  guard: { mutableFields: [], unknownAuthor: 'ask' },
};
