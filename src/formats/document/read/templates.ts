import type { Config } from '../../../core/config.ts';
import { matchesGlobs } from '../../../core/globs.ts';
import { isArchived } from '../../../core/paths.ts';
import type { Template } from '../../../core/template.ts';
import { APPLICATION } from './application.ts';

export interface NamedTemplate extends Template {
  name: string;
  title: string;
  /** `path` as one lasting array, by which its compiled matcher is found again. */
  globs: readonly string[];
}

const resolved = new WeakMap<Config, NamedTemplate[]>();

export function isMarkdownOrMdx(path: string): boolean {
  return /\.(?:md|mdx|markdown)$/i.test(path);
}

/** The config's templates and then the built-in one. The first that names a path decides. */
export function templatesOf(config: Config): NamedTemplate[] {
  let templates = resolved.get(config);
  if (!templates) {
    const all = { ...config.templates, application: config.templates.application ?? APPLICATION };
    templates = Object.entries(all).map(([name, template]) => ({
      ...template,
      name,
      title: template.title ?? name,
      // Folders in the config's `paths` are more applications.
      globs: [template.path, ...(name === 'application' ? (config.paths.document ?? []) : [])],
    }));
    resolved.set(config, templates);
  }
  return templates;
}

/** Whether the path is one of the template's documents or, for a template with `file`, one of its folders. */
export function namesSpec(template: NamedTemplate, path: string): boolean {
  if (isMarkdownOrMdx(path) === (template.file !== undefined)) return false;
  return matchesGlobs(path, template.globs) && (!isArchived(path) || isArchived(template.path));
}

export function templateFor(specPath: string, config: Config): NamedTemplate | undefined {
  return templatesOf(config).find((template) => namesSpec(template, specPath));
}
