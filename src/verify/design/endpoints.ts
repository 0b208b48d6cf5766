import { groupBy, remember } from '../../core/collections.ts';
import type { Endpoint, Field } from './api.ts';
import { mergeFields } from './constraints.ts';
import type { Declaration } from './declarations.ts';
import { DetailReader } from './details.ts';
import type { NamedTypes } from './fields.ts';

/** A script such as `api.php?action=login` is routed by its first query key. */
const QUERY_ROUTED = /^[^?]*\.(?:php|cgi|aspx?|jsp)\?\w+=\w+/;

/** One endpoint for all the declarations of a method and path, whatever they call its parameters. */
export function toEndpoints(
  declarations: readonly Declaration[],
  types: NamedTypes,
  basePath: string,
): Endpoint[] {
  const routes = declarations.map((declaration) => ({
    declaration,
    ...splitTarget(declaration.target, basePath),
  }));
  const keyOf = (method: string, path: string): string => `${method} ${path.replace(/\{[^{}]*\}/g, '{}')}`;
  const templates = groupBy(
    routes.filter(({ path }) => path.includes('{')),
    ({ declaration, path }) => `${declaration.method} ${path.split('/').length}`,
  );
  const endpoints = new Map<string, Endpoint>();
  for (const { declaration, path: written, query } of routes) {
    const { method, line, note } = declaration;
    const candidates = templates.get(`${method} ${written.split('/').length}`) ?? [];
    const path = candidates.find((template) => isExampleOf(written, template.path))?.path ?? written;
    const endpoint = remember(endpoints, keyOf(method, path), () => ({
      method,
      path,
      summary: note.replace(/^\([^()]*\)$/, ''),
      line: line.number,
      pathParameters: Array.from(path.matchAll(/\{([^{}]*)\}/g), (match) => ({ name: match[1] ?? '' })),
      query: [],
      responses: [],
      requirementIds: [],
    }));
    endpoint.query = mergeFields(query, endpoint.query);
    const reader = new DetailReader(endpoint, types);
    reader.read(declaration);
    if (!reader.isJsonBody || /upload|multipart/i.test(note)) endpoint.isUpload = true;
  }
  return [...endpoints.values()];
}

/** `/users/42` is an example of `/users/{id}`, while `/users/me` is an endpoint of its own. */
function isExampleOf(path: string, template: string): boolean {
  if (path.includes('{')) return false;
  const segments = path.split('/');
  return template
    .split('/')
    .every((part, index) =>
      part.startsWith('{') ? /[^a-z_-]/.test(segments[index] ?? '') : part === segments[index],
    );
}

/** A Next.js design may name the handler's file, `/api/pets/route.ts`, for its path. */
function splitTarget(target: string, basePath: string): { path: string; query: Field[] } {
  const route = QUERY_ROUTED.exec(target)?.[0] ?? target.replace(/\[?\?.*|\/route\.[jt]s$/, '');
  const query = Array.from(target.slice(route.length).matchAll(/[?&](\w+)/g), (match) => ({
    name: match[1] ?? '',
  }));
  const path = route.replace(/(?<=\/)(?::(\w+)|<(?:\w+:)?(\w+)>|\[(\w+)\])/g, '{$1$2$3}');
  return { path: `${path}/`.startsWith(`${basePath}/`) ? path : basePath + path, query };
}
