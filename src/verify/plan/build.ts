import { remember } from '../../core/collections.ts';
import { clip } from '../../core/words.ts';
import { pascalCase } from '../../english/word-forms.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { type Api, type Endpoint, endpointName } from '../design/api.ts';
import { accountsOf } from './accounts.ts';
import type { Case } from './cases/case.ts';
import { lifecycle } from './cases/flows.ts';
import { refusalCases } from './cases/refusals.ts';
import { successCases } from './cases/success.ts';
import { validationCases } from './cases/validation.ts';
import { LONGEST_CRITERION, readCriterion } from './criteria.ts';
import { withShownExamples } from './examples.ts';
import { Linker } from './link.ts';
import { NotStated, type Plan, type PlannedTest, type Skip } from './plan.ts';
import { collectionOf, isCreator, itemEndpoints, nounOf, segmentsOf } from './routes.ts';
import { Scenario } from './scenario.ts';
import { withStatedFacts } from './stated.ts';
import { subjectOf } from './subjects.ts';
import { distinctNames } from './words.ts';

/** `Book` for the endpoints of `/books`, and `Auth` for `/auth/login`. */
function resourceName(api: Api, endpoint: Endpoint): string {
  const path = collectionOf(api, endpoint);
  const isCollection = itemEndpoints(api, { path }).length > 0 || path !== endpoint.path;
  const name = pascalCase(nounOf(isCollection ? path : `/${segmentsOf(path)[0] ?? ''}`));
  return /^[A-Z]/.test(name) ? name.slice(0, 60) : `Resource${name.slice(0, 60)}`;
}

function whyUnreached(api: Api, item: RequirementItem, skips: readonly Skip[]): string {
  const { endpoints, isGeneral } = subjectOf(api, { ...item, text: clip(item.text, LONGEST_CRITERION) });
  if (isGeneral) return 'It matches no endpoint of the design. It needs an authored test.';
  const skip = readCriterion(api, item) && skips.find(({ endpoint }) => endpoints.includes(endpoint));
  if (skip) return `${endpointName(skip.endpoint)} is not fully tested. ${skip.reason}`;
  return 'No generated test observes what it states. It needs an authored test.';
}

/** Plans from the design and the requirements alone. It is given nothing else to read. */
export function buildPlan(design: Api, requirements: readonly RequirementItem[]): Plan {
  const api = withShownExamples(withStatedFacts(design, requirements));
  const suites = new Map<string, { tests: PlannedTest[]; titled(title: string): string }>();
  const skips: Skip[] = [];
  const accounts = accountsOf(api);
  const linker = new Linker(api, requirements);

  function add(suiteName: string, endpoint: Endpoint, title: string, { name, exercises, write }: Case): void {
    const scenario = new Scenario(api, accounts, linker, endpoint);
    try {
      write(scenario);
    } catch (error) {
      if (!(error instanceof NotStated)) throw error;
      skips.push({ endpoint, test: name, reason: error.message });
      return;
    }
    const { tests, titled } = remember(suites, suiteName, () => ({ tests: [], titled: distinctNames(' ') }));
    const { steps, claims } = scenario;
    const linked = new Set(claims.flatMap((claim) => linker.requirementsOf(claim)));
    tests.push({
      title: titled(title),
      exercises: `${[...new Set(claims.map((claim) => endpointName(claim.endpoint)))].join(', ')}: ${exercises}.`,
      claims,
      steps,
      requirements: requirements.filter((item) => linked.has(item)),
    });
  }

  for (const endpoint of api.endpoints) {
    const resource = resourceName(api, endpoint);
    for (const each of [successCases, validationCases, refusalCases].flatMap((cases) =>
      cases(api, endpoint, linker),
    )) {
      add(`${resource}ControllerIntegrationTest`, endpoint, `${endpointName(endpoint)} ${each.name}`, each);
    }
    const flow = isCreator(api, endpoint) && lifecycle(api, endpoint);
    if (flow)
      add(
        `EndToEnd${resource}LifecycleFlowTest`,
        endpoint,
        `One ${nounOf(endpoint.path)} ${flow.name}`,
        flow,
      );
  }
  const reached = new Set(
    [...suites.values()].flatMap(({ tests }) => tests.flatMap((test) => test.requirements)),
  );
  const unreached = new Map(
    requirements
      .filter((item) => !reached.has(item))
      .map((item) => [item.reference, whyUnreached(api, item, skips)]),
  );
  return { suites: [...suites].map(([name, { tests }]) => ({ name, tests })), skips, unreached };
}
