import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { FOLDER_MUTATIONS, TEXT_MUTATIONS } from '../../../scripts/corpus/openspec-mutations.js';
import { DEFAULT_CONFIG } from '../../../src/core/config.ts';
import { openspecLocator } from '../../../src/formats/openspec/discover.ts';
import {
  CHANGE,
  DELTA_PATH,
  deltaOf,
  rename,
  requirement,
  SCENARIO,
  STATEMENT,
  specOf,
  VALID_CHANGE,
  VALID_SPEC,
} from '../../../src/formats/openspec/rules/examples.ts';
import { checkerOf, checkFiles } from '../../support/in-memory.js';
import { findingsOf, rulesOf } from '../../support/repo.js';

const [[SPEC_PATH, SPEC]] = Object.entries(VALID_SPEC);
const DELTA = VALID_CHANGE[DELTA_PATH];
const edited = (from, to) => ({ [SPEC_PATH]: SPEC.replace(from, to) });
const inChange = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${CHANGE}/${name}`, text]));
const onBase = (delta) => ({ ...VALID_SPEC, [DELTA_PATH]: delta });
const renamed = (...pairs) => `## RENAMED Requirements\n${pairs.map((pair) => rename(...pair)).join('')}`;
const OWN_SCHEMA = {
  'openspec/schemas/lean/schema.yaml':
    'name: lean\nartifacts:\n  - { id: todo, generates: "todo/*.md" }\napply: { tracks: "todo/*.md" }\n',
};

/** Name, files, and each finding as `rule:line`. */
const CASES = [
  ['CRLF and capitals', { [SPEC_PATH]: SPEC.replace('Purpose', 'PURPOSE').replaceAll('\n', '\r\n') }, []],
  ['a requirement in a fence', specOf(`${requirement()}\`\`\`\n### Requirement: Alarm\n\`\`\`\n`), []],
  ['an indented statement', specOf(requirement('Alarm', `\n    ${STATEMENT}`)), []],
  [
    'steps in a fence',
    specOf(requirement('Alarm', STATEMENT, '#### Scenario: A\n```\nWhen a\nThen b\n```\n')),
    [],
  ],
  ['notes beside a scenario', specOf(`${requirement()}#### Notes\nLoud.\n`), []],
  [
    'a label before the statement',
    specOf(requirement('Alarm', '**Rule**: it SHALL beep\nIt beeps.')),
    ['no-keyword:7'],
  ],
  ['requirements without their section', edited('## Requirements', ''), ['no-requirements:1']],
  ['a keyword in the heading alone', specOf(requirement('It SHALL beep', '')), ['no-statement:5']],
  [
    'a scenario with no steps',
    specOf(requirement('Alarm', STATEMENT, '#### Scenario: A\n')),
    ['no-scenario:5'],
  ],
  ['a divider under Requirements', specOf(`### Sound\n${requirement()}`), ['no-scenario:5']],
  [
    'a repeat with closing marks',
    specOf(requirement() + requirement('Alarm ###')),
    ['duplicate-requirement:11'],
  ],
  [
    'a gap as the Purpose',
    specOf(requirement(), '[Describe what this is for, and who relies on it today]'),
    ['placeholder:2'],
  ],
  ['a Spanish "Todo"', edited('Lets', 'Todo lets'), []],
  ['a quoted conflict', specOf(`${requirement()}\`\`\`\n<<<<<<< HEAD\n\`\`\`\n`), []],
  [
    'scenarios that differ in code',
    specOf(
      requirement('Alarm', STATEMENT, ['`a_b`', '`a b`'].map((code) => `${SCENARIO}- ${code}\n`).join('')),
    ),
    [],
  ],
  [
    'a proposal alone',
    inChange({ 'proposal.md': 'Why', '.openspec.yaml': 'schema: spec-driven' }),
    ['proposal-only:1'],
  ],
  [
    'a conflict in the design',
    { ...VALID_CHANGE, ...inChange({ 'design.md': 'a\n<<<<<<< HEAD\n' }) },
    ['conflict-markers:2'],
  ],
  ['a delta at the top of specs/', inChange({ 'specs/spec.md': DELTA }), ['misplaced-delta:1']],
  ['a delta beside specs/', inChange({ 'proposal.md': `Why\n${DELTA}` }), ['misplaced-delta:2']],
  ['a proposal that quotes its delta', { ...VALID_CHANGE, ...inChange({ 'proposal.md': DELTA }) }, []],
  [
    'skip_specs without a schema',
    inChange({ '.openspec.yaml': '# Tooling\nskip_specs: true' }),
    ['skip-specs:2'],
  ],
  [
    'skip_specs in broken YAML',
    inChange({ '.openspec.yaml': 'schema: [\nskip_specs: true' }),
    ['skip-specs:2'],
  ],
  [
    'skip_specs with a schema of the project',
    { ...OWN_SCHEMA, ...inChange({ '.openspec.yaml': 'schema: lean\nskip_specs: true' }) },
    [],
  ],
  [
    'the tasks that a schema tracks',
    {
      ...OWN_SCHEMA,
      ...VALID_CHANGE,
      'openspec/config.yaml': 'schema: lean',
      ...inChange({ 'todo/a.md': '\n- a', 'tasks.md': '## 1.\n- [ ] 2.1 a' }),
    },
    ['no-checkboxes:2'],
  ],
  ['a removal as a bullet', onBase('## REMOVED Requirements\n- `### Requirement: Alarm`\n'), []],
  [
    'a removal in another case',
    onBase('## REMOVED Requirements\n### Requirement: alarm\n'),
    ['unmatched-header:2'],
  ],
  ['MODIFIED with no base', deltaOf('MODIFIED', requirement()), ['unmatched-header:2']],
  [
    'a rename and then a change',
    onBase(`${renamed(['Alarm', 'Beep'])}## MODIFIED Requirements\n${requirement('Beep')}`),
    [],
  ],
  ['a rename that is already applied', onBase(renamed(['Beep', 'Alarm'])), []],
  [
    'a scenario lost across two renames',
    onBase(
      `${renamed(['Alarm', 'B'], ['B', 'C'])}## MODIFIED Requirements\n${requirement('C').replace('Time is up', 'X')}`,
    ),
    ['dropped-scenario:7'],
  ],
  [
    'MODIFIED under the old name',
    onBase(`${renamed(['Alarm', 'Beep'])}## MODIFIED Requirements\n${requirement()}`),
    ['conflicting-operations:5', 'unmatched-header:5'],
  ],
  ['an addition that is already applied', onBase(DELTA), []],
];

