import type { Json, Method } from '../contract/contract.ts';

// What the Markdown reader finds. draft.ts turns it into OpenAPI.

/** Everything here was stated by the design. What it does not state is absent, never guessed. */
export interface Field {
  name: string;
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  required?: boolean;
  unique?: boolean;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  enum?: Json[];
  format?: 'email' | 'uuid' | 'date' | 'date-time' | 'uri';
  pattern?: string;
  example?: Json;
  default?: Json;
  /** The fields of an object, or of each item of an array. */
  fields?: Field[];
}

export interface ApiResponse {
  status: number;
  /** When it is given, in the design's words: "title is missing". */
  condition?: string;
  /** The exact error message. */
  message?: string;
  /** The fields of the body or, with `isList`, of each of its items. */
  fields?: Field[];
  isList?: boolean;
}

export interface Access {
  isPublic: boolean;
  /** Empty when any signed-in caller will do. */
  roles: string[];
}

export interface Endpoint {
  method: Method;
  /** From the server's root, with parameters as `{name}`. It keeps a query that selects the endpoint. */
  path: string;
  summary: string;
  line: number;
  access?: Access;
  pathParameters: Field[];
  query: Field[];
  body?: Field[];
  responses: ApiResponse[];
  /** Its body is a form or an upload, whose fields are not read. */
  isUpload?: boolean;
  /** The requirement ids that the design cites for it, as written: `1.2`, `REQ-F-001`. */
  requirementIds: string[];
}

export interface Auth {
  scheme: 'bearer' | 'cookie' | 'api-key' | 'basic';
  /** The header of an API key, or the name of the session cookie. */
  name?: string;
  /** The header that a write must carry beside a session cookie. */
  csrfHeader?: string;
}

/** Rows that exist before any test runs, such as logins. Keys are the column names, in camelCase. */
export interface SeedTable {
  name: string;
  rows: Record<string, string>[];
  /** What was assumed in reading it. */
  guess?: string;
}

export interface Api {
  basePath: string;
  endpoints: Endpoint[];
  auth?: Auth;
  seeds: SeedTable[];
  /** Error responses that the design states once for all endpoints. */
  commonResponses: ApiResponse[];
  /** Routes such as `GET /admin/*`, which stand for endpoints that are not named. */
  families: string[];
}
