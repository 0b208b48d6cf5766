import type { Api, Endpoint } from '../design/api.ts';
import { satisfies } from './constraints.ts';
import { nounOf } from './routes.ts';
import { fieldNamed, recordOf } from './shapes.ts';

/** A request's field that is only described takes the example that the reply shows for it. */
function withExamples(endpoint: Endpoint): Endpoint {
  const shown = recordOf(endpoint, nounOf(endpoint.path), endpoint.body ?? [])?.fields;
  const body = endpoint.body?.map((field) => {
    const example = fieldNamed(shown, field.name)?.example;
    return example !== undefined && !field.fields && satisfies(field, example)
      ? { example, ...field }
      : field;
  });
  return { ...endpoint, body };
}

export function withShownExamples(api: Api): Api {
  return {
    ...api,
    endpoints: api.endpoints.map((each) => (each === api.auth?.login ? each : withExamples(each))),
  };
}
