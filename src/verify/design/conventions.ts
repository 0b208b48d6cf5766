import { accessStated } from './access.ts';
import type { Access, ApiResponse, Endpoint } from './api.ts';
import { cellOf, type Line, titlesAround } from './lines.ts';
import { responsesOf } from './statuses.ts';

// What a design states once, for all of its endpoints. Each function takes the lines that belong to none.

const BASE_LABEL =
  'base (?:url|path)|api prefix|(?:paths|routes|endpoints) (?:are prefixed with|start with|are under)';
const PATH_OF_URL = /(?:https?:\/\/[^/\s]+)?(\/[\w./-]*\w)/.source;
const BASE_PATH = new RegExp(`\\b(?:${BASE_LABEL})(?: is)?[:| ]+${PATH_OF_URL}`, 'i');

const EVERY_ENDPOINT = /\b(?:all|every)(?: other| API| subsequent)? (?:endpoints?|routes?|requests?)\b/i;
const NEEDS_CREDENTIAL =
  /\b(?:require|need|must|include)\w* .{0,40}(?:auth|token|session|bearer|key|cookie)/i;
const CREDENTIAL_IS_NEEDED = /(?:token|cookie|key)\b.*\b(?:requires?|needs?) it\b/i;

export function readBasePath(lines: readonly Line[]): string {
  return lines.map((line) => BASE_PATH.exec(line.text)?.[1]).find(Boolean) ?? '';
}

export function readCommonResponses(lines: readonly Line[]): ApiResponse[] {
  const isAboutErrors = (line: Line): boolean =>
    !line.fence && titlesAround(line.section).some((title) => /error|status|convention|auth/i.test(title));
  return lines
    .filter(isAboutErrors)
    .flatMap(responsesOf)
    .filter((response) => response.status >= 400);
}

/** A row such as `/admin/* | Admin`, or `PUT /cards/* | Yes | No` under a column for each role. */
function accessRule(line: Line): { method?: string; pattern: string; access: Access } | undefined {
  const [first, ...others] = line.cells ?? [];
  const [, method, route] = /^(?:([A-Z]+) )?(\/\S*)$/.exec(first?.text ?? '') ?? [];
  if (route && others.length > 1 && others.every(({ text }) => /^(?:yes|no|own\b.*)$/i.test(text))) {
    const allowed = others.filter(({ text }) => !/^no$/i.test(text)).map(({ title }) => title);
    const isPublic = allowed.some((role) => /^(?:anonymous|guest|public)$/i.test(role));
    return {
      method,
      pattern: route,
      access: { isPublic, roles: isPublic || allowed.length === others.length ? [] : allowed },
    };
  }
  const pattern = line.cells?.find((cell) => /^\/\S*$/.test(cell.text))?.text;
  const roles = cellOf(line, /role|access|auth/);
  return pattern && roles ? { pattern, access: accessStated(roles.text) } : undefined;
}

/** From a table of path patterns and roles, or a sentence such as "All endpoints except … require a token". */
export function defaultAccess(
  lines: readonly Line[],
  basePath: string,
): (endpoint: Endpoint) => Access | undefined {
  const rules = lines.flatMap((line) => accessRule(line) ?? []);
  const blanket = lines.find(
    ({ text }) =>
      EVERY_ENDPOINT.test(text) && (NEEDS_CREDENTIAL.test(text) || CREDENTIAL_IS_NEEDED.test(text)),
  );
  const exceptions: string[] =
    /\b(?:except|other than|apart from|but)\b(.*)/i
      .exec(blanket?.text ?? '')?.[1]
      ?.toLowerCase()
      .match(/\w+/g) ?? [];
  return ({ method, path }) => {
    const matches = (pattern: string): boolean =>
      [path, path.slice(basePath.length)].some((each) =>
        pattern.endsWith('*') ? `${each}/`.startsWith(pattern.replace(/\*+$/, '')) : each === pattern,
      );
    const rule = rules.find((each) => (each.method ?? method) === method && matches(each.pattern));
    const name = path.toLowerCase().match(/\w+/g)?.at(-1) ?? '';
    if (!rule && exceptions.includes(name)) return { isPublic: true, roles: [] };
    const access = rule?.access ?? (blanket && { isPublic: false, roles: [] });
    // An endpoint that signs people in cannot need a credential, even if the rule lists no exception.
    const isEntrance =
      /^(?:log-?in|sign-?(?:in|up)|register|sessions?|tokens?)$/.test(name) && !access?.roles.length;
    return isEntrance && !access?.isPublic ? undefined : access;
  };
}
