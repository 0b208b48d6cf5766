import { folderOf, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import {
  holds,
  inFolder,
  manifestOf,
  nearestWith,
  PYTHON_FILES,
  packageManagerOf,
  textOf,
  upFrom,
} from './project.ts';

type Finder = (files: Snapshot, folder: string) => Promise<string | undefined>;

const PROJECT_FILE = /^(?:package\.json|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|Makefile)$/;
const PYTHON_TEST = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;
const DOTNET_FILE = /\.(?:slnx?|[cf]sproj)$/;
const NOT_THE_PROJECT =
  /(?:^|\/)(?:\.[^/]+|node_modules|vendor|examples?|fixtures|testdata|docs?|templates?)\//;

const packageScript: Finder = async (files, folder) => {
  const script = (await manifestOf(files, folder)).scripts?.test;
  const { name } = await packageManagerOf(files, folder);
  // Such as npm's own stub: echo "Error: no test specified" && exit 1
  const isStub =
    typeof script !== 'string' ||
    script.split(/&&|;/).every((part) => /^\s*(?:(?:echo|exit|true)\b|$)/.test(part));
  if (!isStub) return name === 'bun' ? 'bun run test' : `${name} test`;
  const hasBunTests =
    name === 'bun' && files.list(folder).some((path) => /[._](?:test|spec)\.[jt]sx?$/.test(path));
  return hasBunTests && (await holds(files, folder, 'package.json')) ? 'bun test' : undefined;
};

const pytest: Finder = async (files, folder) => {
  const tests = files.list(folder).filter((path) => PYTHON_TEST.test(path) && !NOT_THE_PROJECT.test(path));
  const isNear = (path: string): boolean => folderOf(path).replace(/(?:^|\/)tests?(?:\/.*)?$/, '') === folder;
  if (tests.length === 0 || !(tests.some(isNear) || (await holds(files, folder, ...PYTHON_FILES))))
    return undefined;
  if ((await nearestWith(files, folder, 'uv.lock')) !== undefined) return 'uv run pytest';
  const usesPoetry =
    (await holds(files, folder, 'poetry.lock')) ||
    (await textOf(files, folder, 'pyproject.toml')).includes('[tool.poetry');
  return usesPoetry ? 'poetry run pytest' : 'pytest';
};

const dotnet: Finder = async (files, folder) =>
  files.list(folder).some((path) => folderOf(path) === folder && DOTNET_FILE.test(path))
    ? 'dotnet test'
    : undefined;

const make: Finder = async (files, folder) =>
  /^test\s*:(?!=)/m.test(await textOf(files, folder, 'Makefile')) ? 'make test' : undefined;

function byFile(names: string[], command: string, wrapper?: string): Finder {
  return async (files, folder) => {
    if (!(await holds(files, folder, ...names))) return undefined;
    return wrapper && (await holds(files, folder, wrapper))
      ? command.replace(/^\w+/, `./${wrapper}`)
      : command;
  };
}

const FINDERS: Finder[] = [
  packageScript,
  byFile(['go.mod'], 'go test ./...'),
  byFile(['Cargo.toml'], 'cargo test'),
  byFile(['pom.xml'], 'mvn test', 'mvnw'),
  byFile(
    ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
    'gradle test',
    'gradlew',
  ),
  dotnet,
  pytest,
  make,
];

async function commandIn(files: Snapshot, folder: string): Promise<string | undefined> {
  for (const find of FINDERS) {
    const command = await find(files, folder);
    if (command) return command;
  }
  return undefined;
}

/** The command that likely runs the tests of the project around a feature list, from the root. It runs nothing. */
export async function likelyTestCommand(files: Snapshot, listFolder = ''): Promise<string | undefined> {
  for (const folder of upFrom(listFolder)) {
    const command = await commandIn(files, folder);
    if (command) return inFolder(folder, command);
  }
  for (const above of new Set([listFolder, ''])) {
    const marks = files.list(above).filter((path) => {
      const name = nameOf(path);
      return (
        (PROJECT_FILE.test(name) || PYTHON_FILES.includes(name) || DOTNET_FILE.test(name)) &&
        !NOT_THE_PROJECT.test(path)
      );
    });
    const found = new Map<string, string>();
    for (const folder of [...new Set(marks.map(folderOf))].sort()) {
      const command = upFrom(folder).some((each) => found.has(each))
        ? undefined
        : await commandIn(files, folder);
      if (command) found.set(folder, inFolder(folder, command));
    }
    // One project's tests would prove nothing of another's features, so all are run.
    const commands = [...found.values()];
    if (commands.length > 0)
      return commands.length === 1 ? commands[0] : commands.map((each) => `(${each})`).join(' && ');
  }
  return undefined;
}
