const VAGUE_PHRASE =
  /\b(?:correctly|properly|appropriately|as (?:expected|intended|needed|appropriate|designed)|gracefully|seamlessly|smoothly|nicely|user[- ]friendly|intuitive|robust|performant|(?:works?|working|functions?|behaves?)(?: (?:well|fine|ok|okay|right|great))?(?=[.!]?$)|(?:looks?|feels?|is|are|be) (?:good|nice|fine|right|great|ok|okay|fast|easy to use|functional|smooth|clean|polished|usable|acceptable)(?: enough)?(?=[.!]?$)|good (?:ux|user experience|performance)|no (?:bugs|issues|problems)(?=[.!]?$))/gi;
const STEP_NUMBER = /^(?:step ?\d+[:.)]?|\d+[.)]) ?/i;
/** A number, quotation, path, identifier or example gives the tester something to compare with. */
const CONCRETE_DETAIL =
  /\d|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|twice)\b|["`“]|(?:^|\s)['/]|[a-z][A-Z_(]|\w\.\w|[=<>(:]/;
const BARE_ORDER =
  /^(?:implement|do|make|build|finish|handle|support|test) (?:the |an? )?[\w-]+(?: [\w-]+)?\.?$/i;
/** In "make lint passes" or "Build succeeds", the first word names a command and is no order. */
const STATES_RESULT =
  /\b(?:pass(?:es)?|succeeds?|fails?|compiles?|completes|exits|builds|runs|green|clean)\.?$/i;
const FILLER = new Set(
  (
    'a all an and app application are be behave behaves can check confirm does ensure every everything feature ' +
    'function functionality functions handle handled handles is it its make must of shall should sure system ' +
    'test that the this to validate verify will work working works'
  ).split(' '),
);
const FEW_WORDS = 3;

export interface Vagueness {
  phrase: string;
  /** True when next to nothing is said besides the phrase. Only this is sure enough for an error. */
  isEmpty: boolean;
}

/** Whether a text only names the work, as "Implement login" does. */
export function isBareOrder(text: string): boolean {
  return BARE_ORDER.test(text) && !STATES_RESULT.test(text) && !CONCRETE_DETAIL.test(text);
}

export function findVagueness(written: string): Vagueness | undefined {
  const step = written.replace(/\s+/g, ' ').replace(STEP_NUMBER, '');
  if (step === '' || isBareOrder(step)) return { phrase: step, isEmpty: true };
  const phrase = CONCRETE_DETAIL.test(step) ? undefined : step.match(VAGUE_PHRASE)?.[0];
  if (phrase === undefined) return undefined;
  const words =
    step
      .replace(VAGUE_PHRASE, '')
      .toLowerCase()
      .match(/[a-z][a-z'-]*/g) ?? [];
  const contentWords = words.filter((word) => !FILLER.has(word)).length;
  // In a long step the phrase decorates a condition that is stated anyway.
  return contentWords > FEW_WORDS * 2 ? undefined : { phrase, isEmpty: contentWords <= FEW_WORDS };
}
