import { isUnderGlobs } from '../../../../core/globs.ts';
import { nameOf } from '../../../../core/paths.ts';
import { isTestPath } from '../../../../core/test-paths.ts';
import { languageOf } from '../languages/table.ts';
import type { Selector } from './selection.ts';

/** The selector that keeps a test from running, if any does. */
export function causeOf(selectors: readonly Selector[], path: string, folder: string): Selector | undefined {
  const own = selectors.filter(({ files }) => files.test(path));
  const local = folder === '' ? path : path.slice(folder.length + 1);
  // A test runs if any project takes it.
  const length = Math.max(1, ...own.map(({ project }) => project?.count ?? 0));
  const causes = Array.from({ length }, (_, index) =>
    causeAmong(
      own.filter(({ project }) => !project || project.index === index),
      local,
    ),
  );
  return causes.every(Boolean)
    ? (causes.find((cause) => cause?.effect === 'exclude') ?? causes[0])
    : undefined;
}

function causeAmong(own: readonly Selector[], local: string): Selector | undefined {
  const includes = own.filter(({ effect }) => effect === 'include');
  const exclusion = own.find((selector) => selector.effect === 'exclude' && selects(selector, local));
  return exclusion ?? (includes.some((selector) => selects(selector, local)) ? undefined : includes[0]);
}

function selects({ pattern, syntax }: Selector, path: string): boolean {
  if (syntax === 'regex') {
    try {
      return new RegExp(pattern.replace('<rootDir>', '^')).test(`/${path}`);
    } catch {
      return false;
    }
  }
  const plain = pattern.replace(/^(?:<rootDir>|\.)\/|::.*/g, '').replaceAll('\\', '/');
  if (syntax === 'class') {
    const name = plain.replace(/\.(?:java|class|kt|\*)$/, '').replaceAll('.', '/');
    return isUnderGlobs(path.replace(/\.\w+$/, ''), [`**/${name}`]);
  }
  return (
    plain === '.' ||
    (plain !== '' && isUnderGlobs(path, [plain, ...(plain.includes('/') ? [] : [`**/${plain}`])]))
  );
}

export function isTestFile(path: string): boolean {
  const isHelper = /\.[cm]?[jt]sx?$/.test(path) && !/[.-](?:test|spec|cy|e2e)\./.test(nameOf(path));
  // pytest does not collect a module that is only called tests.
  if (/^tests?\.py$/.test(nameOf(path))) return false;
  return isTestPath(path) && !isHelper && (languageOf(path)?.collectedPath.test(path) ?? true);
}
