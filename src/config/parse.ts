import * as v from 'valibot';
import type { Config } from '../core/config.ts';
import type { TextFile } from '../core/text-file.ts';
import { nearest, quote } from '../core/words.ts';
import { allRules } from '../formats/registry.ts';
import type { BaselineEntry } from './baseline.ts';
import { configSchema } from './schema.ts';
import { type Complaint, type KeyPath, readValidJson } from './validate-json.ts';

const baselineSchema = v.strictObject({
  version: v.literal(1),
  entries: v.array(v.strictObject({ file: v.string(), rule: v.string(), subject: v.string() })),
});

export function parseConfig(file: TextFile): Promise<Config> {
  return readValidJson(file, configSchema, findUnknownRules);
}

export async function parseBaseline(file: TextFile): Promise<BaselineEntry[]> {
  return (await readValidJson(file, baselineSchema)).entries;
}

async function findUnknownRules(config: Config): Promise<Complaint[]> {
  const paths: KeyPath[] = [
    ...Object.keys(config.rules).map((id) => ['rules', id]),
    ...config.overrides.flatMap(({ rules }, index) =>
      Object.keys(rules).map((id) => ['overrides', index, 'rules', id]),
    ),
  ];
  if (paths.length === 0) return [];
  const known = (await allRules()).map((rule) => rule.id);
  return paths.flatMap((path) => {
    const id = String(path.at(-1));
    if (known.includes(id)) return [];
    const message = id.startsWith('guard/')
      ? `Found ${quote(id)}, but the guard's rules have no level to set.`
      : `Found the unknown rule ${quote(id)}. The nearest valid one is "${nearest(id, known, 100)}".`;
    return [{ path, atKey: true, message }];
  });
}
