import { singular, wordsOf } from '../../english/word-forms.ts';
import { LOGIN_PATH, ROLE_COLUMN } from '../callers/seeded.ts';
import type { Access, Endpoint, SeedTable } from './api.ts';
import type { Line } from './lines.ts';

const PUBLIC =
  /^(?:no|none|not required|public|anyone|anonymous|unauthenticated|open|optional|[✗❌])(?![a-z])/i;
const FILLER =
  /^(?:only|or|and|role|yes|requires?d?|bearer|jwt|token|session|auth\w*|write|operations|all|endpoints)$/i;
const EVERY_ENDPOINT = /\b(?:all|every)(?: other| API| subsequent)? (?:endpoints?|routes?|requests?)\b/i;
const NEEDS_CREDENTIAL =
  /\b(?:require|need|must|include)\w* .{0,40}(?:auth|token|session|bearer|key|cookie)/i;
const CREDENTIAL_IS_NEEDED = /(?:token|cookie|key)\b.*\b(?:requires?|needs?) it\b/i;

/** The value of an "Access" label or an "Auth" column. Any of its words may be a role, until `withKnownRoles` decides. */
export function accessStated(value: string): Access {
  const isPublic = PUBLIC.test(value);
  const isForAll = isPublic || /\b(?:any|all|every|owner)\b(?! endpoints)/i.test(value);
  return {
    isPublic,
    roles: isForAll
      ? []
      : (value.match(/[A-Za-z]\w*/g) ?? []).filter((word) => !FILLER.test(word)).map(singular),
  };
}

/** What a heading or a note says in passing, as in "(Protected)" or "(admin only)". */
export function accessInBrackets(text: string): Access | undefined {
  const remark = /\((public|no auth[^()]*|protected|(?:requires )?auth[^()]*|admins?[ -]only)\)/i.exec(
    text,
  )?.[1];
  return remark === undefined ? undefined : accessStated(remark);
}

/** From a sentence such as "All endpoints except login require a token". */
export function defaultAccess(lines: readonly Line[]): (endpoint: Endpoint) => Access | undefined {
  const blanket = lines.find(
    ({ text }) =>
      EVERY_ENDPOINT.test(text) && (NEEDS_CREDENTIAL.test(text) || CREDENTIAL_IS_NEEDED.test(text)),
  );
  const exceptions = wordsOf(
    /\b(?:except|other than|apart from|but)\b(.*)/i.exec(blanket?.text ?? '')?.[1] ?? '',
  );
  return ({ path }) => {
    if (exceptions.includes(wordsOf(path).at(-1) ?? '')) return { isPublic: true, roles: [] };
    // An endpoint that signs people in cannot need a credential, even if the rule lists no exception.
    return blanket && !LOGIN_PATH.test(path) ? { isPublic: false, roles: [] } : undefined;
  };
}

/** A word is a role if it is "admin" or a seeded account has it. In a list with such a word, so are the others. */
export function withKnownRoles({ isPublic, roles }: Access, seeds: readonly SeedTable[]): Access {
  const seeded = seeds.flatMap(({ rows }) => rows.map((row) => roleCell(row)?.[1].toLowerCase()));
  const known = roles.filter((role) => /admin/i.test(role) || seeded.includes(role.toLowerCase()));
  return { isPublic, roles: known.length > 0 && roles.length <= 3 ? roles : known };
}

function roleCell(row: Record<string, string>): [string, string] | undefined {
  return Object.entries(row).find(([name]) => ROLE_COLUMN.test(name));
}

/** Takes the role code A for an administrator's, if the account's other cells say so too. */
export function withAdminsNamed(table: SeedTable): SeedTable {
  const rows = table.rows.map((row) => {
    const [column, code] = roleCell(row) ?? [];
    return column && code === 'A' && /admin/i.test(Object.values(row).join())
      ? { ...row, [column]: 'Admin' }
      : row;
  });
  const isGuessed = rows.some((row, at) => row !== table.rows[at]);
  return { ...table, rows, guess: isGuessed ? 'The role code A is taken for Admin.' : undefined };
}
