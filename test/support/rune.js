import { checkFiles } from './in-memory.js';
import { findingsOf } from './repo.js';

const SHIPPING = {
  name: 'shipping_fee',
  language: 'python',
  signature: 'def shipping_fee(weight: float, express: bool = False) -> int',
  intent: 'Gives the fee for one parcel.',
  behavior: [
    'WHEN weight <= 0 THEN raise ValueError("Weight must be positive")',
    'WHEN express is True THEN return 20',
    'WHEN weight > 10 THEN return 12',
    'OTHERWISE return 5',
  ],
  tests: [
    'shipping_fee(10) == 5',
    'shipping_fee(10.5) == 12',
    'shipping_fee(2, express=True) == 20',
    'shipping_fee(0) raises ValueError',
  ],
};

export const { behavior: BEHAVIOR, tests: TESTS } = SHIPPING;

const listsOf = ({ behavior, tests, constraints, edges }) =>
  Object.entries({ BEHAVIOR: behavior, TESTS: tests, CONSTRAINTS: constraints, EDGE_CASES: edges }).filter(
    ([, entries]) => entries,
  );

/** A valid YAML spec with some fields replaced. A null field is left out. */
export function yamlSpec(changes = {}) {
  const spec = { ...SHIPPING, ...changes };
  const block = (key, text) => (text === null ? '' : `${key}: |\n${text.replace(/^/gm, '  ')}\n\n`);
  const entry = (key, text) =>
    `  - ${key === 'BEHAVIOR' && !/: /.test(text) ? text : JSON.stringify(text)}\n`;
  return [
    `---\nmeta:\n  name: ${spec.name}\n  language: ${spec.language}\n---\n\nRUNE: ${spec.name}\n\n`,
    block('SIGNATURE', spec.signature),
    block('INTENT', spec.intent),
    ...listsOf(spec).map(
      ([key, entries]) => `${key}:\n${entries.map((text) => entry(key, text)).join('')}\n`,
    ),
  ].join('');
}

/** The same spec as a Markdown section. */
export function markdownSpec(changes = {}) {
  const spec = { ...SHIPPING, ...changes };
  const code = spec.signature?.includes('\n')
    ? `\n\`\`\`\n${spec.signature}\n\`\`\``
    : ` \`${spec.signature}\``;
  const entry = (key, text) => (key === 'TESTS' ? `- \`${text.replaceAll('\n', '; ')}\`\n` : `- ${text}\n`);
  return [
    `### ${spec.name}\n\n`,
    spec.signature === null ? '' : `**SIGNATURE:**${code}\n\n`,
    spec.intent === null ? '' : `**INTENT:** ${spec.intent}\n\n`,
    ...listsOf(spec).map(
      ([key, entries]) => `**${key}:**\n${entries.map((text) => entry(key, text)).join('')}\n`,
    ),
  ].join('');
}

export const FORMS = {
  yaml: (changes) => ({ 'spec.rune': yamlSpec(changes) }),
  markdown: (changes) => ({ 'AGENTS.md': markdownSpec(changes) }),
};

export async function findingsIn(files) {
  return findingsOf(await checkFiles(files));
}

/** Such as "X1 error" and "X2 not-checked", without repeats. */
export async function resultsIn(files) {
  const results = (await findingsIn(files)).map(
    ({ rule, severity, notChecked }) => `${rule.slice(5)} ${notChecked ? 'not-checked' : severity}`,
  );
  return [...new Set(results)].sort();
}
