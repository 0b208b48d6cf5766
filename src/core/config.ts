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

export const FRAMEWORKS = ['junit5', 'pytest', 'jest', 'vitest', 'go', 'xunit', 'node'] as const;
export type Framework = (typeof FRAMEWORKS)[number];

/** Someone that the generated tests act as. `${NAME}` in a value comes from the environment. */
export interface CallerSettings {
  role?: string | string[];
  headers?: Record<string, string>;
  login?: {
    request: string;
    json?: Record<string, unknown>;
    form?: Record<string, string>;
    token?: string;
    prefix?: string;
    csrf?: string;
  };
}

export interface VerifySettings {
  specs: string[];
  tech?: string;
  framework?: Framework;
  output?: string;
  start?: string;
  stop?: string;
  baseUrl?: string;
  readyPath?: string;
  auth: Record<string, CallerSettings>;
  runner?: string;
  featureRunner?: string;
  testCommand?: string;
  onFlip: 'passing' | 'flipped' | 'off';
  author?: string;
  repair?: string;
  maxRepairs: number;
  /** In seconds. */
  timeouts: { start: number; tests: number; agent: number };
}

/** specgate.config.json with every default filled in. src/config/schema.ts describes each key. */
export interface Config extends CheckSettings {
  overrides: (CheckSettings & { paths: string[] })[];
  /** Format id to globs that name more specs of that format. */
  paths: Record<string, string[]>;
  ignore: string[];
  templates: Record<string, Template>;
  guard: { mutableFields: string[]; unknownAuthor: 'ask' | 'allow'; goals: 'agents' | 'always' | 'off' };
  /** `tests` maps a glob of tests to the specs whose ids they cite. */
  trace: { tests: Record<string, string | string[]> };
  verify: VerifySettings;
}

export const DEFAULT_CONFIG: Config = {
  rules: {},
  profiles: {},
  overrides: [],
  paths: {},
  ignore: [],
  templates: {},
  guard: { mutableFields: [], unknownAuthor: 'ask', goals: 'agents' },
  trace: { tests: {} },
  verify: {
    specs: [],
    auth: {},
    onFlip: 'passing',
    maxRepairs: 3,
    timeouts: { start: 60, tests: 600, agent: 1800 },
  },
};
