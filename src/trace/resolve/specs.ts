import { groupBy } from '../../core/collections.ts';
import type { Config } from '../../core/config.ts';
import { UnreadableFile } from '../../core/errors.ts';
import type { Locator } from '../../core/format.ts';
import { ancestorsOf, folderOf, isArchived } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { LOCATORS } from '../../formats/registry.ts';
import type { RequirementItem, RequirementSource } from '../requirements/item.ts';
import { citable, suffixesOf } from '../requirements/scopes.ts';

/** A file of requirements that a test may mean. */
export interface Spec {
  file: string;
  /** An `unread` spec is ignored by the config, or lies outside `--specs`. */
  state: 'traced' | 'archived' | 'unread';
  source?: RequirementSource;
  /** What each id stands for, by its `keyOf`. Only a traced spec has items. */
  ids: Map<string, RequirementItem[]>;
}

export function keyOf(id: string): string {
  return citable(id)
    .toLowerCase()
    .replace(/^us-(?=\d)|^req-(?=\d+\.\d)/, (prefix) => (prefix === 'us-' ? 'us' : ''));
}

/** An id in an OpenSpec heading: `REQ-STORE-005: Keep drafts` or `Keep drafts (REQ-STORE-005)`. */
const ID_IN_TITLE = /^[A-Z]+(?:-[A-Z]+\d*)*-\d+[a-z]?\b|(?<=\()[A-Z]+(?:-[A-Z]+\d*)*-\d+[a-z]?(?=\)$)/;

function keysOf({ id, parentId, title }: RequirementItem): string[] {
  const scenario = id.startsWith(`${parentId}/`) ? id.slice(parentId.length + 1) : undefined;
  // With their prefixes, the names are the anchors of OpenSpec's headings.
  const names = scenario ? [scenario, `scenario-${scenario}`, `requirement-${parentId}`] : [];
  const inTitle = (scenario && ID_IN_TITLE.exec(title)) || [];
  return [...new Set([id, parentId, ...names, ...inTitle].map(keyOf))];
}

export function tracedSpec(source: RequirementSource): Spec {
  const pairs = source.items.flatMap((item) => keysOf(item).map((key) => ({ key, item })));
  const groups = [...groupBy(pairs, ({ key }) => key)];
  const ids = new Map(groups.map(([key, group]) => [key, group.map(({ item }) => item)]));
  return { file: source.file, state: 'traced', source, ids };
}

const REQUIREMENTS_FILE = /\/(?:requirements|bugfix|spec)\.md$/;
const ARCHIVE_FOLDER = /(?<=^|\/)[._]*archive[ds]?\//gi;

/** The specs that are not traced. Their ids are read all the same, since a test may mean one of them. */
export async function otherSpecs(files: Snapshot, traced: readonly Spec[], config: Config): Promise<Spec[]> {
  const known = new Set(traced.map(({ file }) => file));
  const specs: Spec[] = [];
  for (const file of files.list('').filter((path) => REQUIREMENTS_FILE.test(path) && !known.has(path))) {
    // An archive lies inside the folder of specs, or in its place.
    const places = [file, file.replace(ARCHIVE_FOLDER, ''), file.replace(ARCHIVE_FOLDER, 'specs/')];
    const locator = LOCATORS.find(
      ({ unit, claim }) => unit === 'folder' && places.some((path) => claim(path, config)),
    );
    if (!locator) continue;
    // An OpenSpec change repeats the names of the main spec, so it is no rival to it.
    const ids = locator.id === 'openspec' ? [] : await idsOf(locator, file, files, config);
    const state = isArchived(folderOf(file)) ? 'archived' : 'unread';
    specs.push({ file, state, ids: new Map(ids.map((id) => [keyOf(id), []])) });
  }
  return specs;
}

async function idsOf(locator: Locator, file: string, files: Snapshot, config: Config): Promise<string[]> {
  const format = await locator.open();
  try {
    const model = await format.load(folderOf(file), { files, config, profile: locator.defaultProfile(file) });
    return ((model !== undefined && format.requirements?.(model)) || [])
      .filter((requirement) => requirement.file.path === file)
      .flatMap(({ id, criteria }) => [id, ...criteria.map((criterion) => criterion.id)]);
  } catch (error) {
    if (error instanceof UnreadableFile) return [];
    throw error;
  }
}

/** What a spec may be called: an end of its path or of its folder's, and that folder's number or words alone. */
function namesOf({ file }: Spec): string[] {
  const change = /^.*openspec\/changes\/(?:archive\/)?[^/]+/.exec(file)?.[0];
  const home = change ?? (REQUIREMENTS_FILE.test(file) ? folderOf(file) : file);
  const numbered = /\/(?:\d{4}-\d\d-\d\d|(\d+[a-z]?))-([^/]+)$/.exec(home)?.slice(1) ?? [];
  const names = [...suffixesOf(file), ...suffixesOf(home), ...numbered.filter(Boolean)];
  return [...new Set(names.map((name) => name.toLowerCase()))];
}

/** Finds the specs of a name or a path. A spec in use hides an archived one of the same name. */
export function specFinder(specs: readonly Spec[]): (name: string) => Spec[] {
  const pairs = specs.flatMap((spec) => namesOf(spec).map((name) => ({ name, spec })));
  const byName = groupBy(pairs, ({ name }) => name);
  return (written) => {
    const name = written.toLowerCase().replace(/^(?:\.{0,2}\/)+/, '');
    // A path may lead to any file of a spec. In OpenSpec's, a folder further up is another spec.
    const folders = /specs\/|changes\//.test(name) ? ancestorsOf(name) : [];
    const tried = [
      name,
      suffixesOf(name).at(-1) ?? name,
      name.replace(/[\s_]+/g, '-'),
      /^\d{3}[a-z]?(?= )/.exec(name)?.[0] ?? name,
      ...(name.endsWith('/spec.md') ? [] : folders.filter((folder) => !/(?:specs|changes)$/.test(folder))),
    ];
    const found =
      tried
        .map((each) => byName.get(each))
        .find(Boolean)
        ?.map(({ spec }) => spec) ?? [];
    // A scope in a generated test is unique among the traced specs only, and may be another spec's number or words.
    const exact = found.filter(({ source }) => source?.scope === written);
    const live = found.filter(({ state }) => state !== 'archived');
    return [exact, live].find((group) => group.length > 0) ?? found;
  };
}
