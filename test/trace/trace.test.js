import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { annotationLines } from '../../src/trace/annotations.ts';
import { measureCoverage } from '../../src/trace/coverage.ts';
import { coverageReport } from '../../src/trace/coverage-report.ts';
import { readRequirements } from '../../src/trace/requirements/read.ts';
import { traceTests } from '../../src/trace/trace.ts';
import { checkerOf } from '../support/in-memory.js';
import { scratchRepo } from '../support/repo.js';

const spec = (...criteria) =>
  `### Requirement 1: Pets\n\n#### Acceptance Criteria\n\n${criteria.map((text, index) => `${index + 1}. ${text}`).join('\n')}\n`;
const PETS = {
  '.kiro/specs/pets/requirements.md': spec('THE Shelter SHALL list pets', 'THE Shelter SHALL add pets'),
};
const NUMBERED = {
  'docs/vets.md':
    '## Vets\n**REQ-F-001**: List\n- The system shall list vets\n\n### REQ-F-002: Add\nIt shall add vets.\n\n## Rest\n| REQ-NF-003 | Answer in 1 s |\n| REQ-F-001 | again |\n',
};

async function itemsOf(files, paths) {
  return (await readRequirements(await checkerOf(files), paths)).flatMap((source) => source.items);
}

async function trace(files, paths) {
  const checker = await checkerOf(files);
  const { requirements, problems } = await traceTests(checker.files, await readRequirements(checker, paths));
  const covered = requirements.flatMap(({ reference, tests }) =>
    tests.map(({ name }) => `${reference} ${name}`),
  );
  return { covered, problems: problems.map(({ kind, line }) => `${kind} ${line}`), requirements };
}

test('criteria are classified with a reason, and the author has the last word', async () => {
  const items = await itemsOf({
    '.kiro/specs/pets/requirements.md': spec(
      'WHEN a button is clicked THE Shelter SHALL return 404',
      'THE Shelter SHALL show a tooltip',
      'THE Shelter SHALL keep daily backups',
      'THE Shelter SHALL be easy to use',
      'THE Shelter SHALL list pets <!-- specgate: deferred until spring -->',
    ),
  });
  assert.deepEqual(
    items.map((item) => item.class),
    ['TESTABLE', 'UI-ONLY', 'INFRASTRUCTURE', 'AMBIGUOUS', 'DEFERRED'],
  );
  assert.match(items[1].reason, /"tooltip"/);
  assert.equal(items[4].reason, 'until spring');
});

test('a criterion whose class is not known is not called testable, and still counts', async () => {
  const { requirements } = await trace({
    '.kiro/specs/pets/requirements.md': spec(
      'THE Shelter SHALL return every pet',
      'THE Shelter SHALL support fostering',
      'THE Shelter SHALL show a tooltip',
    ),
    'a.test.js': "test('lists (Req 1.1)', f);\n",
  });
  const { counted, testable, unknown, combined } = measureCoverage(requirements);
  assert.deepEqual([counted, testable, unknown, combined.percent], [2, 1, 1, 50]);
  assert.match(
    coverageReport({ requirements, problems: [] }),
    /pets#1\.2 .*UNCOVERED.*not known to be testable/,
  );
});

test('a folder may hold REQ ids, numbered requirements and bare stories, each scoped by its file', async () => {
  const files = {
    ...NUMBERED,
    'docs/pets.md': spec('THE Shelter SHALL list pets'),
    'docs/ideas.md': '- As a keeper, I want alerts so that I feed on time\n',
  };
  const items = await itemsOf(files, ['docs']);
  assert.deepEqual(
    items.map((item) => item.reference),
    ['ideas#1', 'pets#1.1', 'vets#REQ-F-001', 'vets#REQ-F-002', 'vets#REQ-NF-003'],
  );
  assert.equal(items[2].text, 'List The system shall list vets');
});

