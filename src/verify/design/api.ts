export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;
export type Method = (typeof METHODS)[number];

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
  /** Bounds that the value may not reach. */
  above?: number;
  below?: number;
  multipleOf?: number;
  enum?: Json[];
  format?: 'email' | 'uuid' | 'date' | 'date-time' | 'uri';
  pattern?: string;
  example?: Json;
  default?: Json;
  /** The fields of an object, or of each item of an array. */
  fields?: Field[];
}

/** Stands for the status of a success whose body is known and whose status is not. */
export const ANY_SUCCESS = 299;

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
  /** The type that is named as its reply, and that of its resource. Absent where an envelope may wrap them. */
  replyType?: Field[];
  entity?: Field[];
  /** The requirement ids that the design cites for it, as written: `1.2`, `REQ-F-001`. */
  requirementIds: string[];
}

export interface Auth {
  scheme: 'bearer' | 'cookie' | 'api-key' | 'basic';
  /** The header of an API key, or the name of the session cookie. */
  name?: string;
  /** One of the design's endpoints. */
  login?: Endpoint;
  /** The keys that lead to the token in the login's response. */
  tokenPath?: string[];
  /** The header that a write must carry beside a session cookie, and the cookie that holds its value, if one does. */
  csrf?: { header: string; cookie?: string };
}

/** Rows that exist before any test runs, such as logins. Keys are the column names, in camelCase. */
export interface SeedTable {
  name: string;
  rows: Record<string, string>[];
}

/** Something that could not be extracted, and what to add to the design. */
export interface Gap {
  line: number;
  message: string;
  fix: string;
}

export interface Api {
  /** The design's path. */
  file: string;
  endpoints: Endpoint[];
  auth?: Auth;
  seeds: SeedTable[];
  /** Error responses that the design states once for all endpoints. */
  commonResponses: ApiResponse[];
  /** The keys that lead to the message in an error's body. */
  errorMessagePath?: string[];
  gaps: Gap[];
}

export function endpointName({ method, path }: Pick<Endpoint, 'method' | 'path'>): string {
  return `${method} ${path}`;
}

/** How to write down credentials in this design's notation, and under its scheme. */
export function seedAdvice({ file, auth }: Pick<Api, 'file' | 'auth'>): string {
  const isKey = auth?.scheme === 'api-key' || (auth?.scheme === 'bearer' && !auth.login);
  const columns = isKey ? ['key'] : (auth?.login?.body?.map(({ name }) => name) ?? ['username', 'password']);
  return isOpenApi(file)
    ? `x-seeds: { accounts: [{ ${columns.map((column) => `${column}: …`).join(', ')} }] }`
    : `a table of ${columns.join(', ')} and role under a "Seed data" heading`;
}

export function isOpenApi(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}
