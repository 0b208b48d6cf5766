import type { TextFile } from '../../core/text-file.ts';
import { parseMarkdown } from '../../syntax/markdown/document.ts';
import type { Api } from './api.ts';
import { readAuthScheme, readSeeds, withLogin } from './auth.ts';
import { defaultAccess, readBasePath, readCommonResponses, readErrorMessagePath } from './conventions.ts';
import { findDeclarations } from './declarations.ts';
import { toEndpoints } from './endpoints.ts';
import { designLines } from './lines.ts';
import { readNamedTypes } from './named-types.ts';
import { withRoleNames } from './roles.ts';
import { hasEnvelope } from './typed-bodies.ts';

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
  for (const endpoint of endpoints) endpoint.access ??= accessOf(endpoint);
  if (hasEnvelope(lines))
    for (const endpoint of endpoints) Object.assign(endpoint, { replyType: undefined, entity: undefined });
  const scheme = readAuthScheme(lines);
  return {
    file: file.path,
    endpoints,
    auth: scheme && withLogin(scheme, endpoints),
    seeds: withRoleNames(
      readSeeds(general),
      lines,
      endpoints.flatMap(({ access }) => access?.roles ?? []),
    ),
    commonResponses: readCommonResponses(general),
    errorMessagePath: readErrorMessagePath(general, endpoints),
    gaps: families.map(({ method, target, line }) => ({
      line: line.number,
      message: `${method} ${target} stands for several endpoints, which are not named.`,
      fix: 'List each endpoint with its full path.',
    })),
  };
}