test('annotations are read in each language, above or inside their test', async () => {
  const { covered, problems, requirements } = await trace(
    {
      ...NUMBERED,
      'src/test/VetTest.java': '@Test\n@DisplayName("REQ-F-001: lists")\nvoid lists() {\n}\n',
      'tests/test_vets.py':
        '@pytest.mark.requirement("REQ-F-002")\ndef test_a():\n    pass\n\ndef test_b():\n    """\n    Requirements: REQ-NF-003\n    Exercises: the speed\n    of the list\n    """\n',
      'vets_test.go': '// Requirements covered: REQ-F-001–002\nfunc TestEndToEndFlow(t *testing.T) {\n}\n',
      'vets.test.ts': "it('REQ-F-002: adds', () => {});\nit('404: unknown vet', () => {});\n",
      'src/vets.ts': '// Requirements: REQ-F-999\n',
    },
    ['docs'],
  );
  assert.deepEqual(covered, [
    'vets#REQ-F-001 lists',
    'vets#REQ-F-001 TestEndToEndFlow',
    'vets#REQ-F-002 test_a',
    'vets#REQ-F-002 REQ-F-002: adds',
    'vets#REQ-F-002 TestEndToEndFlow',
    'vets#REQ-NF-003 test_b',
  ]);
  assert.deepEqual(problems, []);
  assert.equal(requirements[0].tests[1].kind, 'e2e');
  assert.equal(requirements[2].tests[0].exercises, 'the speed of the list');
});

test('orphaned, ambiguous, skipped and outdated citations do not count', async () => {
  const [first] = await itemsOf(PETS);
  const generated = annotationLines([first], 'the list')
    .map((line) => `// ${line}\n`)
    .join('');
  const tests = `${generated}test('a', f);\n// Requirements: pets#9.9\ntest('b', f);\n// Requirements: 1.1\ntest('c', f);\n// Requirements: pets#1.2\ntest.skip('d', f);\n`;
  const files = {
    ...PETS,
    '.kiro/specs/vets/requirements.md': spec('THE Shelter SHALL list vets'),
    'all.test.js': tests,
  };
  const before = await trace(files);
  assert.deepEqual(
    [before.covered, before.problems],
    [['pets#1.1 a'], ['orphaned 5', 'ambiguous 7', 'skipped 9']],
  );

  const after = await trace({
    ...files,
    '.kiro/specs/pets/requirements.md': spec('THE Shelter SHALL hide pets', 'THE Shelter SHALL add pets'),
  });
  assert.deepEqual([after.covered, after.problems[0]], [[], 'outdated 1']);
});

test('trace writes its report and gates on coverage', (t) => {
  const repo = scratchRepo(t, {
    ...PETS,
    'test/pets.test.js': "// **Validates: Requirements 1.1**\ntest('lists | <b>', f);\n",
  });
  assert.equal(repo.specgate(['trace', '--min-coverage', '50']).status, 0);
  const report = repo.read('TestsToSpecCoverage.md');
  assert.match(report, /\| Combined coverage \| 1 \| 50% \|/);
  assert.match(report, /\| pets#1\.1 \| 1 \| - \| PARTIAL \|/);
  assert.match(report, /\| pets#1\.2 \| .*:6 \| UNCOVERED \| No test cites it\. /);
  assert.ok(report.includes('lists \\| \\<b>'));

  const failed = repo.specgate(['trace', '--min-coverage', '51']);
  assert.deepEqual([failed.status, failed.stderr], [1, 'Combined coverage is 50%; expected at least 51%.\n']);

  symlinkSync('../outside.md', repo.path('link.md'));
  assert.match(repo.specgate(['trace', '--output', 'link.md']).stderr, /is a link/);
});

const HAND_WRITTEN = [
  ['a.test.js', "it.each([1, 2])('REQ-F-002: adds %s', () => {});", 'REQ-F-002: adds %s'],
  ['a.test.js', "it.each([\n  [1],\n])('REQ-F-002: adds', () => {});", 'REQ-F-002: adds'],
  ['ATest.kt', '// Requirements: REQ-F-002\n@Test\nfun `adds a vet`() {}', 'adds a vet'],
  [
    'test_a.py',
    '@pytest.mark.requirement("REQ-F-002")\n@pytest.mark.parametrize("x", [\n  1,\n])\ndef test_add(x): pass',
    'test_add',
  ],
  [
    'a.test.js',
    "describe.skip('off', () => {\n  it('REQ-F-002: off', () => {});\n});\nit('REQ-F-002: on', () => {});",
    'REQ-F-002: on',
  ],
  ['ATest.java', '@Disabled\nclass ATest {\n  @Tag("REQ-F-002")\n  void adds() {}\n}'],
  ['a_test.go', '// Requirements: REQ-F-002\nfunc TestAdd(t *testing.T) {\n\tt.Skip("later")\n}'],
];

for (const [name, code, counted] of HAND_WRITTEN) {
  test(`only a test that runs is counted, under its name: ${JSON.stringify(code)}`, async () => {
    const { covered } = await trace({ ...NUMBERED, [`tests/${name}`]: code }, ['docs']);
    assert.deepEqual(covered, counted ? [`vets#REQ-F-002 ${counted}`] : []);
  });
}
