import { CannotCheck } from '../../core/errors.ts';
import type { ExampleFiles } from '../../core/rule.ts';

/** The shape to copy stands in a comment, so that the new spec can be committed before it is written. */
export function earsStarter(kind: string, name: string | undefined): ExampleFiles {
  if (name === undefined) throw new CannotCheck(`Name the spec: specgate new ${kind} user-login`);
  const [home, label] = kind === 'kiro' ? ['.kiro/specs', 'User Story'] : ['.specs', 'Objective'];
  const text = `# Requirements: ${name}

## Introduction

<!-- What is this feature for, and who uses it? -->

## Requirements

<!-- Move this block out of the comment, once for each requirement, and keep the patterns that you need.

### Requirement 1: [Title]

**${label}:** As a [role], I want [feature], so that [benefit]

#### Acceptance Criteria

1. THE [system] SHALL [response]
2. WHEN [event] THE [system] SHALL [response]
3. WHILE [state] THE [system] SHALL [response]
4. WHERE [option] THE [system] SHALL [response]
5. IF [unwanted condition] THEN THE [system] SHALL [response]
6. WHILE [state] WHEN [event] THE [system] SHALL [response]

-->

<!-- Later, beside this file:
design.md, with Overview (Purpose, Users, Impact), Architecture (a Mermaid diagram),
Components and Interfaces, and Data Models;
tasks.md, in which each task cites what it builds, as _Requirements: 1.1, 1.2_
-->
`;
  return { [`${home}/${name}/requirements.md`]: text };
}
