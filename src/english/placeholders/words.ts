import { singular } from '../word-forms.ts';
import { anyOf, hasWord, isWord, opensWith, wordSet } from '../word-list.ts';

/** Nouns that name what belongs in a gap, as in `[role]` or `[Organization name]`. */
const SLOT_NOUNS = wordSet(`achievement action actor address alternative amount answer applicant approach
  assumption audience author behavior behaviour benefit branch candidate capability category city client company
  component condition consequence constraint contact content context count country criteria criterion customer
  date deadline decision department dependency description detail diagram drawback driver duration duty email
  employer entity event evidence example explanation feature field functionality goal impact industry info
  information input item justification language limit link list location manager message metric month name need
  note number objective option organisation organization outcome output overview owner period persona phone
  position precondition priority problem product project purpose qualification question range rationale reason
  recipient requirement response responsibility result reviewer role salary scenario scope sender signature
  skill solution stakeholder state statement status step strategy subject summary system target task team
  technology text threshold time timeframe title topic trigger type url user value version volume website year`);

export const HTML_TAGS = wordSet('address details input link option output summary text time title');

/** What editors and quoters put in brackets. */
export const EDITORIAL =
  opensWith(`sic, see, cf, source, ref, via, emphasis, citation, image, figure, fig, table,
  default, deprecated, redacted, object Object, skip, ci, optional$`);

const DECIDED = anyOf('decided, determined, defined');
const UNFINISHED = `to[ -]be[ -]${anyOf(`filled(?:[ -](?:in|out))?, ${DECIDED}, confirmed, completed, added,
  written, provided, specified, announced, documented, populated, agreed, discussed, updated, assigned, advised,
  estimated, scheduled, finali[sz]ed, drafted, detailed, described, supplied, inserted, named`)}`;

/** Marks a requirement as still open, wherever it stands. */
export const UNDECIDED = hasWord(`tb[cd], to be ${DECIDED}, needs clarification`);

