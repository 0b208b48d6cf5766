import type { Problem, Rule } from '../../../core/rule.ts';
import { wordingKey } from '../../../english/wording-key.ts';
import { isUpperCase } from '../read/keywords.ts';
import type { EarsModel } from '../read/model.ts';
import { citationOf } from '../read/requirements.ts';
import { rewritten, type Statement } from '../read/statements.ts';
import type { Fault } from './diagnosis.ts';
import { specWith, VALID_SPEC, withCriteria } from './examples.ts';

/** Names a requirement in the baseline. The title is preferred, since it stays the same after renumbering. */
export function scopeOf({ requirement }: Pick<Statement, 'requirement'>): string {
  return requirement.title || citationOf(requirement);
}

function faultsOfKind(kind: Fault['kind']): Rule<EarsModel>['check'] {
  return ({ file, statements, isEars }) =>
    (isEars ? statements : []).flatMap((statement) => {
      const { start, text } = statement.criterion;
      return statement.faults
        .filter((fault) => fault.kind === kind)
        .map(
          ({ at, message, certainty, isMinor, rewrites }): Problem => ({
            file,
            start: start + (at?.start ?? 0),
            end: start + (at?.end ?? text.length),
            message,
            certainty,
            isMinor,
            warnsIfNew: isMinor,
            cause: certainty && message,
            subject: `${scopeOf(statement)}: ${wordingKey(text)}`,
            fix: rewritten(statement),
            rewrites: rewrites.map((each) => ({ ...each, start: start + each.start, end: start + each.end })),
          }),
        );
    });
}

const modal: Rule<EarsModel> = {
  id: 'ears/modal',
  level: 'error',
  summary: 'A criterion says SHALL, not should, must or will. The kiro profile also accepts MAY.',
  reason:
    'Readers and agents take "should" for a wish that they may skip. One word for every demand leaves no doubt.',
  examples: { bad: withCriteria('WHEN the time is up THE Oven should beep'), good: VALID_SPEC },
  check: faultsOfKind('modal'),
};

const keywordCase: Rule<EarsModel> = {
  id: 'ears/keyword-case',
  level: { strict: 'error', kiro: 'off' },
  summary: 'WHEN, WHILE, WHERE, IF, THEN, THE and SHALL are in upper case.',
  reason: 'The keywords mark where the condition ends and which system acts.',
  examples: { bad: withCriteria('When the time is up, the Oven shall beep'), good: VALID_SPEC },
  check: faultsOfKind('keyword-case'),
};

const missingThen: Rule<EarsModel> = {
  id: 'ears/missing-then',
  level: { strict: 'error', kiro: 'off' },
  summary: 'A criterion that opens with IF has a THEN.',
  reason: 'IF … THEN sets the handling of unwanted events apart from normal behaviour.',
  examples: {
    bad: withCriteria('IF the door is open THE Oven SHALL stay cold'),
    good: withCriteria('IF the door is open THEN THE Oven SHALL stay cold'),
  },
  check: faultsOfKind('missing-then'),
};

const pattern: Rule<EarsModel> = {
  id: 'ears/pattern',
  level: { strict: 'error', kiro: 'warning' },
  summary:
    'A criterion follows an EARS pattern: its condition, then the system, then the response. The kiro profile asks only for the response.',
  reason: 'Each pattern maps to a test: set up the condition, and observe the response.',
  examples: { bad: withCriteria('After the time is up THE Oven SHALL beep'), good: VALID_SPEC },
  check: faultsOfKind('pattern'),
};

const isNearlyEars = ({ sentence: { opening, modal }, criterion }: Statement): boolean =>
  !!opening && !!modal && isUpperCase(opening) && !criterion.isGherkin;

const notEars: Rule<EarsModel> = {
  id: 'ears/not-ears',
  level: 'warning',
  summary: 'Most criteria of a file say SHALL. Otherwise the kiro profile judges none of them.',
  reason: 'A file in plain prose needs one decision, not a finding on every line.',
  examples: {
    bad: specWith({ criteria: '1. WHEN the time is up THEN the oven should beep' }, '.kiro/specs'),
    good: specWith({}, '.kiro/specs'),
  },
  *check({ file, statements, isEars }) {
    const others = statements.filter(({ sentence }) => sentence.modal?.word !== 'shall');
    const [first] = others;
    if (isEars || !first) return;
    yield {
      file,
      start: first.criterion.start,
      message:
        'Found SHALL in at most half of the criteria, so the file is not in EARS and they are not checked.',
      subject: 'criteria',
      // Prose and Gherkin need no SHALL. "WHEN … THEN it should" is meant to be EARS.
      certainty: others.filter(isNearlyEars).length * 2 > others.length ? undefined : 'not-checked',
      fix: 'Write each criterion as WHEN <event> THEN the <system> SHALL <response>.',
    };
  },
};

export const syntaxRules: Rule<EarsModel>[] = [modal, keywordCase, missingThen, pattern, notEars];
