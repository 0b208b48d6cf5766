import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import { ancestorsOf } from '../../core/paths.ts';
import { readJUnitXml } from '../../proof/results.ts';
import { type Runner, type RunPlace, resultsIn } from './runner.ts';

const DEBIAN_CONSOLE = '/usr/share/java/junit-platform-console-standalone.jar';

function consoleRunner(jar: string, { tests, helpers, scratch }: RunPlace): Runner {
  const classes = join(scratch, 'classes');
  // From JUnit 6 on, the launcher needs a subcommand, which 1.9 does not know.
  const subcommand = /-(?:[6-9]|\d\d)\.\d+\.\d+\.jar$/.test(jar) ? ['execute'] : [];
  return {
    commands: [
      ['javac', '-encoding', 'UTF-8', '-proc:none', '-cp', jar, '-d', classes, ...tests, ...helpers],
      [
        'java',
        '-jar',
        jar,
        ...subcommand,
        '-cp',
        classes,
        '--scan-classpath',
        '--details=none',
        `--reports-dir=${scratch}`,
      ],
    ],
    results: resultsIn(scratch, '.xml', readJUnitXml),
  };
}

function mavenRunner(project: string, { tests }: RunPlace): Runner {
  const classes = tests.map((path) => basename(path, '.java'));
  const folder = join(project, 'target', 'surefire-reports');
  const reports = (): string[] =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => classes.includes(/^TEST-(?:.*\.)?(\w+)\.xml$/.exec(name)?.[1] ?? ''))
      .map((name) => join(folder, name));
  // Those of an earlier run would pass for this one's if it did not get as far as the tests.
  for (const report of reports()) rmSync(report);
  const maven = existsSync(join(project, 'mvnw')) ? join(project, 'mvnw') : 'mvn';
  return {
    commands: [[maven, '-B', '-q', '-f', join(project, 'pom.xml'), 'test', `-Dtest=${classes.join(',')}`]],
    results: () => reports().flatMap((report) => readJUnitXml(readFileSync(report, 'utf8'))),
  };
}

/** The console launcher where there is one, since it need not build the application. Else Maven. */
export function junitRunner(place: RunPlace): Runner {
  const jar = process.env.JUNIT_CONSOLE_JAR ?? DEBIAN_CONSOLE;
  if (existsSync(jar)) return consoleRunner(jar, place);
  const project = ancestorsOf(relative(place.root, place.folder).split(sep).join('/'))
    .map((folder) => join(place.root, folder))
    .find((folder) => existsSync(join(folder, 'pom.xml')));
  if (project !== undefined) return mavenRunner(project, place);
  throw new CannotCheck(
    'Found neither a JUnit console launcher nor a pom.xml above the tests. Set JUNIT_CONSOLE_JAR to a junit-platform-console-standalone jar, or set verify.runner.',
  );
}
