import type { ExampleFiles } from '../../../core/rule.ts';

export const PURPOSE = 'Lets a cook time several dishes at once, so that nothing burns.';
export const STATEMENT = 'The oven SHALL beep when a timer ends.';
export const SCENARIO =
  '#### Scenario: Time is up\n- **WHEN** a timer reaches zero\n- **THEN** the oven beeps\n';
export const CHANGE = 'openspec/changes/add-alarm';
export const DELTA_PATH = `${CHANGE}/specs/timers/spec.md`;

export function requirement(name = 'Alarm', statement = STATEMENT, scenarios = SCENARIO): string {
  return `### Requirement: ${name}\n${statement}\n\n${scenarios}`;
}

export function specFile(text: string): ExampleFiles {
  return { 'openspec/specs/timers/spec.md': text };
}

export function specOf(requirements = requirement(), purpose = PURPOSE): ExampleFiles {
  return specFile(`## Purpose\n${purpose}\n\n## Requirements\n${requirements}`);
}

export function deltaOf(operation: string, entries: string): ExampleFiles {
  return { [DELTA_PATH]: `## ${operation} Requirements\n${entries}` };
}

export function rename(from: string, to: string): string {
  return `- FROM: \`### Requirement: ${from}\`\n- TO: \`### Requirement: ${to}\`\n`;
}

export const VALID_SPEC: ExampleFiles = specOf();
export const VALID_CHANGE: ExampleFiles = deltaOf('ADDED', requirement());
