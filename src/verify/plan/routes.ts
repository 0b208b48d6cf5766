import { groupBy, remember } from '../../core/collections.ts';
import { singular, wordsOf } from '../../english/word-forms.ts';
import type { Api, Endpoint, Field, Method } from '../design/api.ts';
import { memoised, nameKey } from './words.ts';

const PARAMETER = /\{([^{}]*)\}/g;

export interface Parameter {
  name: string;
  /** The path of the collection that it picks an item from. */
  collection: string;
}

export function parametersOf(path: string): Parameter[] {
  return [...path.matchAll(PARAMETER)].map((match) => ({
    name: match[1] ?? '',
    collection: path.slice(0, match.index).replace(/\/$/, ''),
  }));
}

/** Equal for paths that differ only in what they call their parameters. */
export const routeKey: (path: string) => string = memoised((path) =>
  path.replace(PARAMETER, '{}').replace(/\/$/, ''),
);

export function isItemPath(path: string): boolean {
  return routeKey(path).endsWith('/{}');
}

const routeIndexes = new WeakMap<Api, Map<string, Endpoint[]>>();

function atRoute(api: Api, path: string): Endpoint[] {
  const index = remember(routeIndexes, api, () => groupBy(api.endpoints, (each) => routeKey(each.path)));
  const at = (each: string): Endpoint[] => index.get(routeKey(each)) ?? [];
  const own = at(path);
  if (!isItemPath(path) || !path.includes('/admin/') || own.some(({ method }) => method === 'GET'))
    return own;
  // An item that is written at /admin/cars/{id}, and cannot be read there, is read at /cars/{id}.
  return [...own, ...at(path.replace('/admin/', '/')).filter(({ method }) => method === 'GET')];
}

export function findEndpoint(api: Api, method: Method, path: string): Endpoint | undefined {
  return atRoute(api, path).find((each) => each.method === method);
}

/** The endpoints that act on one item of a collection. */
export function itemEndpoints(api: Api, collection: Pick<Endpoint, 'path'>): Endpoint[] {
  return atRoute(api, `${collection.path.replace(/\/$/, '')}/{}`);
}

/** The words of a path that name things, without `api`, versions and parameters. */
export function segmentsOf(path: string): string[] {
  const [route = '', query = ''] = path.replace(PARAMETER, '').split('?');
  const selectors = query.split('&').map((pair) => pair.split('=')[1] ?? '');
  const parts = selectors.some(Boolean) ? selectors : route.split('/');
  return parts
    .map((part) => part.replace(/\.\w+$/, ''))
    .filter((part) => !/^(?:api|rest|v[\d.]+|)$/i.test(part));
}

/** What the path's last segment calls one item: "time entry" for `/tasks/{id}/time-entries`. */
export const nounOf: (path: string) => string = memoised((path) => {
  const words = wordsOf(segmentsOf(path).at(-1) ?? 'root');
  return [...words.slice(0, -1), singular(words.at(-1) ?? 'root')].join(' ');
});

/** The collection that an endpoint belongs to: `/books` for `/books`, `/books/{id}` and `/books/{id}/lend`. */
export function collectionOf(api: Api, { path }: Endpoint): string {
  const hasItems = itemEndpoints(api, { path }).length > 0;
  return hasItems || isPlural(path) ? path : (parametersOf(path).at(-1)?.collection ?? path);
}

function isPlural(path: string): boolean {
  const last = wordsOf(segmentsOf(path).at(-1) ?? '').at(-1) ?? '';
  return !isItemPath(path) && singular(last) !== last;
}

export function isCreator(api: Api, endpoint: Endpoint): boolean {
  if (endpoint.method !== 'POST' || endpoint === api.auth?.login || isItemPath(endpoint.path)) return false;
  const hasItems = itemEndpoints(api, endpoint).length > 0;
  return hasItems || isPlural(endpoint.path) || endpoint.responses.some(({ status }) => status === 201);
}

/** The endpoint that makes what a field such as `bookId` refers to. */
export function creatorFor(api: Api, noun: string): Endpoint | undefined {
  return api.endpoints.find((each) => isCreator(api, each) && nameKey(nounOf(each.path)) === nameKey(noun));
}

/** "book" for `bookId` and `book_ids`, except at `/books`, where that is the item's own key. */
export function referredNoun({ path }: Endpoint, { name }: Field): string | undefined {
  const words = wordsOf(name);
  const noun = words.slice(0, -1).join(' ');
  return noun && /^ids?$/.test(words.at(-1) ?? '') && noun !== nounOf(path) ? noun : undefined;
}

export function isLogout({ path, summary }: Endpoint): boolean {
  return /\b(?:log|sign)s?[ _-]?(?:out|off)\b/i.test(`${path} ${summary}`);
}

/** The endpoint that a request such as `GET /books/7?x=1` went to. */
export function endpointOf(endpoints: readonly Endpoint[], request: string): Endpoint | undefined {
  const [method, target = ''] = request.split(' ');
  const found = target.split(/[/?&=]/);
  const matching = endpoints.filter((endpoint) => {
    const parts = endpoint.path.split(/[/?&=]/);
    const isAsDeep =
      endpoint.path.split('?')[0]?.split('/').length === target.split('?')[0]?.split('/').length;
    return (
      endpoint.method === method &&
      isAsDeep &&
      parts.every((part, at) => part.includes('{') || part === found[at])
    );
  });
  return matching.sort((left, right) => parametersOf(left.path).length - parametersOf(right.path).length)[0];
}
