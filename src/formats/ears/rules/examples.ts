import type { ExampleFiles } from '../../../core/rule.ts';

const PARTS = {
  heading: '### Requirement 1: Timer',
  objective: '**Objective:** As a cook, I want a timer, so that nothing burns',
  label: '#### Acceptance Criteria',
  criteria: '1. WHEN the time is up THE Oven SHALL beep',
};

export function requirementText(changes: Partial<typeof PARTS> = {}): string {
  return `${Object.values({ ...PARTS, ...changes })
    .filter(Boolean)
    .join('\n\n')}\n`;
}

/** A valid spec of one requirement, with some of its parts replaced. */
export function specWith(changes: Partial<typeof PARTS> = {}, home = '.specs'): ExampleFiles {
  return { [`${home}/oven/requirements.md`]: requirementText(changes) };
}

export function withCriteria(...criteria: string[]): ExampleFiles {
  return specWith({ criteria: criteria.map((text, index) => `${index + 1}. ${text}`).join('\n') });
}

/** The valid spec with one file added or replaced, and that file first. */
export function withFile(name: string, text: string): ExampleFiles {
  const file = { [`.specs/oven/${name}`]: text };
  return { ...file, ...VALID_SPEC, ...file };
}

export const VALID_SPEC: ExampleFiles = specWith();

export const tasksCiting = (ids: string, more = ''): ExampleFiles =>
  withFile('tasks.md', `- [ ] 1. Build the timer\n  - _Requirements: ${ids}_\n${more}`);
