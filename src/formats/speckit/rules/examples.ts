import type { ExampleFiles } from '../../../core/rule.ts';

export const FOLDER = 'specs/001-timers';
export const STORY_HEADING = '### User Story 1 - Set a timer (Priority: P1)';
export const SCENARIO = '1. **Given** a running timer, **When** it reaches zero, **Then** the oven beeps';

const PARTS = {
  stories: `${STORY_HEADING}\n${SCENARIO}`,
  requirements: '- **FR-001**: The oven MUST beep when a timer ends',
  criteria: '## Success Criteria\n- **SC-001**: A cook sets a timer in under 5 seconds',
};

/** A valid spec.md with some parts replaced. */
export function specOf(changes: Partial<typeof PARTS> = {}): ExampleFiles {
  const { stories, requirements, criteria } = { ...PARTS, ...changes };
  return {
    [`${FOLDER}/spec.md`]: `## User Scenarios & Testing\n${stories}\n\n## Requirements\n${requirements}\n\n${criteria}\n`,
  };
}

export function tasksOf(...tasks: string[]): ExampleFiles {
  return { [`${FOLDER}/tasks.md`]: tasks.map((task) => `- [ ] ${task}\n`).join('') };
}

export const VALID_SPEC: ExampleFiles = specOf();
export const TASKS: ExampleFiles = tasksOf('T001 [US1] Wire the buzzer in src/buzzer.c');
