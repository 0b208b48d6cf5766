import type { ApiResponse } from './api.ts';
import { type Line, titlesAround } from './lines.ts';
import { responsesOf } from './statuses.ts';

// What a design states once, for all of its endpoints. Each function takes the lines that belong to none.

const BASE_LABEL =
  'base (?:url|path)|api prefix|(?:paths|routes|endpoints) (?:are prefixed with|start with|are under)';
const PATH_OF_URL = /(?:https?:\/\/[^/\s]+)?(\/[\w./-]*\w)/.source;
const BASE_PATH = new RegExp(`\\b(?:${BASE_LABEL})(?: is)?[:| ]+${PATH_OF_URL}`, 'i');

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
