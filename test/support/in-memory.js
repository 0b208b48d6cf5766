import { toReport } from '../../src/core/finding.ts';
import { Checker, verdictsOf } from '../../src/engine/checker.ts';
import { overlayTree } from '../../src/snapshot/overlay.ts';
import { Cache } from '../../src/state/cache.ts';

/** A tree of path to content, with no disk and no git. Objects stand for their JSON. */
export function treeOf(files) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ]);
  return overlayTree(new Map(texts));
}

export function checkerOf(files, cache = new Cache()) {
  return Checker.open(treeOf(files), cache);
}

/** Each error and warning as "severity rule line", without the format's name. */
export async function faultsIn(files) {
  return (await checkFiles(files)).specs
    .flatMap((spec) => spec.findings)
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, rule, line }) => `${severity} ${rule.split('/')[1]} ${line}`);
}

export async function checkFiles(files, cache) {
  const checker = await checkerOf(files, cache);
  return toReport(verdictsOf(await checker.checkAll(checker.discover())));
}
