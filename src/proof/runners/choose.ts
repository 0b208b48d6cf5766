import { posix } from 'node:path';
import { folderOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { dependenciesOf, holds, manifestOf, nearestWith, PYTHON_FILES, textOf, upFrom } from './project.ts';
import type { Runner } from './runner.ts';
import { scriptsReached } from './scripts.ts';

export const RUNNERS = {
  node: async () => (await import('./frameworks/node.ts')).nodeTest,
  vitest: async () => (await import('./frameworks/vitest.ts')).vitest,
  jest: async () => (await import('./frameworks/jest.ts')).jest,
  'react-scripts': async () => (await import('./frameworks/jest.ts')).reactScripts,
  mocha: async () => (await import('./frameworks/mocha.ts')).mocha,
  playwright: async () => (await import('./frameworks/playwright.ts')).playwright,
  pytest: async () => (await import('./frameworks/pytest.ts')).pytest,
  go: async () => (await import('./frameworks/go.ts')).go,
  cargo: async () => (await import('./frameworks/cargo.ts')).cargo,
  maven: async () => (await import('./frameworks/junit.ts')).maven,
  gradle: async () => (await import('./frameworks/junit.ts')).gradle,
  junit: async () => (await import('./frameworks/junit.ts')).junitConsole,
} satisfies Record<string, () => Promise<Runner>>;

type RunnerName = keyof typeof RUNNERS;
/** `other` is a runner that specgate cannot drive. Its tests would fail under any of ours. */
type Sign = [word: string, runner: RunnerName | 'other'];

/** Files with an equal choice share a call. */
export interface Choice {
  runner: RunnerName;
  folder: string;
}

const BY_IMPORT: Sign[] = [
  ['@playwright/test', 'playwright'],
  ['vitest', 'vitest'],
  ['node:test', 'node'],
  ['@jest/globals', 'jest'],
  ['mocha', 'mocha'],
  ['bun:test', 'other'],
  ['ava', 'other'],
];
/** The runners whose tests need import nothing, by a word of the test script or a dependency. */
const BY_PROJECT: Sign[] = [
  ['vitest', 'vitest'],
  ['react-scripts', 'react-scripts'],
  ['jest', 'jest'],
  ['mocha', 'mocha'],
  ['--test', 'node'],
  ['jasmine', 'other'],
  ['karma', 'other'],
];
const IMPORT = /\b(?:from|import|require)[\s(]*['"]([^'"\n]+)['"]/g;
/** Such as: import { test, expect } from './fixtures' */
const OWN_TEST_FUNCTION = /\bimport\s*\{[^}]*\btest\b[^}]*\}\s*from\s*['"](\.[^'"]*?)(?:\.[jt]s)?['"]/;

function firstSign(signs: readonly Sign[], words: readonly unknown[]): Sign[1] | undefined {
  return signs.find(([word]) => words.includes(word))?.[1];
}

async function importedRunner(files: Snapshot, path: string): Promise<Sign[1] | undefined> {
  const signIn = (source: string) =>
    firstSign(
      BY_IMPORT,
      [...source.matchAll(IMPORT)].map(([, name]) => name),
    );
  const source = await textOf(files, path);
  const helper = OWN_TEST_FUNCTION.exec(source)?.[1];
  if (signIn(source) || !helper || posix.join(folderOf(path), helper).startsWith('..')) return signIn(source);
  const texts = ['.ts', '.js', '/index.ts', '/index.js'].map((end) =>
    textOf(files, folderOf(path), helper + end),
  );
  return signIn((await Promise.all(texts)).join('\n'));
}

async function projectRunner(files: Snapshot, folder: string): Promise<Sign[1] | undefined> {
  const manifest = await manifestOf(files, folder);
  const words = scriptsReached('test', manifest)
    .join(' ')
    .split(/[^\w-]+/);
  return firstSign(BY_PROJECT, words) ?? firstSign(BY_PROJECT, dependenciesOf(manifest));
}

async function javaScriptRunner(files: Snapshot, path: string): Promise<Choice | undefined> {
  const imported = /\.cy\.\w+$/.test(path) ? 'other' : await importedRunner(files, path);
  if (imported === 'other') return undefined;
  const nearest = (await nearestWith(files, folderOf(path), 'package.json')) ?? '';
  if (imported === 'node') return { runner: imported, folder: nearest };
  const configs = ['ts', 'js', 'mts', 'mjs', 'cjs'].map((end) => `${imported}.config.${end}`);
  // In a monorepo, the runner's settings may lie in the package or above it.
  for (const folder of upFrom(folderOf(path))) {
    if (imported && (await holds(files, folder, ...configs))) return { runner: imported, folder };
    const runner = await projectRunner(files, folder);
    if (imported && runner !== imported && !(imported === 'jest' && runner === 'react-scripts')) continue;
    if (runner)
      return runner === 'other' ? undefined : { runner, folder: runner === 'node' ? nearest : folder };
  }
  return { runner: imported ?? 'node', folder: nearest };
}

async function javaRunner(files: Snapshot, path: string): Promise<Choice | undefined> {
  for (const folder of upFrom(folderOf(path))) {
    if (await holds(files, folder, 'pom.xml')) return { runner: 'maven', folder };
    if (await holds(files, folder, 'build.gradle', 'build.gradle.kts')) return { runner: 'gradle', folder };
  }
  return path.endsWith('.java') ? { runner: 'junit', folder: '' } : undefined;
}

export async function chooseRunner(files: Snapshot, path: string): Promise<Choice | undefined> {
  const folder = folderOf(path);
  if (/\.[cm]?[jt]sx?$/.test(path)) return javaScriptRunner(files, path);
  if (/\.(?:java|kt)$/.test(path)) return javaRunner(files, path);
  if (path.endsWith('.py'))
    return { runner: 'pytest', folder: (await nearestWith(files, folder, ...PYTHON_FILES)) ?? '' };
  if (path.endsWith('_test.go')) return { runner: 'go', folder };
  const crate = path.endsWith('.rs') ? await nearestWith(files, folder, 'Cargo.toml') : undefined;
  return crate === undefined ? undefined : { runner: 'cargo', folder: crate };
}
