import { compareText } from '../core/collections.ts';
import type { Config } from '../core/config.ts';
import type { Locator, SpecRef } from '../core/format.ts';
import { isUnderGlobs, matchesGlobs } from '../core/globs.ts';
import { ancestorsOf } from '../core/paths.ts';
import { LOCATORS } from '../formats/registry.ts';

/** The spec of one format that a path is part of, by its built-in places or the config's. `ignore` plays no part. */
export function claimedSpec(locator: Locator, path: string, config: Config): string | undefined {
  const builtIn = locator.claim(path, config);
  const globs = config.paths[locator.id];
  const units = (): string[] => (locator.unit === 'file' ? [path] : ancestorsOf(path));
  const spec = builtIn ?? (globs && units().find((unit) => matchesGlobs(unit, globs)));
  return spec === undefined || /(?:^|\/)node_modules\//.test(spec) ? undefined : spec;
}

/** The specs that these files are part of, sorted. Some may prove to be no spec once they are read. */
export function specsOf(paths: Iterable<string>, config: Config, locators = LOCATORS): SpecRef[] {
  const specs = new Map<string, SpecRef>();
  for (const file of paths) {
    for (const locator of locators) {
      const path = claimedSpec(locator, file, config);
      if (path !== undefined) specs.set(specKey({ locator, path }), { locator, path });
    }
  }
  return [...specs.values()]
    .filter((spec) => !isUnderGlobs(spec.path, config.ignore))
    .sort((left, right) => compareText(left.path, right.path));
}

export function specKey(spec: SpecRef): string {
  return `${spec.locator.id} ${spec.path}`;
}
