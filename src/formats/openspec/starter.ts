import { CannotCheck } from '../../core/errors.ts';
import type { ExampleFiles } from '../../core/rule.ts';

const PURPOSE = '## Purpose\n\n[Describe what this capability is for, and who relies on it]\n';

const REQUIREMENT = `### Requirement: [Requirement name]

The system SHALL [describe one behaviour].

#### Scenario: [Scenario name]

- **WHEN** [describe the trigger]
- **THEN** [describe the result to observe]
`;

const PROPOSAL = `## Why

[Describe the problem that this change solves]

## What Changes

- [Describe one change]
`;

export function starter(kind: string, name: string | undefined): ExampleFiles {
  if (name === undefined) throw new CannotCheck(`Give it a name, such as: specgate new ${kind} user-login`);
  if (kind === 'openspec') {
    return {
      [`openspec/specs/${name}/spec.md`]: `# ${name}\n\n${PURPOSE}\n## Requirements\n\n${REQUIREMENT}`,
    };
  }
  if (name === 'archive')
    throw new CannotCheck('"archive" is where finished changes go. Choose another name.');
  const folder = `openspec/changes/${name}`;
  return {
    [`${folder}/proposal.md`]: PROPOSAL,
    [`${folder}/specs/${name}/spec.md`]: `${PURPOSE}\n## ADDED Requirements\n\n${REQUIREMENT}`,
    [`${folder}/tasks.md`]: '## 1. Implementation\n\n- [ ] 1.1 [Describe the first task]\n',
  };
}
