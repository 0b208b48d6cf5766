import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { member } from '../../../syntax/json.ts';
import { type Entry, type Feature, keyOfSentences } from '../read/list.ts';
import { type FeaturesModel, habitOf, placeIn } from '../read/model.ts';
import { isAboutChecks, isBoilerplate } from './boilerplate.ts';
import { listOf, VALID_LIST } from './examples.ts';
import { findVagueness, isBareOrder } from './vagueness.ts';

const STATE_THE_RESULT = 'State what can be observed, such as "Return 401 for a wrong password".';

export const noSteps: Rule<FeaturesModel> = {
  id: 'features/no-steps',
  level: { full: 'error', 'no-tests': 'warning' },
  summary: 'Specificity: every feature lists its steps.',
  reason: 'Without steps, the agent decides for itself what done means.',
  examples: { bad: listOf({ steps: [] }), good: VALID_LIST },
  check(list) {
    const lacking = list.features.filter(
      (feature) =>
        feature.node.type === 'object' &&
        !feature.steps?.entries.length &&
        (list.needsTests || !(feature.isDropped || feature.tests?.entries.length)),
    );
    return lacking.map((feature): Problem => {
      const where = { ...placeIn(list, feature, feature.steps?.node), subject: feature.name };
      const ownKey = list.needsTests || feature.steps ? undefined : keyOfSentences(feature);
      if (ownKey !== undefined) {
        const message = `The steps of ${quote(feature.name)} are not checked, because ${quote(ownKey)} is no known name for them.`;
        return { ...where, message, cause: 'unknown key', certainty: 'not-checked' };
      }
      return {
        ...where,
        cause: list.needsTests ? habitOf(list, lacking) : 'no steps',
        message: `${quote(feature.name)} has no steps; expected at least one that can be verified.`,
        certainty: list.needsTests ? undefined : 'doubtful',
        fix: `Add "${feature.steps?.key ?? 'steps'}". ${STATE_THE_RESULT}`,
      };
    });
  },
};

export const bareDescription: Rule<FeaturesModel> = {
  id: 'features/bare-description',
  // In other tools' lists the description is often a title, and the steps say the rest.
  level: { full: 'warning', 'no-tests': 'off' },
  summary: 'Specificity: a description says more than the name of the work.',
  reason: '"Implement login" fits a dozen different features.',
  examples: {
    bad: listOf({ description: 'Implement export' }),
    good: listOf({ description: 'Download all orders as one CSV file' }),
  },
  *check(list) {
    for (const feature of list.features) {
      const node = member(feature.node, 'description');
      if (node?.type !== 'string' || !isBareOrder(node.value)) continue;
      yield {
        ...placeIn(list, feature, node),
        message: `Found the description ${quote(node.value)}, which names the work but not its result.`,
        subject: feature.name,
        fix: 'Say who can do what once the feature is there.',
      };
    }
  },
};

export const unverifiable: Rule<FeaturesModel> = {
  id: 'features/unverifiable',
  level: 'error',
  summary: 'Verifiability: at least one step of a feature has a clear pass or fail.',
  reason: 'When every step is like "works correctly", any implementation passes.',
  examples: { bad: listOf({ steps: ['Export should work correctly'] }), good: VALID_LIST },
  *check(list) {
    if (!list.isEnglish) {
      const message = 'Verifiability is not checked, because the steps are not in English.';
      yield { file: list.file, start: 0, message, subject: 'language', certainty: 'not-checked' };
      return;
    }
    for (const feature of list.features.filter(saysNothing)) {
      const [first] = stepsOf(feature);
      yield {
        ...placeIn(list, feature, first?.node),
        message: `No step of ${quote(feature.name)} has a clear pass or fail; found ${quote(first?.text ?? '')}.`,
        certainty: list.needsTests ? undefined : 'doubtful',
        subject: feature.name,
        fix: STATE_THE_RESULT,
      };
    }
  },
};

export const boilerplate: Rule<FeaturesModel> = {
  id: 'features/boilerplate',
  level: 'warning',
  summary: 'Verifiability: a feature that passes has a step about the feature itself.',
  reason: '"Typecheck passes" and "Tests pass" were true before any work was done.',
  examples: {
    bad: {
      'prd.json':
        '{ "userStories": [{ "id": "export", "acceptanceCriteria": ["Tests pass"], "passes": true }] }\n',
    },
    good: VALID_LIST,
  },
  *check(list) {
    for (const feature of list.features) {
      const steps = stepsOf(feature);
      if (!feature.passes || !steps[0] || !steps.every(({ text }) => isBoilerplate(text))) continue;
      if (isAboutChecks(feature.label) || saysNothing(feature)) continue;
      yield {
        ...placeIn(list, feature, steps[0].node),
        message: `${quote(feature.name)} passes, but its steps would fit any feature, as ${quote(steps[0].text)} does.`,
        subject: feature.name,
        cause: 'boilerplate',
        fix: STATE_THE_RESULT,
      };
    }
  },
};

export const vagueStep: Rule<FeaturesModel> = {
  id: 'features/vague-step',
  level: 'warning',
  summary: 'Verifiability: each step has a clear pass or fail.',
  reason: 'A step that ends in "correctly" or "as expected" leaves out what was expected.',
  examples: {
    bad: listOf({ steps: ['GET /orders.csv returns 200', 'Errors are handled properly'] }),
    good: listOf({ steps: ['GET /orders.csv returns 200', 'An unknown shop gives 404'] }),
  },
  check: (list) =>
    list.features
      .filter((feature) => list.isEnglish && !saysNothing(feature))
      .flatMap((feature) => stepsOf(feature).flatMap((step) => vagueStepProblem(list, feature, step) ?? [])),
};

function vagueStepProblem(list: FeaturesModel, feature: Feature, step: Entry): Problem | undefined {
  // Other tools' lists are held only to a step that says nothing at all, such as "It works".
  if (!list.needsTests && isBareOrder(step.text)) return undefined;
  const phrase = findVagueness(step.text, list.needsTests ? undefined : 0)?.phrase;
  if (phrase === undefined) return undefined;
  return {
    ...placeIn(list, feature, step.node),
    message: `Found ${phrase ? quote(phrase) : 'an empty step'} where ${quote(feature.name)} needs a clear pass or fail.`,
    subject: `${feature.name} ${step.text}`,
    // The feature's other steps have settled that it passes.
    isMinor: feature.passes && !list.needsTests,
    warnsIfNew: feature.passes && !list.needsTests,
    fix: STATE_THE_RESULT,
  };
}

/** Values of other types are reported by the type rule. */
function stepsOf(feature: Feature): Entry[] {
  return feature.steps?.entries.filter(({ node, text }) => node.type === 'string' || text !== '') ?? [];
}

function saysNothing(feature: Feature): boolean {
  const steps = stepsOf(feature);
  return steps.length > 0 && steps.every((step) => findVagueness(step.text)?.isEmpty);
}
