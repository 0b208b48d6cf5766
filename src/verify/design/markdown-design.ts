import type { TextFile } from '../../core/text-file.ts';
import { parseMarkdown } from '../../syntax/markdown/document.ts';
import type { Api } from './api.ts';
import { readAuthScheme, readSeeds } from './auth.ts';
import { defaultAccess, readBasePath, readCommonResponses } from './conventions.ts';
import { findDeclarations } from './declarations.ts';
import { toEndpoints } from './endpoints.ts';
import { designLines } from './lines.ts';
import { readNamedTypes } from './named-types.ts';
import { withRoleNames } from './roles.ts';

export function readMarkdownDesign(file: TextFile): Api {
  const lines = designLines(parseMarkdown(file));
  const found = findDeclarations(lines);
  const [declarations, families] = [
    found.filter(({ target }) => !/\*|\.\.\./.test(target)),
    found.filter(({ target }) => /\*|\.\.\./.test(target)),
  ];
  const described = new Set(found.flatMap(({ line, details }) => [line, ...details]));
  const general = lines.filter((line) => !described.has(line));

  const basePath = readBasePath(general);
  const accessOf = defaultAccess(general, basePath);
  const endpoints = toEndpoints(declarations, readNamedTypes(lines), basePath);
  for (const endpoint of endpoints) {
    const rule = accessOf(endpoint);
    // "Send the cookie" at the endpoint does not lift the roles that a table gives it.
    if (
      !endpoint.access ||
      (!endpoint.access.isPublic && endpoint.access.roles.length === 0 && rule?.roles.length)
    )
      endpoint.access = rule;
  }
  const roles = endpoints.flatMap(({ access }) => access?.roles ?? []);
  return {
    basePath,
    endpoints,
    auth: readAuthScheme(lines),
    seeds: withRoleNames(readSeeds(general), lines, roles),
    commonResponses: readCommonResponses(general),
    families: families
      .filter(
        ({ target }) => !endpoints.some(({ path }) => `${path}/`.includes(target.replace(/[*.].*/, ''))),
      )
      .map(({ method, target }) => `${method} ${target}`),
  };
}
