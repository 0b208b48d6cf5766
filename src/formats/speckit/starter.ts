import { CannotCheck } from '../../core/errors.ts';
import type { ExampleFiles } from '../../core/rule.ts';
import { featureFolderOf, hasShortNumber } from './discover.ts';

const SECTIONS = `## User Scenarios & Testing

### User Story 1 - [Story title] (Priority: P1)

[Describe what the user sets out to do]

**Acceptance Scenarios**:

1. **Given** [starting state], **When** [user action], **Then** [visible result]

## Requirements

- **FR-001**: The system MUST [describe one behaviour]

## Success Criteria

- **SC-001**: [Describe one result that can be measured]
`;

/** A name without a number gets a timestamp, so that it cannot clash with another feature. */
export function starter(kind: string, name: string | undefined): ExampleFiles {
  if (name === undefined)
    throw new CannotCheck(`Give it a name, such as: specgate new ${kind} 001-user-login`);
  const timestamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const numbered = hasShortNumber(name) ? undefined : featureFolderOf(`specs/${name}/spec.md`);
  const folder = numbered ?? `specs/${timestamp}-${name}`;
  return { [`${folder}/spec.md`]: `# Feature Specification: ${name}\n\n${SECTIONS}` };
}
