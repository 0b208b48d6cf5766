import { singular } from '../../english/word-forms.ts';
import { hasWord, isWord } from '../../english/word-list.ts';
import type { Access } from './api.ts';

const PUBLIC =
  /\bpublic\b(?! \w)|\bno auth\w*|\bunauthenticated\b(?! \w)|\bwithout auth\w*|\banonymous\b(?! \w)/i;
const PROTECTED =
  hasWord(`protected, authenticated, (?:requires?|needs?) (?:an? )?(?:auth*|login*|session*|token*),
  auth* required*, ^Authorization(?=:)`);
const ROLE = /\b([\w-]+)[ -]only\b|\b(?:requires?|needs?) (?:the )?([\w-]+) role|\broles?:? ([A-Z_]{3,})\b/;
const NOT_A_ROLE =
  isWord(`read, owner, author, creator, self, http, https, internal, json, dev, development, users?,
  authenticated, side, the, and, or, role, roles, only, any, with, required`);
/** Says that credentials are needed, or of which kind, and not whose. */
const ABOUT_CREDENTIALS =
  isWord(String.raw`yes, true, a, an, in, of, is, requires?, auth*, protected, private,
  signed(?:-in)?, logged(?:-in)?, valid, bearer, jwt, token, session, cookie, basic, api, key, header, x-[\w-]+,
  csrf, via, members?`);

/** What a heading or a note says in passing, as in "(Protected)" or "(admin only)". */
export function accessInPassing(text: string): Access | undefined {
  const remarks = [...text.matchAll(/\(([^()]*)\)/g)].map((match) => match[1] ?? '');
  const sentences = text
    .split(/[.;] ?/)
    .filter((each) =>
      /^(?:[\w-]+[ -]only|public|no auth.*|(?:requires|needs) .*|auth\w* required)$/i.test(each.trim()),
    );
  for (const remark of [...remarks, ...sentences]) {
    const role = ROLE.exec(remark)?.slice(1).find(Boolean);
    if (role && !NOT_A_ROLE.test(role)) return { isPublic: false, roles: [singular(role)] };
    if (PUBLIC.test(remark)) return { isPublic: true, roles: [] };
    if (PROTECTED.test(remark)) return { isPublic: false, roles: [] };
  }
  return undefined;
}

/** The value of an "Access" label or an "Auth" column. */
export function accessStated(value: string): Access {
  if (/^(?:no|none|not required|public|anyone|anonymous|open|false|optional|[✗❌])(?![a-z])/i.test(value)) {
    return { isPublic: true, roles: [] };
  }
  if (/\b(?:any|all|every|owner)\b/i.test(value)) return { isPublic: false, roles: [] };
  const inBrackets = /\(([^()]*)\)/.exec(value)?.[1];
  const words = `${value.replace(/\(.*/, '')} ${inBrackets ?? ''}`.match(/[A-Za-z][\w-]*/g) ?? [];
  const isListOfRoles = words.length <= 4 && /,| or /.test(value);
  const roles = words
    .map((word) => word.replace(/-only$/i, ''))
    .filter(
      (word) =>
        (isListOfRoles && /^(?:user|member)s?$/i.test(word)) ||
        (!ABOUT_CREDENTIALS.test(word) && !NOT_A_ROLE.test(word)),
    );
  return { isPublic: false, roles: roles.length <= 3 ? roles.map(singular) : [] };
}
