/** The text of a valid `.specs` requirements.md whose criteria start on line 7. */
export function ovenRequirements(...criteria) {
  const numbered = criteria.map((text, index) => `${index + 1}. ${text}\n`).join('');
  const objective = '**Objective:** As a cook, I want a timer, so that nothing burns';
  return `### Requirement 1: Timer\n\n${objective}\n\n#### Acceptance Criteria\n\n${numbered}`;
}

export const SHALL = 'WHEN the time is up THE Oven SHALL beep';
export const SHOULD = 'WHEN the time is up THE Oven should beep';
