import { groupBy } from '../../core/collections.ts';
import { camelCase, wordsOf } from '../../english/word-forms.ts';
import { hasWord } from '../../english/word-list.ts';
import type { Auth, SeedTable } from './api.ts';
import { type Line, titlesAround } from './lines.ts';

const SEED_TITLE = hasWord(`seed(?:ed|s)?, fixtures?,
  (?:test|initial|sample|demo|default) (?:data|users|accounts|logins)`);

/** The scheme that the design names most often. */
export function readAuthScheme(lines: readonly Line[]): Auth | undefined {
  const text = lines.map((line) => line.text).join('\n');
  const keyHeader = /\b(?:X-[\w-]{0,30}(?:Key|Token)|Api-Key)\b/gi;
  const keyNames = (text.match(keyHeader) ?? []).filter((name) => !/[cx]srf|idempotency/i.test(name));
  const cookieName =
    /Set-Cookie: ?([\w.-]+)=/i.exec(text)?.[1] ??
    lines
      .map((line) => /`([\w.-]+)` (?:session )?cookie|cookie (?:named |called )?`([\w.-]+)`/i.exec(line.raw))
      .find(Boolean)
      ?.slice(1)
      .find(Boolean);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const candidates: [number, Auth][] = [
    [count(/\bbearer\b|\bJWT\b.{0,40}\bAuthorization header/gi), { scheme: 'bearer' }],
    [
      count(/\bsession cookie|\bSet-Cookie\b|\bcookie session|\bHttpOnly\b/gi) + Number(!!cookieName),
      { scheme: 'cookie', name: cookieName, csrfHeader: /\bX-[CX]SRF[\w-]*/i.exec(text)?.[0] },
    ],
    [keyNames.length, { scheme: 'api-key', name: keyNames[0] }],
    [
      count(/\b(?:uses?|needs?|requires?|via) (?:HTTP )?basic auth|Authorization: Basic/gi),
      { scheme: 'basic' },
    ],
  ];
  return candidates.filter(([mentions]) => mentions > 0).sort(([left], [right]) => right - left)[0]?.[1];
}

export function readSeeds(lines: readonly Line[]): SeedTable[] {
  const rows = lines.filter(
    (line) =>
      line.cells &&
      (line.cells.some(({ column }) => /^password\b/.test(column)) ||
        titlesAround(line.section).some((title) => SEED_TITLE.test(title))),
  );
  const tables = groupBy(rows, (row) => `${row.section.start} ${row.cells?.map((cell) => cell.column)}`);
  return [...tables.values()].map((table) => ({
    name: table[0]?.section.title.replace(/^[\d. ]+/, '') ?? '',
    rows: table.map(({ cells = [] }) =>
      Object.fromEntries(
        cells.map((cell) => [camelCase(cell.title.replace(/\(.*/, ''), wordsOf), cell.text]),
      ),
    ),
  }));
}
