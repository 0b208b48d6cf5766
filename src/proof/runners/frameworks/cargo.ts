import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { shellWord } from '../../../core/escape.ts';
import { textOf, upFrom } from '../project.ts';
import { readCargo } from '../read/cargo.ts';
import { type Runner, withoutOtherFiles } from '../runner.ts';

/** Follows a test's module path, such as `parser::tests::reads`, from the program's first file. */
function fileOf(start: string, name: string): string {
  let [file, folder] = [start, dirname(start)];
  for (const module of name.split('::').slice(0, -1)) {
    folder = join(folder, module);
    file = [`${folder}.rs`, join(folder, 'mod.rs')].find((each) => existsSync(each)) ?? file;
  }
  return file;
}

/** The options that build the test programs which may hold a file's tests. */
function programsFor(path: string, cwd: string, manifest: string): string[] {
  const has = (name: string): boolean => existsSync(join(cwd, name));
  if (/^\s*(?:autotests\b|\[\[test\]\])/m.test(manifest) && !path.startsWith('src/')) return ['--tests'];
  const [, name] = /^tests\/([^/]+)(?:\.rs$|\/)/.exec(path) ?? [];
  if (name && (has(`tests/${name}.rs`) || has(`tests/${name}/main.rs`))) return [`--test=${name}`];
  if (!path.startsWith('src/')) return ['--tests'];
  return has('src/lib.rs') ? ['--lib', '--bins'] : has('src/main.rs') ? ['--bins'] : ['--tests'];
}

export const cargo: Runner = async ({ root, files, folder, cwd, targets }) => {
  const manifest = await textOf(files, folder, 'Cargo.toml');
  const programs = new Set(
    targets.flatMap(({ path }) => programsFor(posix.relative(folder, path), cwd, manifest)),
  );
  return {
    // One stream keeps cargo's "Running" lines in order with the results.
    commands: [`cargo test --no-fail-fast ${[...programs].map(shellWord).join(' ')} 2>&1`],
    env: {
      RUST_BACKTRACE: '0',
      RUST_TEST_NOCAPTURE: undefined,
      CARGO_TERM_QUIET: 'false',
      CARGO_TERM_VERBOSE: 'false',
    },
    fix: 'install Rust from https://rustup.rs/',
    byproducts: upFrom(folder).flatMap((each) => [
      join(root, each, 'target'),
      join(root, each, 'Cargo.lock'),
    ]),
    read({ output }) {
      const results = readCargo(output).map((each) => ({
        ...each,
        suite: fileOf(join(cwd, each.suite), each.name),
      }));
      const count = (pattern: RegExp): number => output.match(pattern)?.length ?? 0;
      // A crash leaves a program without its summary.
      const isComplete = count(/^running \d+ tests?$/gm) === count(/^test result: /gm);
      const findings = withoutOtherFiles(targets, results);
      return { ...findings, isComplete, isExcused: isComplete && findings.isExcused };
    },
  };
};
