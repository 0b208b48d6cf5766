import { nameOf } from '../../../core/paths.ts';
import { isInstalled } from '../../../core/test-paths.ts';

// hooks/run.sh mirrors these patterns, so they look at names only.
const SCRIPT_CONFIG =
  /^(?:jest|vitest|vite|playwright|cypress)\.(?:.*\.)?config\.|^\.mocharc\.|\.(?:csproj|sh)$/;
const CONFIG_NAMES = [
  ...['package.json', 'Makefile', 'makefile', 'GNUmakefile', '.rspec', 'Cargo.toml'],
  ...['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'conftest.py'],
  ...['pom.xml', 'build.gradle', 'build.gradle.kts'],
];

export function mayHoldInlineTests(path: string): boolean {
  return path.endsWith('.rs') && !isInstalled(path);
}

/** Whether a file can say which tests run, or how. */
export function isRunnerConfig(path: string): boolean {
  const name = nameOf(path);
  return (CONFIG_NAMES.includes(name) || SCRIPT_CONFIG.test(name)) && !isInstalled(path);
}
