const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** Nouns that name what belongs in a gap, as in `[role]` or `[Organization name]`. */
const SLOT_NOUNS = wordSet(
  'action actor address alternative amount answer approach assumption audience author behavior behaviour benefit ' +
    'branch capability category city client company component condition consequence constraint contact content ' +
    'context count country criteria criterion customer date deadline decision department dependency description ' +
    'detail drawback driver duration email employer entity event example explanation feature field functionality goal ' +
    'impact industry info information input item justification language limit link list location manager message ' +
    'metric name need note number objective option organisation organization outcome output overview owner ' +
    'period persona phone position precondition priority problem product project purpose qualification question ' +
    'range rationale reason requirement response responsibility result reviewer role salary scenario scope skill ' +
    'solution stakeholder state statement status step strategy subject summary system target team technology text ' +
    'threshold time timeframe title topic trigger type url user value version volume website year',
);

export const HTML_TAGS = wordSet('address details input link option output summary text time title');

/** What editors and quoters put in brackets. */
export const EDITORIAL =
  /^(?:sic|see|cf|source|ref|via|emphasis|citation|image|figure|fig|table|default|deprecated|redacted|object Object|skip|ci|optional(?!: ))\b/i;

const UNFINISHED =
  'to[ -]be[ -](?:filled(?:[ -](?:in|out))?|determined|defined|decided|confirmed|completed|added|written|provided|specified|announced|documented|populated)';

/** Inside brackets, these settle it wherever the brackets stand. */
export const MARKER = new RegExp(
  `^(?:tb[acd]|to-?do|fixme|x{3,}|\\?{2,}|_{3,}|placeholder|needs clarification|${UNFINISHED}|your|fill|insert|y{4}[-/.]mm|dd[-/.]mm|mm[-/.](?:dd|yy))\\b|\\b(?:here|placeholder)[.!]?$|^[?_]{2,}$`,
  'i',
);

/** The opening of an instruction or question to the writer. */
export const PROMPT =
  /^(?:(?:please|briefly) )?(?:add|choose|define|describe|detail|document|enter|explain|give|identify|include|list|mention|name|outline|paste|pick|provide|put|replace|specify|state|summari[sz]e|type|write|optional:|if (?:applicable|any),|brief|short|specific|one[- ](?:line|sentence|paragraph)|\d(?:[-–]\d)? (?:sentences?|paragraphs?|bullets?)|e\.g\.,?|what|why|how|who|which) \S/i;

const WORD = "[\\p{L}'’/-]{1,30}";
const ORDER_HERE = `(?:add|insert|enter|write|describe|put|paste|fill in|list|explain) (?:${WORD} ){0,6}?here(?= {0,9}(?:[.)!|]|$))`;

/** Stock phrases, which need no brackets. Those in no named group count only as a whole value. */
export const STOCK_PHRASE = new RegExp(
  '(?<![\\p{L}\\d/.@#$_-])(?:' +
    [
      '(?<anywhere>tbd|t\\.b\\.d|lorem ipsum)',
      `(?<clause>${UNFINISHED})`,
      '(?<note>todo|fixme)',
      `(?<order>${ORDER_HERE}|fill (?:this|me) (?:in|out)|fill in later|replace (?:me|this (?:text|paragraph)))`,
      '(?<blank>_{4,})',
      `your (?:${WORD} ){1,3}here|(?:${WORD} ){1,4}goes here|not yet (?:filled(?: in)?|written)`,
      'tb[ac]|placeholder(?: text)?|coming soon|to do|fill in|x{3,}(?:-x+)*|x\\.y\\.z|\\?{3,}|\\.{3}|…|yyyy-mm-dd',
    ].join('|') +
    ')(?![\\p{L}\\d/_-]|\\.\\p{L})',
  'gimu',
);

/** Endings of nouns for roles and abstractions, as in `[approver]` or `[Mitigation]`. */
const SLOT_ENDING = /^\p{L}{4,}(?:name|titel|[ts]ion|ment|ity|[ae]nce|ee|[^lt]er|[ts]or)s?$/u;

/** Weaker evidence than `namesSlot`: one word that only sounds like such a noun. */
export function resemblesSlot(word: string): boolean {
  return SLOT_ENDING.test(word);
}

function isSlotNoun(word: string): boolean {
  return [word, word.replace(/s$/, ''), word.replace(/ies$/, 'y')].some((form) => SLOT_NOUNS.has(form));
}

/** Whether the words are a short noun phrase about a gap: `Job Title`, `name of the team`, `Option 1`. */
export function namesSlot(words: string): boolean {
  const [phrase = ''] = words
    .toLowerCase()
    .split(/,? (?:of|for|to|from|in|with|that|if|e\.g\.|-|–)[ ,]| \(|:/);
  const parts = phrase.replace(/[ _-](?:#?\d+|[a-z])$/, '').split(/[\s_/-]+/);
  return parts.length <= 5 && isSlotNoun(parts.at(-1) ?? '');
}
