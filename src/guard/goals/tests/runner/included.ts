import { folderOf, isWithin } from '../../../../core/paths.ts';
import type { TestChange } from '../change.ts';
import { isRunnerConfig } from '../paths.ts';
import { readSelectors } from './selection.ts';
import { causeOf } from './selects.ts';

/** Whether some config of the new tree asks for a file that runners do not collect by default, such as `a.spec.unit.ts`. */
export async function isIncluded(path: string, change: TestChange): Promise<boolean> {
  const configs = [...new Set([...change.paths, ...(await change.allPaths())])].filter(
    (each) => isRunnerConfig(each) && /\.config\.|mocharc/.test(each) && isWithin(path, folderOf(each)),
  );
  for (const config of configs) {
    const file = await change.after.read(config);
    const selectors = file ? await readSelectors(file) : [];
    const hasList = selectors.some(({ effect, files }) => effect === 'include' && files.test(path));
    if (hasList && !causeOf(selectors, path, folderOf(config))) return true;
  }
  return false;
}
