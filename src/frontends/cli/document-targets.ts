import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../core/config.ts';
import { printable } from '../../core/escape.ts';
import { folderOf, isWithin, nameOf } from '../../core/paths.ts';
import { didYouMean, quote } from '../../core/words.ts';
import type { Outcome } from '../../engine/checker.ts';
import { toRepositoryPath } from '../../engine/workspace.ts';
import {
  type NamedTemplate,
  namesSpec,
  templateFor,
  templatesOf,
} from '../../formats/document/read/templates.ts';
import { listNames } from './list-names.ts';

/** Documents with folders of their own are looked for by name, and the disk may hold what git does not list. */
export interface Search {
  root: string;
  config: Config;
  allSpecs(): Promise<Outcome[]>;
}

type FolderTemplate = NamedTemplate & { file: string };

function folderTemplates(config: Config): FolderTemplate[] {
  return templatesOf(config).filter((template): template is FolderTemplate => template.file !== undefined);
}

function homeOf(template: FolderTemplate): string {
  return folderOf(template.path.replaceAll('**/', '').replace(/\/$/, ''));
}

/** Whether the verdict says that a document is missing or cannot be read. */
function isLost({ verdict }: Outcome): boolean {
  return verdict?.findings.some(({ rule }) => /^document\/(?:missing-file|unreadable)$/.test(rule)) ?? false;
}

async function existing(template: FolderTemplate, { config, allSpecs }: Search): Promise<string[]> {
  const readable = (await allSpecs()).filter((outcome) => !isLost(outcome)).map(({ spec }) => spec.path);
  return readable.filter((path) => templateFor(path, config) === template);
}

function offer(template: FolderTemplate, paths: readonly string[]): string {
  const [first] = paths;
  if (first === undefined) {
    return `There is no ${template.name} in ${homeOf(template)}/ yet.\nExample: specgate new ${template.name} NAME`;
  }
  const example = `Example: specgate check ${nameOf(first)}, or run specgate check inside its folder`;
  return ['Available:', ...listNames(paths), example].join('\n');
}

/** For a folder that looks like a document's but gave no verdict: it lacks the file, or lies in the wrong place. */
export async function describeFolder(target: string, search: Search): Promise<string | undefined> {
  const isOnDisk = (path: string): boolean => existsSync(join(search.root, path));
  const path = toRepositoryPath(search.root, target);
  if (!path) return undefined;
  for (const template of folderTemplates(search.config)) {
    const { file, name } = template;
    const home = homeOf(template);
    const candidates = [nameOf(path) === file ? folderOf(path) : path, `${home}/${target}`];
    const folder = candidates.find(
      (each) => !each.endsWith('.') && namesSpec(template, each) && isOnDisk(each),
    );
    let fault: string | undefined;
    if (folder !== undefined && !isOnDisk(`${folder}/${file}`)) {
      fault = `No ${file} found in ${folder}. This may not be a valid ${name} folder.`;
    } else if (
      folder === undefined &&
      isOnDisk(`${path}/${file}`) &&
      isWithin(path, home.split('/')[0] ?? '') &&
      isOnDisk(home)
    ) {
      fault = `${path} is in the wrong place: only the folders in ${home}/ are checked.`;
    }
    if (fault) return `${fault}\n${offer(template, await existing(template, search))}`;
  }
  return undefined;
}

/** For a target that names nothing, where it is plain that a document was meant. */
export async function describeUnknown(target: string, search: Search): Promise<string | undefined> {
  const path = toRepositoryPath(search.root, target);
  if (path === undefined) return undefined;
  for (const template of folderTemplates(search.config)) {
    const home = homeOf(template);
    const paths = await existing(template, search);
    if (paths.length === 0 && (home === '' || !existsSync(join(search.root, home)))) continue;
    const suggestion = didYouMean(nameOf(path), paths.map(nameOf));
    const isOnlyKind = (await search.allSpecs()).every(
      ({ spec }) => templateFor(spec.path, search.config) === template,
    );
    if (!isOnlyKind && !suggestion && !isWithin(path, home) && !isWithin(home, path)) continue;
    if (isWithin(home, path) && paths.length === 0) return offer(template, paths);
    const fault = existsSync(target)
      ? `Found no ${template.name} in ${quote(path)}, which is not one of the folders in ${home}/.`
      : `${template.title} not found: ${target}.${suggestion}`;
    return `${fault}\n${offer(template, paths)}`;
  }
  return undefined;
}

/** What else there is to check, for whoever asked for one document that is missing or unreadable. */
export async function describeOthers(
  outcomes: readonly Outcome[],
  search: Search,
): Promise<string | undefined> {
  const [only, more] = outcomes;
  const template =
    only &&
    !more &&
    isLost(only) &&
    folderTemplates(search.config).find((each) => namesSpec(each, only.spec.path));
  if (!template) return undefined;
  const paths = await existing(template, search);
  return paths.length > 0 ? offer(template, paths).split('\n').map(printable).join('\n') : undefined;
}
