import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toReport } from '../../../src/core/finding.ts';
import { deltaOf, requirement, STATEMENT, specOf } from '../../../src/formats/openspec/rules/examples.ts';
import { checkFiles, faultsIn } from '../../support/in-memory.js';

const scenario = (steps) => specOf(requirement('Alarm', STATEMENT, `#### Scenario: Time is up\n${steps}\n`));
const rules = async (files) => (await faultsIn(files)).map((fault) => fault.split(' ')[1]);

for (const [name, steps, expected] of [
  ['a scenario that stops after WHEN', '- **WHEN** a timer ends', ['scenario-steps']],
  ['a result in other words', '- **WHEN** a timer ends\n- It beeps', []],
  ['a demand in the WHEN step', '- **WHEN** a timer ends, it SHALL beep', []],
  ['TBD in an aside', '- **WHEN** it is hot (limit TBD by tests)\n- **THEN** it beeps', []],
  ['TBD as the result', '- **WHEN** it is hot\n- **THEN** TBD', ['placeholder']],
  ['the form of a value', '- **WHEN** it is hot\n- **THEN** it shows:\n  - Power: XX%', []],
  ['a number that is missing', '- **WHEN** it is hot\n- **THEN** the power drops by XX%', ['placeholder']],
  ['a wrapped word', '- **WHEN** it is empty\n- **THEN** it shows a\n  placeholder', []],
  ['a scenario in code', '```js\nassert(oven.beeps);\n```', []],
  ['a comment mark in a code span', '- **WHEN** a name holds `<!--`\n- **THEN** it is shown', []],
  ['a gap in a step', '- **WHEN** [condition]\n- **THEN** it beeps', ['placeholder']],
  ['data in brackets', '- **WHEN** the log holds [system, user("hi")]\n- **THEN** it beeps', []],
  ['a vague word', '- **WHEN** a timer ends\n- **THEN** it beeps properly', []],
]) {
  test(name, async () => assert.deepEqual(await rules(scenario(steps)), expected));
}

for (const [rule, files] of [
  ['openspec/short-purpose', specOf(requirement(), 'Timers.')],
  ['openspec/proposal-only', { 'openspec/changes/add-bell/proposal.md': '## Why\n\nIt is silent.\n' }],
]) {
  test(`${rule} is a note that fails --strict, unless the config sets its level`, async () => {
    const outcome = ({ ok, specs }) => [ok, specs[0].findings.find((each) => each.rule === rule).severity];
    const { specs } = await checkFiles(files);
    assert.deepEqual(outcome(toReport(specs)), [true, 'info']);
    assert.deepEqual(outcome(toReport(specs, true)), [false, 'warning']);
    const config = JSON.stringify({ rules: { [rule]: 'info' } });
    const lowered = await checkFiles({ ...files, 'specgate.config.json': config });
    assert.deepEqual(outcome(toReport(lowered.specs, true)), [true, 'info']);
  });
}

test('a change to a requirement that the main spec has in the wrong place gets a note that says so', async () => {
  const files = {
    ...specOf(`${requirement()}\n## Later\n${requirement('Snooze')}`),
    ...deltaOf('MODIFIED', requirement('Snooze')),
  };
  assert.deepEqual(await rules(files), ['outside-requirements']);
  const findings = (await checkFiles(files)).specs.flatMap((spec) => spec.findings);
  assert.match(
    findings.find(({ rule }) => rule === 'openspec/unmatched-header').message,
    /stands outside "## Requirements"/,
  );
});

for (const [purpose, expected] of [
  ['TBD — covers how a cook sets, pauses and hears the timers of the oven.', []],
  ['TBD - created by syncing change add-timers. Update Purpose after review.', ['purpose-placeholder']],
  ['TODO: describe what this capability does for the cook, and for the oven.', ['purpose-placeholder']],
  ['TBD - to be written once the team has agreed on what the timers will do.', ['purpose-placeholder']],
]) {
  test(`the Purpose "${purpose}" fails --strict, and warns only if it states nothing`, async () => {
    const files = specOf(requirement(), purpose);
    assert.deepEqual(await rules(files), expected);
    assert.equal(toReport((await checkFiles(files)).specs, true).ok, false);
  });
}

for (const [name, text, expected] of [
  ['exploration.md', '## Options\n\nA bell or a buzzer.\n', []],
  ['steps.md', '- [ ] Wire the bell\n', ['no-deltas']],
  ['bell.md', requirement(), ['no-deltas']],
  ['design.md', '## Decision\n\nA bell.\n', ['no-deltas']],
]) {
  test(`a change with nothing but ${name}`, async () =>
    assert.deepEqual(await rules({ [`openspec/changes/add-bell/${name}`]: text }), expected));
}
