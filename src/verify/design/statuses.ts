import { STATUS_CODES } from 'node:http';
import type { ApiResponse } from './api.ts';
import { bare, cellOf, type Line } from './lines.ts';

const OPENING_STATUS = /^(?:HTTP(?:\/[\d.]+)? |Status(?: code)?:? )?([1-5]\d\d)\b(.*)$/i;
const STATUS_WORD = /\b(?:returns?|responds? with|answers?(?: with)?|gives?|status(?: code)?|HTTP)/.source;
const NO_UNIT = '(?! ?(?:char|ms|items|rows|results|records))';
/** A bare number is too often a length or a count, so it needs a word that makes it a status. */
const STATUS_IN_PROSE = new RegExp(
  String.raw`(?:${STATUS_WORD}|→|->|=>):? (?:an? )?(?:HTTP )?([2-5]\d\d)\b${NO_UNIT}`,
  'gi',
);

export function isStatus(code: number): boolean {
  return code in STATUS_CODES;
}

/** The statuses in a cell or label such as "400, 401, 503". */
export function statusesIn(text: string): number[] {
  return (text.match(/(?<![\w.])[1-5]\d\d(?!\w|\.\d)/g) ?? []).map(Number).filter(isStatus);
}

/** The responses that a table row, a list item or a sentence states. */
export function responsesOf(line: Line): ApiResponse[] {
  if (line.kind === 'row') return responsesOfRow(line);
  const opening = OPENING_STATUS.exec(line.text);
  const status = Number(opening?.[1]);
  if (opening && isStatus(status)) {
    const rest = (opening[2] ?? '').trim();
    const reason = STATUS_CODES[status] ?? '';
    const hasReason = rest.toLowerCase().startsWith(reason.toLowerCase());
    if (hasReason || /^(?:$|[-–—:(→"{[]|if |when |with )/.test(rest)) {
      return [describe(status, hasReason ? rest.slice(reason.length) : rest)];
    }
  }
  return line.text.split(/(?<=[.;]) (?=[A-Z])|; /).flatMap((sentence) => {
    const statuses = [...sentence.matchAll(STATUS_IN_PROSE)]
      .map((match) => Number(match[1]))
      .filter(isStatus);
    return statuses.map((each) => (statuses.length === 1 ? describe(each, sentence) : { status: each }));
  });
}

function responsesOfRow(line: Line): ApiResponse[] {
  const statusCell = line.cells?.find(
    (cell) => /status|code|http/.test(cell.column) && statusesIn(cell.text).length > 0,
  );
  if (!statusCell) return [];
  const others = { ...line, cells: line.cells?.filter((cell) => cell !== statusCell) };
  const condition = cellOf(
    others,
    /condition|when|case|cause|scenario|situation|reason|desc|meaning|^error(?: type)?$/,
  )?.text;
  const stated = cellOf(others, /message/);
  const body = stated ?? cellOf(others, /body|response/);
  // Under a "Message" column, words without quotes are the message too.
  const message =
    body && (messageIn(body.text) ?? (stated && !/^[{(]/.test(stated.text) ? bare(stated.raw) : undefined));
  return statusesIn(statusCell.text).map((status) => ({
    status,
    ...(condition && { condition }),
    ...(message && { message }),
  }));
}

function describe(status: number, text: string): ApiResponse {
  const condition = text.replace(/^[\s\-–—:→(]+|[\s\-–—:→(),.>]+$/g, '');
  return { status, ...(condition && { condition }) };
}

function messageIn(text: string): string | undefined {
  const quoted =
    text.includes('{"') || text.includes('{ "')
      ? (/"(?:message|detail)": ?"((?:[^"\\]|\\.)*)"/.exec(text) ??
        /"error": ?"((?:[^"\\]|\\.)*)"/.exec(text))
      : (/^"(.*)"$/.exec(text) ?? /"((?:[^"\\]|\\.)*)"[.)]?$/.exec(text.trim()));
  return /" or "/.test(text) ? undefined : quoted?.[1]?.replace(/\\(["\\])/g, '$1');
}