/** A far cheaper test than `findPlaceholders`, for text in which only the commonest leftovers are sought. */
export const COMMON_LEFTOVER = /[<[{]|TODO|TB[DC]|FIXME|lorem/i;

/** `<name>` in code. Straight after a word it would be a type argument. */
export const SLOT_IN_CODE = /(?<![\w>\]:])<[A-Za-z][\w ,/-]{0,80}[\w.]>/;

/** How a date's pattern opens: `YYYY-MM-DD`. */
export const DATE_MASK = anyOf('y{4}[-/.]mm, dd[-/.]mm, mm[-/.](?:dd|yy)');

const MARKER_OPENING = anyOf(String.raw`tb[acd], to-?do, fixme, x{3,}, \?{2,}, _{3,}, placeholder,
  needs clarification, ${UNFINISHED}, your, fill, insert, ${DATE_MASK}`);

/** Brackets that hold one of these are a placeholder wherever they stand: `[TBD]`, `[your name]`. */
export const MARKER = new RegExp(`^${MARKER_OPENING}\\b|\\b(?:here|placeholder)[.!]?$|^[?_]{2,}$`, 'i');

const PROMPT_OPENING = anyOf(String.raw`add, choose, define, describe, detail, document, enter, explain, give,
  identify, include, list, mention, name, outline, paste, pick, provide, put, replace, specify, state,
  summari[sz]e, type, write, attach, copy, delete, remove, keep, sketch, tell, draw, note, record, indicate,
  capture, link to, optional:, if (?:applicable|any)[,], brief, short, specific, one[- ](?:line|sentence|paragraph),
  \d(?:[-–]\d)? (?:sentences?|paragraphs?|bullets?), e\.g\.,?, for example,?, this section, where, when, what,
  why, how, who, which`);

/** The opening of an instruction or question to the writer. */
export const PROMPT = new RegExp(`^(?:(?:please|briefly) )?${PROMPT_OPENING}[,:]? \\S`, 'i');

// No \p{L} here: with the `i` flag it takes milliseconds to compile, and a phrase may well touch Japanese text.
const LETTER = 'a-z\\u00c0-\\u024f';
const WORD = `[${LETTER}'’/-]{1,30}`;
const ORDER = anyOf(`add, insert, enter, write, type, describe, put, paste, fill in, list, explain, provide,
  summari[sz]e, state, link, include`);
const ENDS = '(?= {0,9}(?:[.)!|…]|$))';

/** Placeholders that need no brackets. `judgePhrase` has a test for each kind. */
const PHRASES = {
  anywhere: 'tbd|t\\.b\\.d|lorem ipsum|(?:change|replace|fill)_me(?:_in)?|xx+(?=%)|[$€£]xx+|20xx',
  clause: `${UNFINISHED}|(?:details|more|content) to (?:come|follow)`,
  note: 'todo|fixme',
  order:
    'fill (?:this|me) (?:in|out)|fill in later|replace (?:me|this (?:text|paragraph))|here to enter (?:text|a date)',
  blank: '_{4,}',
  value:
    'not yet (?:filled(?: in)?|written|defined|decided|determined)|tb[ac]|tk|wip|work in progress|under construction|' +
    'placeholder(?: text)?|coming soon|to (?:do|come|follow)|fill in|changeme|x{3,}(?:-x+)*|x\\.y\\.z|\\?{2,}|\\.{3}|…|' +
    'yyyy[-/.]mm[-/.]dd|(?:dd[-/.]mm|mm[-/.]dd)[-/.]y{2,4}',
};
const ORDER_IN_PARENTHESES = '\\((?:insert|enter|fill in|your) [^()\\n]{1,60}\\)';

/** Quick to compile and to run. Text that it does not match holds no stock phrase. */
export const HINT_OF_PHRASE = new RegExp(
  `(?<![a-z])(?:${Object.values(PHRASES).join('|')}|here)(?![a-z])|${ORDER_IN_PARENTHESES}`,
  'i',
);

export const STOCK_PHRASE = new RegExp(
  `(?<![${LETTER}\\d/.@#$_-])(?:` +
    [
      `(?<anywhere>${PHRASES.anywhere})`,
      `(?<clause>${PHRASES.clause})`,
      `(?<note>${PHRASES.note})`,
      `(?<order>${ORDER} (?:${WORD} ){0,6}?here${ENDS}|(?:click (?:or tap )?)?(?:${PHRASES.order}))`,
      `(?<blank>${PHRASES.blank})`,
      `your (?:${WORD} ){1,3}here|(?:${WORD} ){1,4}(?:goes|go) here|${ORDER_IN_PARENTHESES}|${PHRASES.value}`,
    ].join('|') +
    `)(?![${LETTER}\\d/_-]|\\.[${LETTER}])`,
  'gim',
);

/** What a bracket may say about its neighbour or its whole field: `[Acquired]`, `[beta]`, `[ERROR]`. */
export const REMARK =
  isWord(String.raw`\w+(?:ed|ing), none, n/a, done, open, draft, new, old, beta, alpha, remote,
  hybrid, private, public, internal, external, confidential, unknown, active, inactive, high, medium, low,
  critical, yes, no, true, false, null, empty, ok, pass, fail, error, warn, info, debug, wip`);

const BEFORE_NOUN =
  anyOf(`an?, the, our, your, my, their, of, in, on, at, to, by, for, from, with, within, after,
  before, until, than, is, are, be, dear, hi, hello, because, uses?, using`);

/** After one of these a sentence needs a noun, so a bracket there is a gap and not a remark. */
export const AWAITS_NOUN = new RegExp(`\\b${BEFORE_NOUN},? $`, 'i');

/** The gaps of a criterion and of a user story, which templates mark with brackets of any kind. */
export const OPENS_GAP =
  /(?:\b(?:WHEN|WHILE|WHERE|IF|THEN?|SHALL(?: NOT)?|MUST)|\b[Aa]s an?|\bI want(?: to)?|\bso that) +$/;

/** Weaker evidence than `namesSlot`: a word that ends as roles and abstractions do, such as `[approver]`. */
export const SOUNDS_LIKE_SLOT = /^\p{L}{4,}(?:name|titel|[ts]ion|ment|ity|[ae]nce|ee|[^lt]er|[ts]or)s?$/u;

/** Whether the words are a short noun phrase about a gap: `Job Title`, `name of the team`, `Option 1`. */
export function namesSlot(words: string): boolean {
  const [phrase = ''] = words
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .split(/,? (?:of|for|to|from|in|with|that|if|about|on|as|or|and|e\.g\.|-|–)[ ,]| ?\(|[:,]/);
  const parts = phrase.replace(/[ _-](?:#?\d+|[a-z])$/, '').split(/[\s_/-]+/);
  return parts.length <= 5 && SLOT_NOUNS.has(singular(parts.at(-1) ?? ''));
}
