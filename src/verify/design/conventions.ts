import { accessStated } from './access.ts';
import type { Access, ApiResponse, Endpoint } from './api.ts';
import { findMessage } from './details.ts';
import { readJsonSample } from './json-sample.ts';
import { cellOf, type Line, titlesAround } from './lines.ts';
import { responsesOf } from './statuses.ts';

// What a design states once, for all of its endpoints. Each function takes the lines that belong to none.

const BASE_LABEL =
  'base (?:url|path)|api prefix|(?:paths|routes|endpoints) (?:are prefixed with|start with|are under)';
const PATH_OF_URL = /(?:https?:\/\/[^/\s]+)?(\/[\w./-]*\w)/.source;
const BASE_PATH = new RegExp(`\\b(?:${BASE_LABEL})(?: is)?[:| ]+${PATH_OF_URL}`, 'i');

const EVERY_ENDPOINT = /\b(?:all|every)(?: other| API)? (?:endpoints?|routes?|requests?)\b/i;
const NEEDS_CREDENTIAL = /\b(?:require|need|must)\w* .{0,40}(?:auth|token|session|bearer|key)/i;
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

export function readErrorMessagePath(
  lines: readonly Line[],
  endpoints: readonly Endpoint[],
): string[] | undefined {
  const samples = lines.flatMap((line, index) => {
    const previous = lines[index - 1];
    if (line.fence && line.fence === previous?.fence) return [];
    const sample = line.fence?.code ?? line.text;
    const isAboutErrors = /error|failure/i.test(
      `${line.section.title} ${previous?.text} ${sample.slice(0, 2000)}`,
    );
    const json =
      isAboutErrors && (line.fence ? /^\s*\{/.test(sample) : sample.includes('{'))
        ? sample.slice(sample.indexOf('{'))
        : undefined;
    const isSuccess = /^success/i.test(previous?.text ?? '');
    return json && !isSuccess ? [readJsonSample(json)?.fields ?? []] : [];
  });
  const bodies = endpoints.flatMap(({ responses }) =>
    responses.flatMap(({ status, fields }) => (status >= 400 && fields ? [fields] : [])),
  );
  return [...bodies, ...samples].map((fields) => findMessage(fields)?.path).find(Boolean);
}

/** From a table of path patterns and roles, or a sentence such as "All endpoints except … require a token". */
export function defaultAccess(
  lines: readonly Line[],
  basePath: string,
): (endpoint: Endpoint) => Access | undefined {
  const rules = lines.flatMap((line) => {
    const pattern = line.cells?.find((cell) => /^\/\S*$/.test(cell.text))?.text;
    const roles = cellOf(line, /role|access|auth/);
    return pattern && roles ? [{ pattern, access: accessStated(roles.text) }] : [];
  });
  const blanket = lines.find(
    ({ text }) =>
      EVERY_ENDPOINT.test(text) && (NEEDS_CREDENTIAL.test(text) || CREDENTIAL_IS_NEEDED.test(text)),
  );
  return ({ path }) => {
    const matches = (pattern: string): boolean =>
      [path, path.slice(basePath.length)].some((each) =>
        pattern.endsWith('*') ? `${each}/`.startsWith(pattern.replace(/\*+$/, '')) : each === pattern,
      );
    const rule = rules.find(({ pattern }) => matches(pattern));
    if (rule || !blanket) return rule?.access;
    const exceptions: string[] =
      /\b(?:except|other than|apart from|but)\b(.*)/i.exec(blanket.text)?.[1]?.toLowerCase().match(/\w+/g) ??
      [];
    const name = path.toLowerCase().match(/\w+/g)?.at(-1) ?? '';
    if (exceptions.includes(name)) return { isPublic: true, roles: [] };
    // An endpoint that signs people in cannot need a credential, even if the sentence lists no exception.
    return /^(?:log-?in|sign-?(?:in|up)|register|sessions?|tokens?)$/.test(name)
      ? undefined
      : { isPublic: false, roles: [] };
  };
}
