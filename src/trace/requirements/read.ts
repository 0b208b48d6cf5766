import { groupBy } from '../../core/collections.ts';
import { digest } from '../../core/digest.ts';
import { CannotCheck } from '../../core/errors.ts';
import type { SpecRef } from '../../core/format.ts';
import { ancestorsOf, folderOf, isWithin, nameOf } from '../../core/paths.ts';
import type { Requirement } from '../../core/requirement.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Place, TextFile } from '../../core/text-file.ts';
import { collapseSpace, quote } from '../../core/words.ts';
import type { Checker } from '../../engine/checker.ts';
import { LOCATORS } from '../../formats/registry.ts';
import { CLASS_MARK, classify } from './classify.ts';
import type { RequirementItem, RequirementSource } from './item.ts';
import { assignScopes, citable } from './scopes.ts';
import { type Medium, mediumOf } from './screen.ts';

const NOT_REQUIREMENTS =
  /^(?:design|tech|tasks|plan|readme|TestsToSpecCoverage|spec-validation-violations)\.md$/i;
const INERT = {
  class: 'DEFERRED',
  reason: 'It is withdrawn, or describes a bug, and demands nothing.',
} as const;
const DESIGN_NAMES = ['design.md', 'DESIGN.md', 'tech.md', 'openapi.yaml', 'openapi.yml', 'openapi.json'];

/** The requirements under these repository paths, files or folders, in any layout; with none, those of every spec. */
export async function readRequirements(
  checker: Checker,
  paths: readonly string[] = [],
): Promise<RequirementSource[]> {
  const isWanted = (path: string): boolean =>
    paths.length === 0 || paths.some((each) => isWithin(path, each) || isWithin(each, path));
  const specs = checker
    .discover(LOCATORS.filter(({ unit }) => unit === 'folder'))
    .filter(({ path }) => isWanted(path));
  const inSpecs = (await Promise.all(specs.map((spec) => requirementsOfSpec(checker, spec)))).flat();
  const specPaths = new Set(specs.map(({ path }) => path));
  // A spec whose format finds no requirement may still list REQ ids.
  const readFolders = new Set(inSpecs.flatMap(({ file }) => ancestorsOf(file.path)));
  const loosePaths = (await Promise.all(paths.map((path) => markdownAt(checker.files, path)))).flat();
  const loose = await Promise.all(
    [...new Set(loosePaths)]
      .filter((path) => !ancestorsOf(path).some((folder) => specPaths.has(folder) && readFolders.has(folder)))
      .map(async (path) => requirementsOfFile(checker, await checker.files.read(path))),
  );

  const byFile = groupBy([...inSpecs, ...loose.flat()], (requirement) => requirement.file.path);
  const scopes = assignScopes([...byFile.keys()]);
  return Promise.all(
    [...byFile].map(async ([file, requirements]) => {
      const scope = scopes.get(file) ?? file;
      const medium = mediumOf(requirements[0]?.file.text ?? '');
      const items = requirements.flatMap((requirement) => toItems(requirement, scope, medium));
      return { scope, file, designPath: await findDesign(checker.files, file, specPaths), items };
    }),
  );
}

async function requirementsOfSpec(checker: Checker, spec: SpecRef): Promise<Requirement[]> {
  const loaded = await checker.load(spec);
  return loaded?.format.requirements?.(loaded.model) ?? [];
}

async function markdownAt(files: Snapshot, path: string): Promise<string[]> {
  const kind = await files.kind(path);
  if (kind === 'file' || kind === 'empty') return [path];
  if (kind !== 'folder')
    throw new CannotCheck(`Found no requirements at ${quote(path)}: there is no such file or folder.`);
  return files.list(path).filter((file) => /\.md$/i.test(file) && !NOT_REQUIREMENTS.test(nameOf(file)));
}

async function requirementsOfFile(checker: Checker, file: TextFile | undefined): Promise<Requirement[]> {
  if (!file) return [];
  const { readStatements, readStructuredIds } = await import('./free-form.ts');
  const structured = readStructuredIds(file);
  if (structured.length > 0) return structured;

  // Numbered requirements with criteria are read as an EARS spec whose only file this is.
  const ears = await LOCATORS.find(({ id }) => id === 'ears')?.open();
  const files: Snapshot = {
    read: async (path) => (nameOf(path) === 'requirements.md' ? file : undefined),
    kind: async () => 'absent',
    list: () => [],
    matching: () => [],
    listWithIgnored: () => [],
  };
  const model = await ears?.load(folderOf(file.path), { files, config: checker.config, profile: 'kiro' });
  const numbered = (model !== undefined && ears?.requirements?.(model)) || [];
  return numbered.length > 0 ? numbered : readStatements(file);
}

async function findDesign(
  files: Snapshot,
  file: string,
  specPaths: ReadonlySet<string>,
): Promise<string | undefined> {
  const home = ancestorsOf(file).find((folder) => specPaths.has(folder)) ?? folderOf(file);
  const candidates = [home, ''].flatMap((folder) =>
    DESIGN_NAMES.map((name) => (folder ? `${folder}/${name}` : name)),
  );
  const kinds = await Promise.all(candidates.map((path) => files.kind(path)));
  return candidates[kinds.indexOf('file')];
}

function toItems(requirement: Requirement, scope: string, medium: Medium): RequirementItem[] {
  const units = requirement.criteria.length > 0 ? requirement.criteria : [requirement];
  const { file, title } = requirement;
  return units.map((unit) => {
    const text = collapseSpace((unit.text || title).replace(CLASS_MARK, ''));
    const id = citable(unit.id);
    const markedLines = [sourceLines(unit), file.lineText(file.lineAt(requirement.start))];
    return {
      id,
      parentId: citable(requirement.id),
      scope,
      reference: `${scope}#${id}`,
      file: file.path,
      line: file.lineAt(unit.start),
      title,
      text,
      fingerprint: digest(text).slice(0, 8),
      ...(unit.isInert || requirement.isInert ? INERT : classify(text, markedLines, medium)),
    };
  });
}

function sourceLines({ file, start, end = start }: Place): string {
  return file.text.slice(file.lineStart(file.lineAt(start)), file.lineEnd(file.lineAt(end)));
}
