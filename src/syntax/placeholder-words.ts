const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** Nouns that name what belongs in a gap, as in `[role]` or `[Organization name]`. */
const SLOT_NOUNS = wordSet(
  'action actor address alternative amount answer approach assumption audience author behavior behaviour benefit ' +
    'branch capability category city client company component condition consequence constraint contact content ' +
    'context count country criteria criterion customer date deadline decision department dependency description ' +
    'detail driver duration email employer entity event example explanation feature field functionality goal ' +
    'impact industry info information input item justification language limit link list location manager message ' +
    'metric name need note number objective option organisation organization outcome output overview owner ' +
    'period persona phone position precondition priority problem product project purpose qualification question ' +
    'range rationale reason requirement response responsibility result reviewer role salary scenario scope skill ' +
    'solution stakeholder state statement status step subject summary system target team technology text ' +
    'threshold time timeframe title topic trigger type url user value version website year',
);

export const HTML_TAGS = wordSet('address details input link option output summary text time title');

/** What editors and quoters put in brackets. */
export const EDITORIAL =
  /^(?:sic|see|cf|source|ref|via|emphasis|citation|image|figure|fig|table|default|optional|deprecated|redacted|object Object|skip|ci)\b/i;

const UNFINISHED =
  'to[ -]be[ -](?:filled(?:[ -](?:in|out))?|determined|defined|decided|confirmed|completed|added|written|provided|specified|announced|documented|populated)';

/** Inside brackets, these settle it wherever the brackets stand. */
export const MARKER = new RegExp(
  `^(?:tb[acd]|to-?do|fixme|x{3,}|\\?{2,}|_{3,}|placeholder|needs clarification|${UNFINISHED}|your|fill|insert)\\b|\\b(?:here|placeholder)[.!]?$|^[?_]{2,}$`,
  'i',
);

/** The opening of an instruction or question to the writer. */
export const PROMPT =
  /^(?:(?:please|briefly) )?(?:add|choose|define|describe|detail|document|enter|explain|give|identify|include|list|mention|name|outline|paste|pick|provide|put|replace|specify|state|summari[sz]e|type|write|brief|short|specific|one[- ](?:line|sentence|paragraph)|\d(?:[-–]\d)? (?:sentences?|paragraphs?|bullets?)|e\.g\.,?|what|why|how|who|which) \S/i;

/** Stock phrases, which need no brackets. Each group has its own demand on what stands around it. */
export const STOCK_PHRASE = new RegExp(
  '(?<![\\p{L}\\d/.@#$-])(?:' +
    [
      '(?<anywhere>tbd|t\\.b\\.d|lorem ipsum)',
      `(?<clause>${UNFINISHED})`,
      '(?<note>todo|fixme)',
      "(?<sentence>(?:add|insert|enter|write|describe|put|paste|fill in|list|your) (?:[\\p{L}'’/-]+ ){0,6}?here|(?:[\\p{L}-]+ ){1,4}goes here|(?:fill (?:this|me) (?:in|out)|fill in later|replace (?:me|this text|this with [^\\n.]{1,80})))",
      '(?<alone>tb[ac]|placeholder(?: text)?|coming soon|to do|fill in|x{3,}|\\?{3,}|\\.{3}|…|yyyy-mm-dd)',
    ].join('|') +
    ')(?![\\p{L}\\d/-]|\\.\\p{L})',
  'giu',
);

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
