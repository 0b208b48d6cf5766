import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { earsFormat } from '../../../src/formats/ears/format.ts';
import { earsSpec, KIRO, OBJECTIVE, requirement, STRICT } from '../../support/ears.js';
import { checkerOf, checkFiles } from '../../support/in-memory.js';
import { rulesOf } from '../../support/repo.js';

/** Everything that the product asks of a spec. */
async function exercise(folder, files) {
  const checker = await checkerOf(earsSpec(folder, files));
  const [spec] = checker.discover();
  const [{ verdict }, { model }] = [await checker.check(spec), await checker.load(spec)];
  earsFormat.markdown(model, verdict);
  earsFormat.tasks(model);
  return verdict.findings;
}

const UNITS = [
  'WHEN x THE ',
  'THE x SHALL ',
  'the ',
  'should ',
  'then ',
  ' ',
  '"',
  " '",
  '“',
  '`',
  '*',
  '_',
  '(',
  '[',
  '1.',
  '1',
  '1,',
  '1-',
  'A-',
  'A',
  '|',
  ',',
  '_Requirements: ',
  'as a ',
  'a word\n',
  '-',
];

for (const unit of UNITS) {
  test(`100 KB of ${JSON.stringify(unit)} takes linear time`, async () => {
    // Three of these in one file must stay within the limit on lines.
    const long = unit.repeat(100_000 / unit.length);
    const requirements = `### Requirement 1: ${long.replaceAll('\n', ' ')}.\n${OBJECTIVE} ${long}.\n#### Acceptance Criteria\n1. IF ${long} x must y\n2. THE x SHALL ${long}.\n3. THE y SHALL z\n`;
    const tasks = `- [ ] 1. ${long}.\n  - _Requirements: ${long}._\n`;
    const start = process.cpuUsage();
    await exercise(STRICT, { requirements, tasks, design: `## Overview\nx ${long}.` });
    const seconds = process.cpuUsage(start).user / 1e6;
    assert.ok(seconds < 5, `${seconds} s`);
  });
}

test('any mix of spec fragments is judged, with every finding inside its file', async () => {
  const fragment = fc.constantFrom(
    ...UNITS,
    '\n',
    '\n\n',
    '\n- ',
    '\n  - [x] ',
    '\n2. ',
    '\n1.1 ',
    '\n> ',
    '\t',
    '\n### Requirement 1',
    '\n## FR-2: ',
    '\n#### Acceptance Criteria\n',
    '\n**Objective:** ',
    '**US-1:**',
    'IF ',
    '<!--',
    '-->',
    '\n```\n',
    '要件',
    '🍞',
    '~~',
    'All',
    '\n## Architecture\n',
  );
  const text = fc.array(fragment, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
  const property = fc.asyncProperty(
    fc.constantFrom(STRICT, KIRO),
    text,
    text,
    async (folder, first, tasks) => {
      const files = { requirements: requirement(1, 'THE x SHALL y').trimEnd() + first, tasks, design: tasks };
      for (const { file, line, column, endLine, endColumn } of await exercise(folder, files)) {
        const lines = earsSpec(folder, files)[file].split('\n');
        assert.ok(
          column >= 1 &&
            endColumn <= lines[endLine - 1].length + 1 &&
            (line < endLine || column <= endColumn),
        );
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test('a file past the limit on lines is refused by name', async () => {
  const report = await checkFiles(earsSpec(STRICT, { requirements: 'x\n'.repeat(100_000) }));
  assert.deepEqual(rulesOf(report), ['ears/unreadable']);
});
