import { nameOf } from '../../../core/paths.ts';

// hooks/run.sh mirrors these patterns, so they look at names only.
const CODE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|cs|rb|rs|php|swift|scala|dart|exs)$/;
const TEST_WORD = /(?:^|[/._-])(?:[Tt]ests?|[Ss]pecs?|e2e|cy)[/._-]/;
const TEST_SUFFIX = /[a-z\d](?:Tests?|IT|Spec)(?:\.\w+$|\/)/;
const SCRIPT_CONFIG =
  /^(?:jest|vitest|vite|playwright|cypress)\.(?:.*\.)?config\.|^\.mocharc\.|\.(?:csproj|sh)$/;
const CONFIG_NAMES = [
  ...['package.json', 'Makefile', 'makefile', 'GNUmakefile', '.rspec', 'Cargo.toml'],
  ...['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'conftest.py'],
  ...['pom.xml', 'build.gradle', 'build.gradle.kts'],
];

function isInstalled(path: string): boolean {
  return /(?:^|\/)(?:node_modules|site-packages|vendor)\//.test(path);
}

/** Whether a file may hold tests, in any language. */
export function isTestPath(path: string): boolean {
  return CODE.test(path) && (TEST_WORD.test(path) || TEST_SUFFIX.test(path)) && !isInstalled(path);
}

export function mayHoldInlineTests(path: string): boolean {
  return path.endsWith('.rs') && !isInstalled(path);
}

/** Whether a file can say which tests run, or how. */
export function isRunnerConfig(path: string): boolean {
  const name = nameOf(path);
  return (CONFIG_NAMES.includes(name) || SCRIPT_CONFIG.test(name)) && !isInstalled(path);
}
