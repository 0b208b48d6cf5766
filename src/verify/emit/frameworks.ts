import { FRAMEWORKS, type Framework } from '../../core/config.ts';
import { CannotCheck } from '../../core/errors.ts';
import { ancestorsOf, folderOf, nameOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Emitter } from './emitter.ts';
import { go } from './go.ts';
import { jest, node } from './javascript.ts';
import { junit5 } from './junit5.ts';
import { pytest } from './pytest.ts';
import { xunit } from './xunit.ts';

export const EMITTERS: Record<Framework, Emitter> = { junit5, pytest, jest, go, xunit, node };

/** package.json comes last, since projects in any language keep one for their hooks. */
const SIGNALS: [Framework, RegExp][] = [
  ['junit5', /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/],
  ['pytest', /^(?:requirements\.txt|pyproject\.toml)$/],
  ['go', /^go\.mod$/],
  ['xunit', /\.(?:csproj|slnx?)$/],
  ['jest', /^package\.json$/],
];

/** Goes by the names of project files: the nearest above the spec, else the shallowest anywhere. */
export function detectFramework(files: Snapshot, specFile: string): Framework {
  const homes = ancestorsOf(specFile);
  const distance = (path: string): number => {
    const above = homes.indexOf(folderOf(path));
    return above >= 0 ? above : homes.length + ancestorsOf(path).length;
  };
  const paths = files.list('');
  const [nearest] = SIGNALS.flatMap(([framework, signal]) =>
    paths
      .filter((path) => signal.test(nameOf(path)))
      .map((path) => ({ framework, distance: distance(path) })),
  ).sort((left, right) => left.distance - right.distance);
  if (nearest) return nearest.framework;
  throw new CannotCheck(
    `Found no project file that shows which test framework to use. Name one: --framework ${FRAMEWORKS.join('|')}`,
  );
}
