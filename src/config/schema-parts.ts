import * as v from 'valibot';
import { resolveWithin } from '../core/paths.ts';

/** An optional key with its default, and its description for the published JSON Schema. */
export function described<Output>(
  description: string,
  schema: v.GenericSchema<unknown, Output>,
  fallback: unknown,
): v.GenericSchema<unknown, Output> {
  return v.optional(v.pipe(schema, v.description(description)), fallback) as v.GenericSchema<unknown, Output>;
}

export const repositoryPath: v.GenericSchema<string, string> = v.pipe(
  v.string(),
  v.nonEmpty('Expected a path.'),
  v.maxLength(1000, 'Expected a path of at most 1000 characters.'),
  v.check(
    (path) => resolveWithin('', path) !== undefined,
    'Expected a path inside the repository, written from its root.',
  ),
);

export const globList: v.GenericSchema<unknown, string[]> = v.array(repositoryPath);
