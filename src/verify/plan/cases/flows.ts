import type { Api, Endpoint } from '../../design/api.ts';
import { mayCall, takesCredentials } from '../accounts.ts';
import { expectInCollection, idsOf } from '../effects.ts';
import { itemEndpoints } from '../routes.ts';
import { loginBody, sessionOf } from '../sessions.ts';
import { create, remove, succeed, update } from './actions.ts';
import type { Case } from './case.ts';

/** Signs in, then creates, reads, updates and deletes one item. A stage that the design lacks is left out. */
export function lifecycle(api: Api, creator: Endpoint): Case | undefined {
  const stages = itemEndpoints(api, creator);
  if (stages.length === 0) return undefined;
  return {
    name: 'lives through each stage',
    exercises: 'one item is followed through every endpoint that the design gives it',
    write(scenario) {
      const { login, scheme } = api.auth ?? {};
      const mayDoAll = scenario.accounts.find((account) =>
        [creator, ...stages].every((each) => mayCall(account, each)),
      );
      scenario.actor = mayDoAll ?? scenario.actor;
      if (
        login &&
        scenario.actor &&
        takesCredentials(api, creator) &&
        (scheme === 'bearer' || scheme === 'cookie')
      ) {
        const body = loginBody(scenario, login, scenario.actor);
        scenario.keepSession(
          scenario.actor,
          sessionOf(scenario, succeed(scenario, scenario.send('login', login, { body }))),
        );
      }
      const created = create(scenario, creator);
      const reader = stages.find(({ method }) => method === 'GET');
      if (reader) {
        // `create` has read it back, unless the design shows no id, in which case this throws.
        idsOf(created, reader);
        scenario.claims.push({ endpoint: reader, situation: 'success' });
        scenario.attempt(() => expectInCollection(scenario, created, true, 'behaviour'));
      }
      const updater = stages.find(({ method }) => method === 'PUT' || method === 'PATCH');
      if (updater)
        scenario.attempt(() => update(scenario, updater, { ids: idsOf(created, updater), created }));
      const remover = stages.find(({ method }) => method === 'DELETE');
      if (remover) remove(scenario, remover, { ids: idsOf(created, remover), created });
    },
  };
}
