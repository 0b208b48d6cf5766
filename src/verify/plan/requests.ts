import type { Api, Endpoint } from '../design/api.ts';
import type { Value } from './plan.ts';

export type Body = Map<string, Value>;

/** What a request carries. Each part that is left out gets a valid value. */
export interface Request {
  ids?: Value[];
  query?: Body;
  body?: Body;
  headers?: Value;
}

export interface Sent {
  endpoint: Endpoint;
  reply: string;
  ids: Value[];
  body: Body;
}

/** What fixtures and logins need of the test that they are part of. */
export interface Requester {
  readonly api: Api;
  attempt<Result>(part: () => Result): Result | undefined;
  prepare(name: string, endpoint: Endpoint, request?: Request): Sent;
}
