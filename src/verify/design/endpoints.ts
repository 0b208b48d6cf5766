import { remember } from '../../core/collections.ts';
import { accessInPassing } from './access.ts';
import type { Endpoint, Field } from './api.ts';
import { mergeFields } from './constraints.ts';
import type { Declaration } from './declarations.ts';
import { DetailReader } from './details.ts';
import { titlesAround } from './lines.ts';
import { type NamedTypes, typeKey } from './named-types.ts';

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
  const declared = new Set(routes.map(({ declaration, path }) => keyOf(declaration.method, path)));
  const endpoints = new Map<string, Endpoint>();
  for (const { declaration, path, query } of routes) {
    const { method, line, note } = declaration;
    // `GET /users/42` beside `GET /users/{id}` is an example of it.
    const asTemplate = path.replace(/(?<=\/)(?!v\d+(?:\/|$))[^/{}]*\d[^/{}]*(?=\/|$)/g, '{}');
    if (asTemplate !== path && declared.has(keyOf(method, asTemplate))) continue;
    const endpoint = remember(endpoints, keyOf(method, path), () => ({
      method,
      path,
      summary: note,
      line: line.number,
      pathParameters: Array.from(path.matchAll(/\{([^{}]*)\}/g), (match) => ({ name: match[1] ?? '' })),
      query: [],
      responses: [],
      requirementIds: [],
    }));
    endpoint.query = mergeFields(query, endpoint.query);
    new DetailReader(endpoint, types).read(declaration);
    endpoint.access ??= titlesAround(line.section).map(accessOfHeading).find(Boolean);
  }
  return [...endpoints.values()].map((endpoint) => withEntityLimits(endpoint, types));
}

function accessOfHeading(title: string): Endpoint['access'] {
  return accessInPassing(title.replace(/^[\d. ]*(public|protected) (?:endpoints|routes)$/i, '($1)'));
}

function splitTarget(target: string, basePath: string): { path: string; query: Field[] } {
  const route = QUERY_ROUTED.exec(target)?.[0] ?? target.replace(/\[?\?.*/, '');
  const query = Array.from(target.slice(route.length).matchAll(/[?&](\w+)/g), (match) => ({
    name: match[1] ?? '',
  }));
  const path = route.replace(/(?<=\/)(?::(\w+)|<(?:\w+:)?(\w+)>|\[(\w+)\])/g, '{$1$2$3}');
  return { path: `${path}/`.startsWith(`${basePath}/`) ? path : basePath + path, query };
}

/** The data model's limits on a field hold for the request field of the same name in the same resource. */
function withEntityLimits(endpoint: Endpoint, types: NamedTypes): Endpoint {
  const resource = endpoint.path.split('/').findLast((segment) => !segment.startsWith('{')) ?? '';
  const entity = types.get(typeKey(resource)) ?? [];
  const body = endpoint.body?.map((field) => {
    const {
      name: _name,
      required: _required,
      default: _default,
      ...limits
    } = entity.find(({ name }) => name === field.name) ?? field;
    return { ...limits, ...field };
  });
  return { ...endpoint, body, requirementIds: [...new Set(endpoint.requirementIds)] };
}
