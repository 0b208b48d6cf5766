import { readdirSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import { folderOf, nameOf } from '../../../core/paths.ts';
import { readJUnitXml, type TestResult } from '../../results.ts';
import { installedAt, textOf, upFrom } from '../project.ts';
import {
  type Batch,
  bareRun,
  type Call,
  type Runner,
  type Target,
  templateFile,
  textIfWritten,
} from '../runner.ts';
import { consoleCommands, consoleJar, freshSurefireReports } from './junit-tools.ts';

const PACKAGE = /^\s*package\s+([\w.]+)/m;
const TOP_LEVEL_CLASS = /^(?:[a-z]+ )*class (\w+)/gm;

interface Classes {
  /** With their packages. */
  names: string[];
  owns: NonNullable<Call['owns']>;
}

async function classesOf({ files, targets }: Batch): Promise<Classes> {
  const byTarget = new Map<Target, string[]>();
  for (const target of targets) {
    const source = await textOf(files, target.path);
    const names = [...source.matchAll(TOP_LEVEL_CLASS)].map(([, name]) => name);
    const stem = nameOf(target.path).replace(/\.\w+$/, '');
    if (new RegExp(`\\bclass\\s+${stem.replace(/\W/g, '.')}\\b`).test(source)) names.push(stem);
    byTarget.set(
      target,
      [...new Set(names)].map((name) => [PACKAGE.exec(source)?.[1], name].filter(Boolean).join('.')),
    );
  }
  return {
    names: [...byTarget.values()].flat(),
    // A report may give a class's display name, which only a run of one file can place.
    owns: (target, { suite }) =>
      targets.length === 1 || (byTarget.get(target)?.includes(suite.split('$')[0] ?? '') ?? false),
  };
}

function reportsIn(folder: string): TestResult[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.xml'))
    .flatMap((name) => readJUnitXml(textIfWritten(join(folder, name))));
}

type Tool = (
  batch: Batch,
  classes: string[],
) => Promise<(Omit<Call, 'read'> & { results(): TestResult[] }) | undefined>;

function runnerFor(tool: Tool): Runner {
  return async (batch) => {
    const { names, owns } = await classesOf(batch);
    if (names.length === 0) return bareRun('no-tests');
    const call = await tool(batch, names);
    if (!call)
      return bareRun(
        'not-installed',
        'Found no pom.xml, Gradle build or JUnit console launcher.',
        'export JUNIT_CONSOLE_JAR=/path/to/junit-platform-console-standalone.jar',
      );
    return { ...call, owns, read: () => ({ results: call.results(), isComplete: true }) };
  };
}

/** What a build may create in the module, its siblings and the folders above it. */
function buildFolders({ root, files, folder }: Batch, buildFile: RegExp, names: string[]): string[] {
  const modules = files
    .list('')
    .filter((path) => buildFile.test(nameOf(path)))
    .map(folderOf);
  return [...new Set([...upFrom(folder), ...modules])].flatMap((each) =>
    names.map((name) => join(root, each, name)),
  );
}

export const maven: Runner = runnerFor(async (batch, classes) => {
  const { root, files, folder, cwd } = batch;
  // A module is built from the top, with the modules that it needs.
  let top = folder;
  for (const each of upFrom(folder))
    if ((await textOf(files, each, 'pom.xml')).includes(`<module>${posix.relative(each, top)}<`)) top = each;
  const module =
    top === folder ? [] : ['-f', join(root, top, 'pom.xml'), '-pl', posix.relative(top, folder), '-am'];
  const chosen = [
    `-Dtest=${classes.flatMap((name) => [name, `${name}$*`]).join(',')}`,
    '-DfailIfNoTests=false',
    '-Dsurefire.failIfNoSpecifiedTests=false',
  ];
  return {
    commands: [[installedAt(root, folder, 'mvnw') ?? 'mvn', '-B', '-q', ...module, ...chosen, 'test']],
    cwd: join(root, top),
    fix: 'install Maven from https://maven.apache.org/',
    byproducts: buildFolders(batch, /^pom\.xml$/, ['target']),
    results: freshSurefireReports(
      cwd,
      classes.map((name) => name.slice(name.lastIndexOf('.') + 1)),
    ),
  };
});

export const gradle: Runner = runnerFor(async (batch, classes) => {
  const { root, folder, scratch, targets } = batch;
  const options = [
    '--no-daemon',
    '--console=plain',
    '--quiet',
    '--init-script',
    templateFile('runners', 'reports.gradle'),
  ];
  // A source set such as src/integrationTest has a task of its name.
  const tasks = new Set(targets.map(({ path }) => /(?:^|\/)src\/(\w+Test)\//.exec(path)?.[1] ?? 'test'));
  const chosen = classes.flatMap((name) => ['--tests', name, '--tests', `${name}$*`]);
  return {
    commands: [
      [
        installedAt(root, folder, 'gradlew') ?? 'gradle',
        ...options,
        ...[...tasks].flatMap((task) => [task, ...chosen]),
      ],
    ],
    env: { TEST_RESULTS_FOLDER: scratch },
    fix: 'install Gradle from https://gradle.org/install/',
    byproducts: buildFolders(batch, /^build\.gradle/, ['build', '.gradle', '.kotlin']),
    results: () => reportsIn(scratch),
  };
});

export const junitConsole: Runner = runnerFor(async ({ root, files, targets, scratch }, classes) => {
  const jar = consoleJar();
  if (!jar) return undefined;
  // With no build file to name them, the source folders are those that the files' packages start from.
  const sources = new Set<string>();
  const samples = new Map(
    files
      .list('')
      .filter((path) => path.endsWith('.java'))
      .map((path) => [folderOf(path), path]),
  );
  for (const [folder, path] of samples) {
    const depth = PACKAGE.exec(await textOf(files, path))?.[1]?.split('.').length ?? 0;
    sources.add(join(root, upFrom(folder)[depth] ?? folder));
  }
  const compile = ['-sourcepath', [...sources].join(delimiter), ...targets.map(({ file }) => file)];
  return {
    commands: consoleCommands(
      jar,
      scratch,
      compile,
      classes.map((name) => `--select-class=${name}`),
    ),
    fix: 'install a JDK',
    results: () => reportsIn(scratch),
  };
});
