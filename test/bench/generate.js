// Specs and feature lists that all differ, from a fixed seed.
const NOUNS = [
  'order',
  'invoice',
  'parcel',
  'refund',
  'coupon',
  'review',
  'basket',
  'account',
  'report',
  'ticket',
  'message',
];
const VERBS = ['store', 'archive', 'export', 'reject', 'approve', 'index', 'encrypt', 'queue', 'merge'];
const EVENTS = [
  'is submitted',
  'expires',
  'is cancelled',
  'changes owner',
  'is imported',
  'is paid',
  'is reopened',
];

const pick = (words, seed) => words[(seed * 5 + (seed >> 3)) % words.length];
export const range = (count) => Array.from({ length: count }, (_item, index) => index);

function behaviour(seed) {
  return {
    trigger: `${pick(NOUNS, seed)} ${seed} ${pick(EVENTS, seed)}`,
    response: `${pick(VERBS, seed)} the \`${pick(NOUNS, seed + 3)}_${seed}\` record within ${(seed % 900) + 100} ms`,
  };
}

/** About 0.8 KB for each requirement. */
export function kiroSpec(id, requirementCount = 10) {
  const requirements = range(requirementCount).map((index) => {
    const criteria = range(6).map((number) => {
      const { trigger, response } = behaviour(id * 1000 + index * 6 + number);
      return `${number + 1}. WHEN ${trigger}, THE Service SHALL ${response}`;
    });
    const story = `**User Story:** As a clerk, I want to ${pick(VERBS, index)} each ${pick(NOUNS, id + index)}, so that ledger ${id} stays complete`;
    return `### Requirement ${index + 1}: Ledger ${id} part ${index}\n\n${story}\n\n#### Acceptance Criteria\n\n${criteria.join('\n')}\n`;
  });
  const tasks = range(requirementCount).map(
    (index) =>
      `- [ ] ${index + 1}. Build part ${index} of ledger ${id}\n  - _Requirements: ${index + 1}.1, ${index + 1}.2_`,
  );
  const design = `## Overview\n\nLedger ${id}.\n\n## Architecture\n\n\`\`\`mermaid\ngraph TD\n  A${id} --> B\n\`\`\`\n\n## Components and Interfaces\n\n- Writer ${id}\n\n## Data Models\n\nOne table.\n`;
  const folder = `.kiro/specs/ledger-${id}`;
  return {
    [`${folder}/requirements.md`]: `# Requirements Document\n\n## Requirements\n\n${requirements.join('\n')}`,
    [`${folder}/tasks.md`]: `# Implementation Plan\n\n${tasks.join('\n')}\n`,
    [`${folder}/design.md`]: `# Design\n\n${design}`,
  };
}

/** About 0.55 KB for each requirement. */
export function openSpec(id, requirementCount = 8) {
  const requirements = range(requirementCount).map((index) => {
    const scenarios = range(3).map((number) => {
      const { trigger, response } = behaviour(id * 1000 + index * 3 + number);
      return `#### Scenario: Case ${index}.${number}\n\n- **WHEN** ${trigger}\n- **THEN** ${response}\n`;
    });
    return `### Requirement: Ledger ${id} part ${index}\n\nThe service SHALL ${behaviour(id + index).response}.\n\n${scenarios.join('\n')}`;
  });
  const purpose = `Ledger ${id} keeps each ${pick(NOUNS, id)} of the shop, from its arrival to its removal.`;
  return {
    [`openspec/specs/ledger-${id}/spec.md`]: `# ledger-${id}\n\n## Purpose\n\n${purpose}\n\n## Requirements\n\n${requirements.join('\n')}`,
  };
}

export function manySpecs(count, spec) {
  return Object.assign({}, ...range(count).map((id) => spec(id)));
}

export function featureList(count, passingCount = 0) {
  const features = range(count).map((index) => ({
    id: `feature-${index}`,
    description: `A clerk can ${behaviour(index).response}`,
    steps: range(4).map(
      (step) => `When ${behaviour(index * 4 + step).trigger}, ${behaviour(index * 4 + step).response}`,
    ),
    tests: ['tests/ledger.test.js'],
    dependencies: index > 0 ? [`feature-${index - 1}`] : [],
    passes: index < passingCount,
  }));
  return {
    'features.json': { features },
    'tests/ledger.test.js': "require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));\n",
  };
}

export function otherFiles(count) {
  return Object.fromEntries(
    range(count).map((index) => [`src/m${index % 500}/file-${index}.js`, `export default ${index};\n`]),
  );
}
