import { existsSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { CannotCheck } from '../../core/errors.ts';
import { ancestorsOf } from '../../core/paths.ts';
import { readJUnitXml } from '../../proof/results.ts';
import {
  consoleCommands,
  consoleJar,
  freshSurefireReports,
} from '../../proof/runners/frameworks/junit-tools.ts';
import { type Runner, type RunPlace, resultsIn } from './runner.ts';

function consoleRunner(jar: string, { tests, helpers, scratch }: RunPlace): Runner {
  return {
    commands: consoleCommands(jar, scratch, [...tests, ...helpers], ['--scan-classpath']),
    results: resultsIn(scratch, '.xml', readJUnitXml),
  };
}

function mavenRunner(project: string, { tests }: RunPlace): Runner {
  const classes = tests.map((path) => basename(path, '.java'));
  const maven = existsSync(join(project, 'mvnw')) ? join(project, 'mvnw') : 'mvn';
  return {
    commands: [[maven, '-B', '-q', '-f', join(project, 'pom.xml'), 'test', `-Dtest=${classes.join(',')}`]],
    results: freshSurefireReports(project, classes),
  };
}

/** The console launcher where there is one, since it need not build the application. Else Maven. */
export function junitRunner(place: RunPlace): Runner {
  const jar = consoleJar();
  if (jar) return consoleRunner(jar, place);
  const project = ancestorsOf(relative(place.root, place.folder).split(sep).join('/'))
    .map((folder) => join(place.root, folder))
    .find((folder) => existsSync(join(folder, 'pom.xml')));
  if (project !== undefined) return mavenRunner(project, place);
  throw new CannotCheck(
    'Found neither a JUnit console launcher nor a pom.xml above the tests. Set JUNIT_CONSOLE_JAR to a junit-platform-console-standalone jar, or set verify.runner.',
  );
}
