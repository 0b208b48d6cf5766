import { shapeOf } from '../code/shapes.ts';
import { type Code, findAll, keyOf, rootOf } from '../code/tree.ts';
import type { Claim } from './claim.ts';
import { readCondition } from './conditions.ts';

/** These match tokens, in which `os.getenv("CI", "").lower()` is `os . getenv "CI " . lower`. */
const ENVIRONMENT = /(?:\w+ (?:\.|::) )*(?:env|environ|getenv|GetEnvironmentVariable)/;
const LOOK_UP = /(?:\. CI|\[ "CI \]|(?:(?:\.|::) (?:get|fetch|var|var_os|key\?) )?"CI(?: "\w*| nil)?)/;
const SAME_VALUE = /(?: \. (?:lower|toLowerCase|downcase|strip|present\?))*/;
const VARIABLE = new RegExp(
  `^(?:bool |Boolean )?${ENVIRONMENT.source} ${LOOK_UP.source}${SAME_VALUE.source}$`,
  'i',
);
const ALL_VARIABLES = new RegExp(`^${ENVIRONMENT.source}$`, 'i');
const MOST_STEPS = 2;

/** Whether a condition is sure to come out as `outcome` in a proof, which sets CI=true. */
export function isSoUnderCi(condition: Code | undefined, outcome: boolean, steps = 0): boolean {
  const text = condition?.source.file.text ?? '';
  // Playwright is the one runner that a proof starts without the variable.
  if (!condition || !/\bCI\b/.test(text) || text.includes('@playwright/test')) return false;
  const holds = (claim: Claim): boolean => {
    const isAboutName = claim.relation === 'truthy' && /^\w+$/.test(claim.subject) && steps < MOST_STEPS;
    if (isAboutName) return isSoUnderCi(valueNamed(claim.subject, condition), !claim.isNegated, steps + 1);
    return truthOf(claim) === !claim.isNegated;
  };
  return readCondition(condition, outcome).every((choice) => choice.some(holds));
}

function truthOf({ subject, relation, expected, measure }: Claim): boolean | undefined {
  if (ALL_VARIABLES.test(subject)) return (relation === 'contains' && expected === '"CI') || undefined;
  if (!VARIABLE.test(subject) || measure) return undefined;
  if (relation === 'truthy' || relation === 'exists') return true;
  if (relation === 'type') return { Ok: true, Err: false }[expected];
  return relation === 'equal' && expected.startsWith('"') ? expected === '"true' : undefined;
}

function valueNamed(name: string, near: Code): Code | undefined {
  const [only, other] = findAll(
    rootOf(near),
    (code) => shapeOf(code) === 'assignment' && keyOf(code.children[0]) === name,
  );
  return other ? undefined : only?.children.at(-1);
}
