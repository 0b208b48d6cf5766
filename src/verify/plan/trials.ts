import type { Caller } from '../callers/caller.ts';
import type { Contract, Operation } from '../contract/contract.ts';
import { Context } from './context.ts';
import { namesOwnItem } from './expectations.ts';
import { LeftOut, type Lessons, type Recipe, type Step } from './plan.ts';
import { isUpdate } from './resources.ts';
import { ScenarioWriter } from './writer.ts';

/** One request, sent only to see whether the service takes it. Without a recipe, it is the usual one. */
export interface Trial {
  operation: Operation;
  recipe?: Recipe;
  steps: Step[];
}

const MOST_KEPT = 8;

/** The fullest first. Optional fields go from the end, since a contract tends to list the essential ones first. */
function recipesFor(context: Context, operation: Operation): Recipe[] {
  const optional = context
    .fieldsOf(operation)
    .filter(({ keys, isRequired }) => keys.length === 1 && !isRequired)
    .map(({ name }) => name);
  const cuts = optional.slice(0, MOST_KEPT).map((_, kept) => optional.slice(kept));
  return [[], ...cuts.reverse()].flatMap((without) =>
    ([undefined, 'generated', 'copied'] as const).map((values) => ({ values, without })),
  );
}

/** Each different way to call an operation, the most wanted first. */
export function trialsOf(
  contract: Contract,
  callers: readonly Caller[],
  lessons: Lessons,
  operation: Operation,
): Trial[] {
  const context = new Context(contract, callers, { ...lessons, recipes: new Map(lessons.recipes) });
  const trials = new Map<string, Trial>();
  for (const recipe of [undefined, ...recipesFor(context, operation)]) {
    if (recipe) context.lessons.recipes.set(operation, recipe);
    const scenario = new ScenarioWriter(context, operation);
    try {
      const call = scenario.prepare(operation, 'trial');
      if (recipe && isUpdate(operation) && !namesOwnItem(call)) continue;
    } catch (error) {
      if (error instanceof LeftOut) continue;
      throw error;
    }
    const key = JSON.stringify(scenario.steps);
    if (!trials.has(key)) trials.set(key, { operation, recipe, steps: scenario.steps });
  }
  return [...trials.values()];
}
