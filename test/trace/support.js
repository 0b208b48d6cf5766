import { readRequirements } from '../../src/trace/requirements/read.ts';
import { traceTests } from '../../src/trace/trace.ts';
import { checkerOf } from '../support/in-memory.js';

/** A Kiro spec with requirements 1 and 2, each with the criteria 1, 1a, 2 and 3. */
export const KIRO = [1, 2]
  .map((number) => {
    const criteria = ['1', '1a', '2', '3'].map((id) => `${id}. THE Shop SHALL keep record ${number}${id}\n`);
    return `### Requirement ${number}\n\n#### Acceptance Criteria\n\n${criteria.join('')}`;
  })
  .join('\n');

export const SPEC_KIT = `# Feature Specification: Shop

## User Scenarios & Testing

### User Story 1 - Buy (Priority: P1)

**Acceptance Scenarios**:

1. **Given** a cart, **When** it is paid, **Then** an order is stored
2. **Given** no cart, **When** it is paid, **Then** nothing is stored

## Requirements

### Functional Requirements

${['001', '002', '003', '003a'].map((id) => `- **FR-${id}**: System MUST keep record ${id}\n`).join('')}`;

export async function traceOf(files, paths) {
  const checker = await checkerOf(files);
  const sources = await readRequirements(checker, paths);
  const { requirements, problems } = await traceTests(checker.files, sources);
  return {
    covered: requirements.filter(({ tests }) => tests.length > 0).map(({ reference }) => reference),
    kinds: problems.map(({ kind }) => kind),
    requirements,
    problems,
  };
}
