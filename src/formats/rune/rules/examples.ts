import type { ExampleFiles } from '../../../core/rule.ts';

const YAML = `meta:
  name: ticket_price
  language: python
RUNE: ticket_price
SIGNATURE: |
  def ticket_price(age: int) -> int
INTENT: Gives the price of one ticket.
BEHAVIOR:
  - WHEN age < 0 THEN raise ValueError("Age is negative")
  - WHEN age < 12 THEN return 5
  - OTHERWISE return 9
TESTS:
  - "ticket_price(11) == 5"
  - "ticket_price(12) == 9"
  - "ticket_price(-1) raises ValueError"
`;

const MARKDOWN = `### ticket_price

**SIGNATURE:** \`def ticket_price(age: int) -> int\`

**INTENT:** Gives the price of one ticket.

${YAML.slice(YAML.indexOf('BEHAVIOR'))
  .replace(/^(\w+:)/gm, '**$1**')
  .replace(/^ {2}- "(.*)"$/gm, '- `$1`')
  .replace(/^ {2}/gm, '')}`;

export const VALID_YAML: ExampleFiles = { 'ticket_price.rune': YAML };
export const VALID_MARKDOWN: ExampleFiles = { 'AGENTS.md': MARKDOWN };

/** The valid spec, and the same with one passage replaced. */
export function breaking(
  from: string | RegExp,
  to: string,
  good = VALID_YAML,
): { bad: ExampleFiles; good: ExampleFiles } {
  return {
    bad: Object.fromEntries(Object.entries(good).map(([path, text]) => [path, text.replace(from, to)])),
    good,
  };
}

export function withField(field: string, entry: string): ExampleFiles {
  return { 'ticket_price.rune': `${YAML}${field}:\n  - "${entry}"\n` };
}
