import { anyOf } from '../../english/word-list.ts';

/** The parts of "WHEN a bill is late, THE Mailer SHALL send a reminder". What is demanded decides a class. */
export interface Clauses {
  condition: string;
  subject: string;
  /** All that follows the subject. Without a modal verb, it is all that is demanded. */
  response: string;
}

const MODAL = /\b(?:shall|must|should)(?: not)? /i;
/** What ends a condition: a comma, "then", or the "THE" of EARS. */
const CONDITION_END = /^.*(?:, |\b[Tt]hen |\bTHEN |(?= THE ))/s;

export function clausesOf(written: string): Clauses {
  // Glossary terms such as Status_Ring are words like any other.
  const text = written.replaceAll('*', '').replace(/(?<=\b[A-Z]\w{0,60})_(?=[A-Z][a-z])/g, ' ');
  const outcome = Math.max(0, text.search(/\b(?:THEN|Then) /));
  const modal = MODAL.exec(text.slice(outcome));
  if (!modal)
    return {
      condition: text.slice(0, outcome),
      subject: '',
      response: text.slice(outcome).replace(/^then /i, ''),
    };
  const before = text.slice(0, outcome + modal.index);
  const condition = CONDITION_END.exec(before)?.[0] ?? '';
  return {
    condition,
    subject: before.slice(condition.length).trim(),
    response: text.slice(before.length + modal[0].length),
  };
}

/** Matches a subject by its last words, which say what kind of thing it is. */
export const endsWith = (list: string): RegExp => new RegExp(`\\b${anyOf(list)}$`, 'i');

/** What is demanded, without values and examples: "SHALL skip `README.md`" is not about documents. */
export function statedWords({ subject, response }: Clauses): string {
  return `${subject} ${response}`.replace(/`[^`]{0,200}`|\([^()]{0,200}\)/g, '');
}
