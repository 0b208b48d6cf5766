import { nameOf } from './paths.ts';
import type { Change, Snapshot } from './snapshot.ts';

/** The specs whose tasks.md may name a file that these changes take away. */
export async function specsNamingRemoved(
  changes: readonly Change[],
  allSpecs: () => string[],
  files: Snapshot,
): Promise<string[]> {
  // Without the extension, since a task's "form.js" may be met by form.tsx.
  const removed = changes
    .filter(({ vacates }) => vacates)
    .map(({ path }) => nameOf(path).replace(/\w+$/, ''));
  const stems = [...new Set(removed)].filter((stem) => stem !== '');
  if (stems.length === 0) return [];
  const specs = allSpecs();
  // A file that is refused has no verdict to change.
  const plans = await Promise.all(specs.map((spec) => files.read(`${spec}/tasks.md`).catch(() => undefined)));
  return specs.filter((_, index) => stems.some((stem) => plans[index]?.text.includes(stem)));
}
