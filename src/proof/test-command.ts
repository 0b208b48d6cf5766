import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { CannotCheck } from '../core/errors.ts';
import { shellWord } from '../core/escape.ts';
import { ancestorsOf, folderOf, nameOf } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import type { Finished, Launch } from '../process/group.ts';

export interface TestCommand extends Launch {
  /** Some runners succeed on a file that holds no test. */
  ranNothing?(finished: Finished): boolean;
}

export interface TestTarget {
  root: string;
  files: Snapshot;
  path: string;
  /** What follows the path in a pytest node id, with its `::`. */
  selector: string;
}

/** How to run one of the project's own test files, under the project's own settings. */
export async function testCommand(target: TestTarget, configured?: string): Promise<TestCommand> {
  const { root, files, path, selector } = target;
  if (configured) return { command: `${configured} ${shellWord(`./${path}${selector}`)}`, cwd: root };
  const stem = nameOf(path).replace(/\.\w+$/, '');

  if (/\.[cm]?[jt]sx?$/.test(path)) return javaScriptCommand(target);
  if (path.endsWith('.py')) {
    const home =
      (await nearest(target, ['pyproject.toml', 'pytest.ini', 'setup.cfg', 'requirements.txt']))?.folder ??
      '';
    return {
      command: ['pytest', '-q', '-p', 'no:cacheprovider', join(root, path) + selector],
      cwd: join(root, home),
      env: { PYTHONDONTWRITEBYTECODE: '1' },
      ranNothing: ({ exitCode, output }) => exitCode === 5 || (exitCode === 0 && !/\d+ passed/.test(output)),
    };
  }
  if (path.endsWith('_test.go')) {
    const names = (await files.read(path))?.text.match(/(?<=^func )Test\w*/gm) ?? [];
    return {
      command: ['go', 'test', '-v', '-count=1', '-run', `^(${names.join('|')})$`, '.'],
      cwd: join(root, folderOf(path)),
      ranNothing: ({ exitCode, output }) => exitCode === 0 && !output.includes('--- PASS'),
    };
  }
  const maven = /\.(?:java|kt)$/.test(path) ? await nearest(target, ['pom.xml']) : undefined;
  if (maven) return { command: ['mvn', '--quiet', `-Dtest=${stem}`, 'test'], cwd: join(root, maven.folder) };
  throw new CannotCheck(
    `Found no runner for ${path}. Set verify.featureRunner to a command that takes a test file.`,
  );
}

async function javaScriptCommand(target: TestTarget): Promise<TestCommand> {
  const { root, files, path } = target;
  const source = (await files.read(path))?.text ?? '';
  const manifest = await nearest(target, ['package.json']);
  const cwd = join(root, manifest?.folder ?? '');
  const file = `./${posix.relative(manifest?.folder ?? '', path)}`;
  const installed = (program: string): string | undefined =>
    ancestorsOf(path)
      .map((folder) => join(root, folder, 'node_modules', program))
      .find((each) => existsSync(each));
  const imports = (name: string): boolean => source.includes(`'${name}'`) || source.includes(`"${name}"`);

  const runners: [name: string, program: string, args: string[]][] = [
    ['@playwright/test', '@playwright/test/cli.js', ['test']],
    ['vitest', 'vitest/vitest.mjs', ['run']],
    ['jest', 'jest/bin/jest.js', ['--runTestsByPath']],
    ['mocha', 'mocha/bin/mocha.js', []],
  ];
  const [, program, args = []] =
    runners.find(([name]) => imports(name)) ??
    (imports('node:test')
      ? undefined
      : runners.slice(1).find(([name]) => manifest?.text.includes(`"${name}"`))) ??
    [];
  if (program) {
    const script = installed(program);
    if (!script) throw new CannotCheck(`${path} needs ${program.split('/')[0]}, which is not installed.`);
    return { command: [process.execPath, script, ...args, file], cwd };
  }
  const needsLoader = /\.[cm]?tsx?$/.test(path) && installed('tsx');
  return {
    command: [
      process.execPath,
      ...(needsLoader ? ['--import', 'tsx'] : []),
      '--test',
      '--test-reporter=tap',
      file,
    ],
    cwd,
    env: { NODE_TEST_CONTEXT: undefined },
    ranNothing: ({ exitCode, output }) =>
      exitCode === 0 && (/^# pass 0$/m.test(output) || !/assert|expect|throw/.test(source)),
  };
}

async function nearest(
  { files, path }: TestTarget,
  names: readonly string[],
): Promise<{ folder: string; text: string } | undefined> {
  for (const folder of ancestorsOf(path)) {
    for (const name of names) {
      const file = await files.read(posix.join(folder, name));
      if (file) return { folder, text: file.text };
    }
  }
  return undefined;
}