for (const [name, files, expected] of CASES) {
  test(name, async () => {
    const report = await checkFiles(files);
    assert.ok(report.specs.length > 0);
    assert.deepEqual(
      findingsOf(report).map(({ rule, line }) => `${rule.replace('openspec/', '')}:${line}`),
      expected,
    );
  });
}

test('a heading that OpenSpec would not see is named as the cause', async () => {
  const causes = [
    [edited('## Purpose', 'Purpose\n---'), /does not recognise the heading on line 1/],
    [edited('#### Scenario: Time is up', '**Scenario: Time is up**'), /Bold text/],
    [edited('## Requirements', '- ```\n  a\n  ```\n## Requirements'), /takes line 7 for code/],
  ];
  for (const [files, cause] of causes)
    assert.match(findingsOf(await checkFiles(files), 'error')[0].message, cause);
});

test('specs and active changes are found at any depth, and nothing else is', async () => {
  const report = await checkFiles({
    'app/openspec/specs/oven/archive/spec.md': SPEC,
    'app/openspec/specs/001-oven/spec.md': SPEC,
    'app/openspec/changes/a/specs/oven/spec.md': DELTA,
    'app/openspec/changes/archive/2025-01-01-b/proposal.md': '',
    'app/openspec/changes/README.md': '',
    'app/openspec/specs/.draft/spec.md': '',
    'src/openspec/changes/parser/index.ts': '',
  });
  assert.deepEqual(
    report.specs.map((spec) => spec.path),
    ['app/openspec/changes/a', 'app/openspec/specs/001-oven', 'app/openspec/specs/oven/archive'],
  );
});

test('requirements, tasks and progress leave out what is commented', async () => {
  const files = {
    ...deltaOf('ADDED', `${requirement()}<!--\n${requirement('Old')}-->\n`),
    ...inChange({ 'tasks.md': '## 1. A\n- [x] 1.1 Wire\n  it\n- [ ] Test\n<!--\n- [ ] 1.3 No\n-->\n' }),
  };
  const checker = await checkerOf(files);
  const { format, model } = await checker.load(checker.discover()[0]);
  assert.deepEqual(
    format.requirements(model).map(({ id, text, criteria }) => [id, text, criteria.map((each) => each.id)]),
    [['Alarm', STATEMENT, ['Alarm/Time is up']]],
  );
  assert.deepEqual(
    format.tasks(model).map(({ id, title, done }) => [id, title, done]),
    [
      ['1.1', 'Wire it', true],
      ['2', 'Test', false],
    ],
  );
  assert.deepEqual(format.progress(model), { tasks: { done: 1, total: 2 } });
});

test('a starter has nothing wrong with it but its gaps', async () => {
  const format = await openspecLocator.open();
  for (const kind of openspecLocator.starterKinds(DEFAULT_CONFIG)) {
    const report = await checkFiles(format.starter(kind, 'login'));
    assert.deepEqual([report.ok, ...new Set(rulesOf(report))], [true, 'openspec/placeholder']);
  }
});

test('any run of edits gives findings on lines that exist', async () => {
  const edits = fc.array(fc.constantFrom(...Object.values(TEXT_MUTATIONS)), { maxLength: 5 });
  const moves = fc.constantFrom((files) => files, ...Object.values(FOLDER_MUTATIONS));
  await fc.assert(
    fc.asyncProperty(edits, moves, fc.infiniteStream(fc.nat()), async (mutations, move, choices) => {
      const pick = (options) => options[choices.next().value % options.length];
      const mutated = (text) => mutations.reduce((result, mutate) => mutate(result, pick), text);
      const files = {
        [SPEC_PATH]: mutated(SPEC),
        ...inChange(move({ 'specs/timers/spec.md': mutated(DELTA) }, pick)),
      };
      for (const { file, line } of findingsOf(await checkFiles(files)))
        assert.ok(line >= 1 && line <= files[file].split('\n').length);
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) },
  );
});
