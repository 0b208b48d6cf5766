import type { ApiResponse, Endpoint } from './api.ts';
import { typeKey } from './named-types.ts';
import { collectionOf, nounOf } from './typed-bodies.ts';

const SAME = /\b(?:same|identical|as (?:for|in|returned by|above))\b/i;
const LIST = /\b(?:array|list) of\b/i;

function successOf({ responses }: Endpoint): ApiResponse | undefined {
  return responses.find(({ status }) => status < 300 && status !== 204);
}

/** The endpoints that words such as "same as POST /notes" or "the updated note" point to, the likeliest first. */
function meantBy(words: string, borrower: Endpoint, endpoints: readonly Endpoint[]): Endpoint[] {
  const keys = words.split(/[^\w-]+/).map(typeKey);
  const kin = endpoints.filter((each) => collectionOf(each.path) === collectionOf(borrower.path));
  if (!SAME.test(words)) return keys.includes(nounOf(borrower.path)) ? kin : [];
  // "registration" names /register.
  const named = endpoints.filter(
    ({ path }) => nounOf(path) && keys.some((key) => key.slice(0, 6) === nounOf(path).slice(0, 6)),
  );
  const method = /\b(?:GET|POST|PUT|PATCH)\b/.exec(words)?.[0];
  return (named.length > 0 ? named : kin).filter((each) => (method ?? each.method) === each.method);
}

/** Fills in each body that the design gives only by pointing at another. `bodyNotes` holds what it says of requests. */
export function borrowBodies(endpoints: readonly Endpoint[], bodyNotes: ReadonlyMap<Endpoint, string>): void {
  for (const endpoint of endpoints) {
    const note = bodyNotes.get(endpoint) ?? '';
    if (!endpoint.body && SAME.test(note) && !/\b(?:except|without|but|plus)\b/i.test(note)) {
      const isPartial = endpoint.method === 'PATCH' || /optional/i.test(note);
      const fields = meantBy(note, endpoint, endpoints).find(({ body }) => body)?.body;
      endpoint.body = isPartial ? fields?.map((field) => ({ ...field, required: false })) : fields;
    }
    const response = successOf(endpoint);
    if (!response || response.fields || endpoint.method === 'DELETE') continue;
    const words = response.condition ?? (/^returns\b/i.test(endpoint.summary) ? endpoint.summary : '');
    const isList = endpoint.method === 'GET' && !endpoint.path.endsWith('}') && !SAME.test(words);
    if (isList && !LIST.test(words)) continue;
    if (
      !isList &&
      !SAME.test(words) &&
      !/\b(?:the|an?|one|created|updated|new) (?:\w+ )?\w+(?: object)?(?:[.,]|$)/i.test(words)
    )
      continue;
    const fields = meantBy(words, endpoint, endpoints)
      .filter((each) => each.method !== 'DELETE' && (each.method !== 'GET' || each.path.endsWith('}')))
      .map((each) => successOf(each)?.fields)
      .find(Boolean);
    // An envelope around one item does not show how a list would be wrapped.
    if (fields && (!isList || fields.some(({ name }) => /id$/i.test(name))))
      Object.assign(response, { fields }, isList && { isList });
  }
}
