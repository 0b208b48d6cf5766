import {
  byAnyTitle,
  byClass,
  byDotnetFilter,
  byGoName,
  byKeywords,
  byRspecTag,
  byRustPath,
  byTags,
  byText,
  byTitle,
  byTitleOrTag,
  type Chooses,
} from './filters.ts';
import { SCRIPTS } from './settings.ts';

/** An option that chooses tests, by its names on the command line and in a config. */
export interface Option {
  names: string[];
  chooses: Chooses;
  /** Set where the tests that it chooses are the ones left out. */
  leavesOut?: boolean;
}

export interface Runner {
  name: string;
  /** The words of a command up to the runner's arguments. */
  start: RegExp;
  files: RegExp;
  /** What it runs when the command names no test, if that is not all of `files`. */
  byDefault?: RegExp;
  /** What its plain arguments name. Absent where they are no tests. */
  targets?: 'path' | 'part of a path' | 'package' | 'name';
  configs: string[];
  options: Option[];
}

const program = (pattern: string): RegExp => new RegExp(`(?:^|[ /])(?:${pattern})$`);
const configsOf = (name: string): string[] =>
  ['js', 'ts', 'mjs', 'mts', 'cjs', 'json'].map((extension) => `${name}.${extension}`);
const keeps = (names: string, chooses: Chooses): Option => ({ names: names.split(' '), chooses });
const drops = (names: string, chooses: Chooses): Option => ({ ...keeps(names, chooses), leavesOut: true });

const LIKE_JEST = {
  files: SCRIPTS,
  targets: 'part of a path' as const,
  options: [keeps('-t --testNamePattern --test-name-pattern testNamePattern', byTitle)],
};

export const RUNNERS: Runner[] = [
  {
    ...LIKE_JEST,
    name: 'jest',
    start: program('jest(?:\\.js)?|react-scripts test'),
    configs: ['package.json', ...configsOf('jest.config')],
  },
  {
    ...LIKE_JEST,
    name: 'vitest',
    start: program('vitest(?: run| watch)?'),
    configs: ['vitest.config', 'vite.config'].flatMap(configsOf),
  },
  { ...LIKE_JEST, name: 'bun', start: program('bun test'), configs: [] },
  {
    ...LIKE_JEST,
    name: 'playwright',
    start: program('playwright test'),
    configs: configsOf('playwright.config'),
    options: [keeps('-g --grep grep', byTitleOrTag), drops('--grep-invert grepInvert', byTitleOrTag)],
  },
  {
    name: 'mocha',
    start: program('_?mocha'),
    files: SCRIPTS,
    byDefault: /^test\//,
    targets: 'path',
    configs: [...configsOf('.mocharc'), '.mocharc.yml', '.mocharc.yaml', 'package.json'],
    options: [keeps('-g --grep grep', byTitle), keeps('-f --fgrep fgrep', byText)],
  },
  {
    name: 'node',
    start: program('node|tsx'),
    files: SCRIPTS,
    byDefault: /[._-]test\.\w+$|(?:^|\/)test[/.-]/,
    targets: 'path',
    configs: [],
    options: [keeps('--test-name-pattern', byAnyTitle), drops('--test-skip-pattern', byAnyTitle)],
  },
  {
    name: 'pytest',
    start: program('py\\.?test'),
    files: /\.py$/,
    targets: 'path',
    configs: ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'conftest.py'],
    options: [keeps('-k', byKeywords), keeps('-m', byTags)],
  },
  {
    name: 'go',
    start: program('go test'),
    files: /\.go$/,
    byDefault: /^[^/]*$/,
    targets: 'package',
    configs: [],
    options: [keeps('-run --run', byGoName), drops('-skip --skip', byGoName)],
  },
  {
    name: 'cargo',
    start: program('cargo test'),
    files: /\.rs$/,
    targets: 'name',
    configs: [],
    options: [drops('--skip', byRustPath)],
  },
  {
    name: 'rspec',
    start: program('rspec'),
    files: /_spec\.rb$/,
    byDefault: /^spec\//,
    targets: 'path',
    configs: ['.rspec'],
    options: [keeps('-e --example', byText), keeps('-t --tag', byRspecTag)],
  },
  {
    name: 'maven',
    start: program('mvnw?'),
    files: /\.java$/,
    configs: ['pom.xml'],
    options: [
      keeps('-Dtest', byClass),
      keeps('-Dgroups', byTags),
      drops('-DexcludedGroups excludedGroups', byTags),
    ],
  },
  {
    name: 'gradle',
    start: program('gradlew?'),
    files: /\.java$/,
    configs: ['build.gradle', 'build.gradle.kts'],
    options: [keeps('--tests', byClass), drops('excludeTags', byTags)],
  },
  {
    name: 'dotnet',
    start: program('dotnet test'),
    files: /\.cs$/,
    configs: [],
    options: [keeps('--filter', byDotnetFilter)],
  },
];

const MODULES = {
  playwright: '@playwright/test',
  vitest: 'vitest',
  jest: '@jest/globals',
  node: 'node:test',
  bun: 'bun:test',
};

/** Whether the text of a test file shows that it is not for this runner. */
export function isForeign(text: string, runner: string): boolean {
  const others = Object.entries(MODULES).filter(([name]) => !name.startsWith(runner));
  return (
    others.some(([, name]) => text.includes(`'${name}'`) || text.includes(`"${name}"`)) ||
    (!/^(?:playwright|pytest|rspec)$/.test(runner) && /\bpage\.goto\(|\bcy\.visit\(/.test(text))
  );
}
