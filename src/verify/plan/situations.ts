import { hasWord } from '../../english/word-list.ts';
import type { Claim, Situation } from './plan.ts';
import { mentions } from './words.ts';

export const OWNERSHIP = hasWord(
  `own, owner*, owns, author, creator, belongs?, another \\w+, other users?'?s?, someone else, not your*`,
);
export const DUPLICATE = hasWord(`duplicate*, (?<!not )exists, taken, in use, unique,
  already(?! (?:been )?(?:archiv|clos|complet|cancel|finish|end|start|full|ship|paid|lock|delet))`);

const WORDS: Partial<Record<Situation, RegExp>> = {
  default: hasWord('default*, without, omit*'),
  filter: hasWord('filter*, only'),
  'page-size': hasWord('pages?, pagina*'),
  missing: hasWord('missing, without, empty, blank, absent, required, omit*'),
  invalid: hasWord('invalid, not (?:a )?valid, malformed, format, not one of'),
  'past-limit': hasWord(
    'longer, shorter, too, exceed*, range, between, (?:more|less|fewer) than, at (?:least|most)',
  ),
  duplicate: DUPLICATE,
  'not-found': hasWord('not found, no \\w+ has, no such, unknown, not exist, non-?existent'),
  anonymous: hasWord('missing, without, no (?:valid )?(?:token|session|key|credentials), unauthenticated'),
  'bad-token': hasWord(
    'invalid (?:\\w+ )?(?:token|session|key), (?:token|session|key) is (?:missing or )?invalid, no valid',
  ),
  'no-csrf': hasWord('[cx]srf'),
  'bad-login': hasWord(
    '(?:wrong|incorrect|invalid|bad) (?:\\w+ or )?(?:password|credentials), are (?:incorrect|invalid)',
  ),
  'wrong-role': hasWord('roles?, non-\\w+, only'),
  'not-owner': OWNERSHIP,
};

/** Whether a condition, in a criterion or beside an error message, is the one that the test brings about. */
export function describes(text: string, { situation, field, limit }: Claim): boolean {
  const numbers = (text.replace(/\b[2-5]\d\d\b(?! char)/g, '').match(/\d+/g) ?? []).map(Number);
  const hasOtherLimit = limit !== undefined && numbers.length > 0 && !new RegExp(`\\b${limit}\\b`).test(text);
  return (
    Boolean(WORDS[situation]?.test(text)) && (field === undefined || mentions(text, field)) && !hasOtherLimit
  );
}
