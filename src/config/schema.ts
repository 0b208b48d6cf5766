import * as v from 'valibot';
import type { Config } from '../core/config.ts';
import { LOCATORS } from '../formats/registry.ts';
import { described, globList, repositoryPath } from './schema-parts.ts';
import { templatesSchema } from './template-schema.ts';
import { verifySchema } from './verify-schema.ts';

const perFormat = <Value>(
  schemaFor: (locator: (typeof LOCATORS)[number]) => v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.strictObject(
    Object.fromEntries(LOCATORS.map((locator) => [locator.id, v.exactOptional(schemaFor(locator))])),
  ) as v.GenericSchema<unknown, Record<string, Value>>;

const specName = v.pipe(v.string(), v.nonEmpty('Expected the name or the folder of a spec.'));

// A list would be taken for an object whose keys are 0, 1 and so on.
const testsPath = v.pipe(
  repositoryPath,
  v.check((path) => path !== '0', 'Expected an object such as { "tests/login": "login" }.'),
);

const checkSettings = {
  rules: described(
    'The level of each rule, by id.',
    v.record(v.string(), v.picklist(['error', 'warning', 'info', 'off'])),
    {},
  ),
  profiles: described(
    "The profile of each format, in place of the one that a spec's location implies.",
    perFormat((locator) => v.picklist(locator.profiles)),
    {},
  ),
};

export const configSchema: v.GenericSchema<unknown, Config> = v.strictObject({
  $schema: v.optional(v.string()),
  ...checkSettings,
  overrides: described(
    'Rule levels and profiles for the specs under some paths. A later entry wins.',
    v.array(v.strictObject({ paths: globList, ...checkSettings })),
    [],
  ),
  paths: described(
    'For each format, globs that name more specs: files for features and rune, else folders.',
    perFormat(() => globList),
    {},
  ),
  ignore: described('Globs of specs that are not checked. Feature lists stay guarded.', globList, []),
  templates: templatesSchema,
  guard: described(
    'What may change without approval.',
    v.strictObject({
      mutableFields: described(
        'Fields besides the progress field that anyone may change. Write a nested field with dots: metadata.updatedAt.',
        v.array(v.pipe(v.string(), v.nonEmpty('Expected a field name.'))),
        [],
      ),
      unknownAuthor: described(
        'With "allow", only a change with an agent signal or agent attribution needs approval.',
        v.picklist(['ask', 'allow']),
        'ask',
      ),
      goals: described(
        'Whose weakened tests and narrowed Markdown specs need approval: those of agents, of everyone, or of nobody.',
        v.picklist(['agents', 'always', 'off']),
        'agents',
      ),
    }),
    {},
  ),
  trace: described(
    'How "specgate trace" matches tests with requirements.',
    v.strictObject({
      tests: described(
        'For a folder or glob of tests that name no spec, the spec or specs whose ids they cite. A later entry wins.',
        v.record(testsPath, v.union([specName, v.array(specName)], 'Expected a spec, or a list of specs.')),
        {},
      ),
    }),
    {},
  ),
  verify: described('What "specgate verify" and the proof of a flip read, start and run.', verifySchema, {}),
});
