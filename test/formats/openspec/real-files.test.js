import assert from 'node:assert/strict';
import { test } from 'node:test';
import { requirement, STATEMENT, specOf } from '../../../src/formats/openspec/rules/examples.ts';
import { faultsIn } from '../../support/in-memory.js';

const scenario = (steps) => specOf(requirement('Alarm', STATEMENT, `#### Scenario: Time is up\n${steps}\n`));
const rules = async (files) => (await faultsIn(files)).map((fault) => fault.split(' ')[1]);

for (const [name, steps, expected] of [
  ['a scenario that stops after WHEN', '- **WHEN** a timer ends', ['scenario-steps']],
  ['a scenario in code', '```js\nassert(oven.beeps);\n```', []],
  ['a comment mark in a code span', '- **WHEN** a name holds `<!--`\n- **THEN** it is shown', []],
  ['a gap in a step', '- **WHEN** [condition]\n- **THEN** it beeps', ['placeholder']],
  ['data in brackets', '- **WHEN** the log holds [system, user("hi")]\n- **THEN** it beeps', []],
  ['a vague word', '- **WHEN** a timer ends\n- **THEN** it beeps properly', []],
]) {
  test(name, async () => assert.deepEqual(await rules(scenario(steps)), expected));
}
