export const OBJECTIVE = '**Objective:** As a cook, I want a timer, so that nothing burns';

/** One requirement in the strict layout. Its first criterion is on its seventh line. */
export function requirement(number, ...criteria) {
  const items = criteria.map((text, index) => `${index + 1}. ${text}`);
  return `### Requirement ${number}: Part ${number}\n\n${OBJECTIVE}\n\n#### Acceptance Criteria\n\n${items.join('\n')}\n\n`;
}

export const STRICT = '.specs/oven';
export const KIRO = '.kiro/specs/oven';

/** Takes the names of a spec's files, without `.md`, to their text. */
export function earsSpec(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}.md`, text]));
}
