import { IN_STEP } from '../../../english/phrases.ts';
import { wordSet } from '../../../english/word-list.ts';

const STEP_NUMBER = /^(?:step ?\d+[:.)]?|\d+[.)]) ?/i;
/** A number, quotation, path, identifier or example gives the tester something to compare with. */
const CONCRETE_DETAIL = /\d|["`“]|(?:^|\s)['/]|[a-z][A-Z_(]|\w\.\w|[=<>(:]/;
const NUMBER_WORD = /\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|twice)\b/;
const BARE_ORDER =
  /^(?:implement|do|make|build|finish|handle|support|test) (?:the |an? )?[\w-]+(?: [\w-]+)?\.?$/i;
/** In "make lint passes" or "Build succeeds", the first word names a command and is not an order. */
const STATES_RESULT =
  /\b(?:pass(?:es)?|succeeds?|fails?|compiles?|completes|exits|builds|runs|green|clean)\.?$/i;
const FILLER = wordSet(`a all an and app application are be behave behaves can check confirm does ensure every
  everything feature function functionality functions handle handled handles is it its make must of shall should
  sure system test that the this to validate verify will work working works`);
const FEW_WORDS = 3;

export interface Vagueness {
  phrase: string;
  /** True when the step is little more than a verdict such as "works". Only this is sure enough for an error. */
  isEmpty: boolean;
}

const isConcrete = (text: string): boolean => CONCRETE_DETAIL.test(text) || NUMBER_WORD.test(text);

/** Whether a text only names the work, as "Implement login" does. */
export function isBareOrder(written: string): boolean {
  const text = written.replace(STEP_NUMBER, '');
  return (
    BARE_ORDER.test(text) &&
    !STATES_RESULT.test(text) &&
    !isConcrete(text) &&
    !/^make [a-z][\w-]*$/.test(text)
  );
}

/** `mostWords` is how much else a step may say and still count. In a long step the phrase only decorates a stated condition. */
export function findVagueness(written: string, mostWords = FEW_WORDS * 2): Vagueness | undefined {
  const step = written.replace(/\s+/g, ' ').replace(STEP_NUMBER, '');
  if (step === '' || isBareOrder(step)) return { phrase: step, isEmpty: true };
  if (isConcrete(step)) return undefined;
  // Lower-casing "İ" would add a character, and shift the phrase's place.
  const lower = step.replaceAll('İ', 'I').toLowerCase();
  const pattern = [IN_STEP.verdict, IN_STEP.unmeasured].find((each) => lower.search(each) >= 0);
  const [match] = pattern ? lower.matchAll(pattern) : [];
  if (!pattern || !match) return undefined;
  const phrase = step.slice(match.index, match.index + match[0].length);
  const words = lower.replace(pattern, '').match(/[a-z][a-z'-]*/g) ?? [];
  const contentWords = words.filter((word) => !FILLER.has(word)).length;
  if (contentWords > mostWords) return undefined;
  return { phrase, isEmpty: pattern === IN_STEP.verdict && contentWords <= FEW_WORDS };
}
