import type { Config } from '../../core/config.ts';
import type { Locator } from '../../core/format.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { isMarkdownOrMdx, type NamedTemplate, namesSpec, templatesOf } from './read/templates.ts';

/** The spec that a file would be part of. Most files have none, so no glob is matched for them. */
function candidateSpec({ file, input }: NamedTemplate, path: string): string | undefined {
  if (file === undefined) return path;
  const inputAt = input && nameOf(path) !== file ? path.lastIndexOf(`/${input.folder}/`) : -1;
  if (inputAt >= 0) return path.slice(0, inputAt);
  return isMarkdownOrMdx(path) || nameOf(path) === file ? folderOf(path) : undefined;
}

function claim(path: string, config: Config): string | undefined {
  for (const template of templatesOf(config)) {
    const spec = candidateSpec(template, path);
    if (spec !== undefined && namesSpec(template, spec)) return spec;
  }
  return undefined;
}

export const documentLocator: Locator = {
  id: 'document',
  unit: 'folder',
  homes: ['applications'],
  profiles: ['default'],
  defaultProfile: () => 'default',
  claim,
  configuredGlobs: (config) => Object.values(config.templates).map((template) => template.path),
  starterKinds: (config) => templatesOf(config).map((template) => template.name),
  open: async () => (await import('./format.ts')).documentFormat,
};
