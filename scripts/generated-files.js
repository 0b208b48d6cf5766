// The files that are made from the source: the rule reference and the JSON Schemas.
import { toJsonSchema } from '@valibot/to-json-schema';
import { configSchema } from '../src/config/schema.ts';
import { groupBy } from '../src/core/collections.ts';
import { markdownText } from '../src/core/escape.ts';
import { ruleCatalogue } from '../src/frontends/cli/rule-catalogue.ts';

const NOTICE = '<!-- Made from the rules by `npm run generate`. -->';

function ruleMarkdown({ id, level, summary, reason, examples }) {
  const shown = examples.map(
    ({ label, path, text }) => `${label}, \`${path}\`:\n\n\`\`\`\`\n${text.trimEnd()}\n\`\`\`\``,
  );
  const folded = ['<details><summary>Examples</summary>', ...shown, '</details>'];
  return [`## ${id}`, `${markdownText(summary)} ${markdownText(reason)}`, `Level: ${level}.`, ...folded].join(
    '\n\n',
  );
}

/** Path to text. */
export async function generatedFiles() {
  const rules = await ruleCatalogue();
  const pages = [...groupBy(rules, ({ id }) => id.split('/')[0])].map(([format, own]) => [
    `docs/rules/${format}.md`,
    `${[`# Rules: ${format}`, NOTICE, ...own.map(ruleMarkdown)].join('\n\n')}\n`,
  ]);
  const schema = toJsonSchema(configSchema, { typeMode: 'input', errorMode: 'ignore' });
  const ruleIds = rules.filter(({ isConfigurable }) => isConfigurable).map(({ id }) => id);
  for (const holder of [schema, schema.properties.overrides.items])
    holder.properties.rules.propertyNames = { $ref: '#/definitions/ruleId' };
  const published = { title: 'specgate.config.json', ...schema, definitions: { ruleId: { enum: ruleIds } } };
  return {
    ...Object.fromEntries(pages),
    'schemas/config.schema.json': `${JSON.stringify(published, null, 2)}\n`,
  };
}
