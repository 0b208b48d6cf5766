import { hasWord } from '../../english/word-list.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import type { Api, Endpoint } from '../design/api.ts';
import { collectionOf, isCreator, isItemPath, isLogout, nounOf, routeKey, segmentsOf } from './routes.ts';
import { mentions, stemsOf } from './words.ts';

const VERBS = {
  login: hasWord('(?:log|sign)(?:s|ged|ed|ging|ing)?[ -]?(?:in|on), credentials'),
  logout: hasWord('(?:log|sign)(?:s|ged|ed|ging|ing)?[ -]?(?:out|off)'),
  create: hasWord('creat*, add(?:s|ed|ing)?, submit*, regist*, posts, new, places?, sign(?:s|ing)?[ -]?up'),
  list: hasWord('list*, brows*, filter*, all (?:the |their )?\\w+s'),
  read: hasWord(`gets?, retriev*, fetch*, views?, viewed, reads?, opens?, requests (?:an?|the|their|one), requested,
    asks? for, looks? up, details`),
  update: hasWord('updat*, edit*, modif*, chang*, renam*, replac*, patch*'),
  delete: hasWord('delet*, remov*, cancel*'),
};

/** What a criterion is about, and whether that is known or it speaks of requests in general. */
export interface Subject {
  endpoints: Endpoint[];
  isGeneral: boolean;
}

/** The part of a criterion that says when it applies. */
export function triggerOf(text: string): string {
  return /^\W*(?:when|if|while|where|given)\b/i.test(text)
    ? (text.split(/\b(?:then|shall|must)\b/i)[0] ?? text)
    : text;
}

function isActionIn(api: Api, endpoint: Endpoint, text: string): boolean {
  if (endpoint === api.auth?.login)
    return VERBS.login.test(text.replace(/\b(?:signed|logged)[ -]in\b/gi, ''));
  if (isLogout(endpoint)) return VERBS.logout.test(text);
  const { method, path, summary } = endpoint;
  const last = segmentsOf(path).at(-1) ?? '';
  const isNamedAction = !isItemPath(path) && (collectionOf(api, endpoint) !== path || !last.endsWith('s'));
  if (
    isNamedAction &&
    method === 'POST' &&
    (mentions(text, last) || (/regist/.test(last) && /regist/i.test(text)))
  )
    return true;
  if (isNamedAction && !mentions(text, last) && !/^(?:me|self)$/.test(last)) return false;
  // The design's own verb, such as "borrows", says more than the method does.
  const [ownVerb = ''] = stemsOf(summary);
  const isStandard =
    Object.values(VERBS).some((verb) => verb.test(summary.split(' ')[0] ?? '')) || ownVerb === 'return';
  if (
    !isStandard &&
    ownVerb.length > 2 &&
    ownVerb !== 'the' &&
    stemsOf(text).includes(ownVerb) &&
    !mentions(nounOf(path), ownVerb)
  )
    return true;
  if (method === 'GET') {
    const isList = !isItemPath(path) && !isNamedAction;
    if (isList)
      return (
        VERBS.list.test(text) || (VERBS.read.test(text) && text.toLowerCase().includes(last.toLowerCase()))
      );
    return VERBS.read.test(text) && !VERBS.list.test(text);
  }
  if (method === 'DELETE') return VERBS.delete.test(text);
  return method === 'POST' ? isCreator(api, endpoint) && VERBS.create.test(text) : VERBS.update.test(text);
}

function isThingIn(api: Api, endpoint: Endpoint, text: string): boolean {
  if (endpoint === api.auth?.login || isLogout(endpoint)) return true;
  if (/\/(?:me|self)$/.test(endpoint.path)) return /\b(?:profile|current user|own account)\b/i.test(text);
  return (
    mentions(text, nounOf(collectionOf(api, endpoint))) ||
    (/regist/.test(endpoint.path) && /regist/i.test(text))
  );
}

/** Of several things that a text names, as in "adds a comment to a post", it acts on the first. */
function actedOn(api: Api, endpoints: Endpoint[], text: string): Endpoint[] {
  const stems = stemsOf(text.replace(/^\W*\w+ (?:an?|the) (?:[\w-]+ )?(?:user|member|customer)\b/i, ''));
  const placeOf = (endpoint: Endpoint): number => {
    const place = stems.indexOf(stemsOf(nounOf(collectionOf(api, endpoint)))[0] ?? '');
    return place < 0 ? Infinity : place;
  };
  const first = Math.min(...endpoints.map(placeOf));
  return endpoints.filter((endpoint) => placeOf(endpoint) === first);
}

function namedIn(api: Api, text: string): Endpoint[] {
  const written = [
    ...text.matchAll(/(?:\b(GET|POST|PUT|PATCH|DELETE)\b[^/]{0,24})?(?<![\w/])(\/[\w{}:/.?=-]*[\w}])/g),
  ];
  return api.endpoints.filter((endpoint) =>
    written.some(([, method, path = '']) => {
      const key = routeKey(path.replace(/:(\w+)/g, '{$1}'));
      const isPath =
        routeKey(endpoint.path).endsWith(key) && segmentsOf(endpoint.path).length === segmentsOf(key).length;
      return isPath && (method ?? endpoint.method) === endpoint.method;
    }),
  );
}

/** Goes by an endpoint that the text names, then by the design's citations, then by verb and noun. */
export function subjectOf(api: Api, item: RequirementItem): Subject {
  const citing = (id: string): Endpoint[] =>
    api.endpoints.filter(({ requirementIds }) => requirementIds.includes(id));
  const [named, cited, citedWhole] = [namedIn(api, item.text), citing(item.id), citing(item.parentId)];
  if (named.length === 0 && cited.length > 0 && item.id !== item.parentId)
    return { endpoints: cited, isGeneral: false };
  const known = [named, cited, citedWhole].find((endpoints) => endpoints.length > 0);
  const trigger = triggerOf(item.text);
  const within = (text: string): Endpoint[] =>
    (known ?? api.endpoints).filter((each) => isThingIn(api, each, text));
  const doing = (endpoints: Endpoint[], text: string): Endpoint[] =>
    endpoints.filter((each) => isActionIn(api, each, text));
  const direct = actedOn(api, doing(within(trigger), trigger), trigger);
  if (direct.length > 0) return { endpoints: direct, isGeneral: false };
  if (known) {
    const narrowed = doing(known, trigger);
    return { endpoints: narrowed.length > 0 ? narrowed : known, isGeneral: false };
  }
  if (/\b(?:any|every|all|protected) (?:\w+ )?(?:endpoint|request|route)/i.test(trigger))
    return { endpoints: api.endpoints, isGeneral: true };
  const things = (text: string): Endpoint[] =>
    within(text).filter((each) => each !== api.auth?.login && !isLogout(each));
  const guesses = [
    doing(things(item.title), trigger),
    doing(within(`${trigger} ${item.title}`), item.title),
    things(trigger),
  ];
  const endpoints = guesses.find((each) => each.length > 0);
  return { endpoints: endpoints ?? api.endpoints, isGeneral: endpoints === undefined };
}
