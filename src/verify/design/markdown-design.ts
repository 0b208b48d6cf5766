import type { TextFile } from '../../core/text-file.ts';
import { parseMarkdown } from '../../syntax/markdown/document.ts';
import { defaultAccess, withAdminsNamed, withKnownRoles } from './access.ts';
import type { Api } from './api.ts';
import { readAuthScheme, readSeeds } from './auth.ts';
import { readBasePath, readCommonResponses } from './conventions.ts';
import { findDeclarations } from './declarations.ts';
import { toEndpoints } from './endpoints.ts';
import { readNamedTypes } from './fields.ts';
import { designLines } from './lines.ts';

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
  const accessOf = defaultAccess(general);
  const seeds = readSeeds(general).map(withAdminsNamed);
  const endpoints = toEndpoints(declarations, readNamedTypes(lines), basePath);
  for (const endpoint of endpoints)
    endpoint.access = endpoint.access ? withKnownRoles(endpoint.access, seeds) : accessOf(endpoint);
  return {
    basePath,
    endpoints,
    auth: readAuthScheme(lines),
    seeds,
    commonResponses: readCommonResponses(general),
    families: families
      .filter(
        ({ target }) => !endpoints.some(({ path }) => `${path}/`.includes(target.replace(/[*.].*/, ''))),
      )
      .map(({ method, target }) => `${method} ${target}`),
  };
}
