import type { Framework } from '../../core/config.ts';
import { ancestorsOf, folderOf, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Emitter } from './emitter.ts';
import { go } from './go.ts';
import { jest, node, vitest } from './javascript.ts';
import { junit5 } from './junit5.ts';
import { pytest } from './pytest.ts';
import { xunit } from './xunit.ts';

export const EMITTERS: Record<Framework, Emitter> = { junit5, pytest, jest, vitest, go, xunit, node };

/** package.json comes last, since projects in any language keep one for their hooks. */
const SIGNALS: [Framework, RegExp][] = [
  ['junit5', /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/],
  ['pytest', /^(?:requirements\.txt|pyproject\.toml)$/],
  ['go', /^go\.mod$/],
  ['xunit', /\.(?:csproj|slnx?)$/],
  ['jest', /^package\.json$/],
];

/** The runner that the test script calls, else one that the package depends on. */
function runnerOfPackage(text: string): Framework {
  const scripts = Array.from(
    text.matchAll(/"test(?::[\w:-]+)?"\s*:\s*"((?:[^"\\]|\\.)*)"/g),
    ([, script]) => script,
  ).join('\n');
  const called =
    /\b(?:vitest|jest)\b|\s--test(?![\w-])/.exec(scripts) ?? /(?<=")(?:vitest|jest)(?="\s*:)/.exec(text);
  return called?.[0].includes('--test') ? 'node' : called?.[0] === 'vitest' ? 'vitest' : 'jest';
}

/** Goes by the names of project files: the nearest above the spec, else the shallowest anywhere. */
export async function detectFramework(files: Snapshot, specFile: string): Promise<Framework> {
  const homes = ancestorsOf(specFile);
  const distance = (path: string): number => {
    const above = homes.indexOf(folderOf(path));
    return above >= 0 ? above : homes.length + ancestorsOf(path).length;
  };
  const paths = files.list('');
  const [nearest] = SIGNALS.flatMap(([framework, signal]) =>
    paths
      .filter((path) => signal.test(nameOf(path)))
      .map((path) => ({ framework, path, distance: distance(path) })),
  ).sort((left, right) => left.distance - right.distance);
  if (nearest?.framework === 'jest') return runnerOfPackage((await files.read(nearest.path))?.text ?? '');
  return nearest?.framework ?? 'node';
}
