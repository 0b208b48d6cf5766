import * as v from 'valibot';
import { parse } from 'yaml';
import type { Snapshot } from '../../../core/snapshot.ts';
import type { Place, TextFile } from '../../../core/text-file.ts';
import { quote } from '../../../core/words.ts';

/** What a change's `.openspec.yaml` and its schema settle. */
export interface Workflow {
  /** Where `skip_specs` is set, with the reason if OpenSpec will not honour it. */
  skipSpecs?: Place & { fault?: string };
  /** A glob of the files whose checkboxes OpenSpec counts. */
  trackedTasks?: string;
  /** Only OpenSpec's own schema numbers its tasks. */
  isBuiltIn: boolean;
}

const BUILT_IN_SCHEMA = 'spec-driven';
const UNKNOWN: Workflow = { isBuiltIn: false };

const words = v.pipe(v.string(), v.nonEmpty());
const kebabCase = v.pipe(v.string(), v.regex(/^[a-z\d]+(?:-[a-z\d]+)*$/));
const metadataShape = v.object({
  schema: words,
  created: v.optional(v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d$/))),
  goal: v.optional(words),
  affected_areas: v.optional(v.array(words)),
  initiative: v.optional(v.strictObject({ store: kebabCase, id: kebabCase })),
  skip_specs: v.optional(v.boolean()),
  retire_capabilities: v.optional(v.boolean()),
});
const asksToSkip = v.object({ skip_specs: v.custom((value) => value !== false) });
const schemaShape = v.object({
  name: words,
  artifacts: v.pipe(v.array(v.object({ id: words, generates: words })), v.nonEmpty()),
  apply: v.optional(v.object({ tracks: v.nullish(v.string()) })),
});

export async function readWorkflow(change: string, root: string, files: Snapshot): Promise<Workflow> {
  const file = await files.read(`${change}/.openspec.yaml`);
  if (!file) return (await readSchema(await projectSchema(root, files), root, files)) ?? UNKNOWN;

  const data = dataOf(file);
  const metadata = v.safeParse(metadataShape, data);
  const schema = metadata.success ? await readSchema(metadata.output.schema, root, files) : undefined;
  const key = /^[ \t]*["']?skip_specs["']?[ \t]*:/m.exec(file.text);
  const isSet = data === undefined ? key !== null : v.is(asksToSkip, data);
  if (!isSet) return schema ?? UNKNOWN;

  const place = { file, start: key?.index ?? 0 };
  if (schema) return { ...schema, skipSpecs: place };
  const fault = metadata.success
    ? `${root}/schemas holds no valid schema named ${quote(metadata.output.schema)}`
    : describeFault(data, metadata.issues[0]);
  return { ...UNKNOWN, skipSpecs: { ...place, fault } };
}

function describeFault(data: unknown, issue: v.BaseIssue<unknown>): string {
  if (data === undefined) return 'the file is not valid YAML';
  const key = quote(v.getDotPath(issue) ?? 'schema');
  return issue.input === undefined ? `${key} is missing` : `${key} cannot be ${issue.received}`;
}

/** Undefined when the file is not valid YAML. */
function dataOf(file: TextFile): unknown {
  try {
    return parse(file.text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

async function projectSchema(root: string, files: Snapshot): Promise<string> {
  const file = (await files.read(`${root}/config.yaml`)) ?? (await files.read(`${root}/config.yml`));
  const config = file && dataOf(file);
  return v.is(v.object({ schema: words }), config) ? config.schema : BUILT_IN_SCHEMA;
}

/** A schema of the project's own comes before the built-in one. Undefined when it is absent or invalid. */
async function readSchema(name: string, root: string, files: Snapshot): Promise<Workflow | undefined> {
  const file = /[\\/]|^\./.test(name) ? undefined : await files.read(`${root}/schemas/${name}/schema.yaml`);
  if (!file) return name === BUILT_IN_SCHEMA ? { isBuiltIn: true, trackedTasks: 'tasks.md' } : undefined;
  const schema = dataOf(file);
  if (!v.is(schemaShape, schema)) return undefined;
  const tracks = schema.apply?.tracks;
  const artifact = schema.artifacts.find((each) =>
    tracks ? each.generates === tracks : each.id === 'tasks',
  );
  return { isBuiltIn: false, trackedTasks: artifact?.generates };
}
