import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readJUnitXml, type TestResult } from '../../results.ts';

const DEBIAN_CONSOLE = '/usr/share/java/junit-platform-console-standalone.jar';

export function consoleJar(): string | undefined {
  const jar = process.env.JUNIT_CONSOLE_JAR ?? DEBIAN_CONSOLE;
  return existsSync(jar) ? jar : undefined;
}

/** Compiles and runs tests with the console launcher. Classes and XML reports go into `scratch`. */
export function consoleCommands(
  jar: string,
  scratch: string,
  compile: string[],
  select: string[],
): string[][] {
  const classes = join(scratch, 'classes');
  // From JUnit 6 on, the launcher needs a subcommand, which 1.9 does not know.
  const subcommand = /-(?:[6-9]|\d\d)\.\d+\.\d+\.jar$/.test(jar) ? ['execute'] : [];
  return [
    ['javac', '-encoding', 'UTF-8', '-proc:none', '-cp', jar, '-d', classes, ...compile],
    [
      'java',
      '-jar',
      jar,
      ...subcommand,
      '-cp',
      classes,
      ...select,
      '--details=none',
      `--reports-dir=${scratch}`,
    ],
  ];
}

/** Removes Maven's reports on some classes, and gives the function that reads the new ones. */
export function freshSurefireReports(project: string, classes: readonly string[]): () => TestResult[] {
  const folder = join(project, 'target', 'surefire-reports');
  const reports = (): string[] =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => classes.includes(/^TEST-(?:.*\.)?(\w+)(?:\$.*)?\.xml$/.exec(name)?.[1] ?? ''))
      .map((name) => join(folder, name));
  // Those of an earlier run would pass for this one's if it did not get as far as the tests.
  for (const report of reports()) rmSync(report);
  return () => reports().flatMap((report) => readJUnitXml(readFileSync(report, 'utf8')));
}
