import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { matchesPattern } from '../../../src/formats/ears/rules/patterns.ts';
import { earsSpec, KIRO, requirement, STRICT } from '../../support/ears.js';
import { checkFiles } from '../../support/in-memory.js';
import { findingsOf } from '../../support/repo.js';

const OTHERS = requirement(2, 'THE Lamp SHALL glow', 'THE Fan SHALL spin', 'THE Door SHALL lock');
const judge = async (folder, ...criteria) =>
  findingsOf(await checkFiles(earsSpec(folder, { requirements: requirement(1, ...criteria) + OTHERS })));
const brief = (findings) => findings.map(({ rule, severity }) => `${severity} ${rule.slice(5)}`).sort();

for (const criterion of [
  'THE Oven SHALL beep',
  'WHEN time ends, THE Oven SHALL beep',
  'WHILE hot THE Oven SHALL lock',
  'WHERE a grill is fitted THE Oven SHALL offer it',
  'IF the door opens THEN THE Oven SHALL NOT heat',
  'WHILE hot WHEN the door opens THE Oven SHALL warn',
  'WHEN done THEN THE Oven SHALL beep',
  'THE Oven SHALL say that the door must close',
  '**WHEN** time ends **THE** Oven **SHALL** beep',
  'WHEN time ends\n   THE Oven\nSHALL beep',
  'WHEN\u00a0time ends\tTHE Oven  SHALL beep',
  'IF it is missing THEN THE Oven SHALL return\n   404. It then stops',
  'WHEN done THE Oven SHALL wait\n   2.5 seconds',
  'THE Oven SHALL show:\n   - the time\n   - the heat',
  'WHEN done:\n   - THE Oven SHALL beep',
  'WHEN the tray is 5" wide THE Oven SHALL use the 3" rack',
  'THE Oven SHALL print "you SHALL act quickly"',
  'WHEN 終了 THE システム SHALL 通知する',
]) {
  test(`strict accepts ${JSON.stringify(criterion)}`, async () => {
    assert.deepEqual(await judge(STRICT, criterion), []);
  });
}

for (const [criterion, rules, fix, isSafe] of [
  ['WHEN done THE Oven should beep', ['modal'], 'WHEN done THE Oven SHALL beep', true],
  ['THE Oven MUST not heat', ['modal'], 'THE Oven SHALL NOT heat', true],
  ['THE Oven won’t heat', ['modal'], 'THE Oven SHALL NOT heat', true],
  ['WHEN it will rain THE Oven will beep', ['modal'], 'WHEN it will rain THE Oven SHALL beep', true],
  ['THE Oven MAY beep', ['modal'], 'THE Oven SHALL beep', false],
  ['THE Oven logs what cooks must do', ['modal'], 'THE Oven logs what cooks SHALL do', false],
  [
    'WHEN it will rain THE Oven beeps',
    ['modal'],
    'WHEN it will rain THE <system> SHALL <response: THE Oven beeps>',
  ],
  ['THE CLI prints `x SHALL y`', ['modal']],
  [
    'WHEN the cook taps the pad the system SHALL beep',
    ['keyword-case'],
    'WHEN the cook taps the pad THE System SHALL beep',
    false,
  ],
  [
    'When done, the owner of the tray shall leave',
    ['keyword-case'],
    'WHEN done, THE owner of the tray SHALL leave',
    true,
  ],
  ['WHEN done THEN the Oven SHALL beep', ['keyword-case'], 'WHEN done THEN THE Oven SHALL beep', true],
  ['WHEN a cook opens the door it SHALL stop', ['keyword-case'], undefined, false],
  ['IF hot, THE Oven SHALL lock', ['missing-then'], 'IF hot, THEN THE Oven SHALL lock', true],
  ['IF hot, **THE** Oven SHALL lock', ['missing-then'], 'IF hot, **THEN THE** Oven SHALL lock', true],
  ['IF hot then THE Oven SHALL lock', ['keyword-case'], 'IF hot THEN THE Oven SHALL lock', true],
  [
    'if hot, the system must lock',
    ['keyword-case', 'missing-then', 'modal'],
    'IF hot, THEN THE System SHALL lock',
    true,
  ],
  [
    'The system administrator must approve',
    ['keyword-case', 'modal'],
    'THE system administrator SHALL approve',
    false,
  ],
  ['The system clock shall tick', ['keyword-case'], 'THE system clock SHALL tick', true],
  ['WHEN hot, the Oven Fan should run', ['keyword-case', 'modal'], 'WHEN hot, THE Oven Fan SHALL run', true],
  ['THE Oven knows it must stop', ['modal'], undefined, false],
  ['IF hot the fan inside the Oven SHALL run', ['keyword-case', 'missing-then'], undefined, false],
  ['IF the door, the lid or a vent opens it SHALL stop', ['keyword-case', 'missing-then'], undefined, false],
  ['WHEN it rings and then the lid opens it SHALL stop', ['keyword-case'], undefined, false],
  ['WHEN locked, anyone using the system must wait', ['keyword-case', 'modal'], undefined, false],
  ['WHEN a cook says the Oven will burn, staff leave', ['keyword-case', 'modal'], undefined, false],
  ['After baking THE Oven SHALL cool', ['pattern'], 'WHEN baking THE Oven SHALL cool', false],
  ['Ovens SHALL beep', ['pattern'], 'THE Ovens SHALL beep', false],
  ['WHEN done THEN it SHALL beep', ['pattern'], 'WHEN done THEN THE System SHALL beep', false],
  ['THE SHALL beep', ['pattern'], 'THE <system> SHALL beep'],
  ['WHEN THE Oven SHALL beep', ['pattern'], 'WHEN <event> THE Oven SHALL beep'],
  ['THE Oven SHALL', ['pattern'], 'THE Oven SHALL <response>'],
  ['Beeps at zero', ['modal'], 'THE <system> SHALL <response: Beeps at zero>'],
]) {
  test(`strict diagnoses ${JSON.stringify(criterion)}`, async () => {
    const findings = await judge(STRICT, criterion);
    assert.deepEqual(
      brief(findings),
      rules.map((rule) => `error ${rule}`),
    );
    for (const finding of findings) {
      assert.equal(finding.line, 7);
      if (fix) assert.equal(finding.fix, fix);
      assert.equal(
        finding.edits?.every((edit) => edit.safe),
        isSafe,
      );
    }
  });
}

for (const [criteria, expected] of [
  [['WHEN done THEN the system SHALL beep', 'AND the lamp SHALL blink'], []],
  [['When done, the Oven shall beep', 'If hot, the Oven shall lock', 'The Oven may hum'], []],
  [['WHEN done THEN the Oven MAY hum'], []],
  [['WHEN done', 'THEN it SHALL beep'], []],
  [['~~The oven sings~~ (dropped)'], []],
  [
    ['**Alarms**\n   - WHEN done THEN the Oven SHALL beep\n   - WHEN hot THEN the Oven should lock'],
    ['error modal'],
  ],
  [['WHEN done THEN the Oven should beep'], ['error modal']],
  [['WHEN a cook may leave THEN the Oven should beep'], ['error modal']],
  [['WHEN done THEN it beeps'], ['warning modal']],
  [['THE Oven SHALL beep', 'AND the lamp blinks'], ['info modal']],
  [['THE Oven should stop and SHALL beep'], ['info modal']],
  [['After baking, the Oven SHALL cool'], []],
  [['IF hot, THE Oven SHALL lock'], []],
  [['THE Oven SHALL wait TBD'], ['warning placeholder']],
  [['It beeps', 'It hums quickly', 'It should glow', 'It cools'], ['info not-ears']],
  [
    ['IF hot THEN it should lock', 'IF cold THEN it must heat', 'IF dry THEN it will beep'],
    ['warning not-ears'],
  ],
  [['THE Oven SHALL heat quickly where possible and SHALL show time, heat, etc.'], []],
  [['THE Oven SHALL show "Cook quickly" and `etc`, as needed by the recipe'], []],
  [['The lamp shall glow.'], []],
]) {
  test(`kiro on ${JSON.stringify(criteria)}`, async () => {
    assert.deepEqual(brief(await judge(KIRO, ...criteria)), expected);
  });
}

test('a fault in a wrapped criterion is marked on its own line and word', async () => {
  const [{ line, column, endColumn }] = await judge(STRICT, 'WHEN 🍞 is done\n   THE Oven should beep');
  assert.deepEqual([line, column, endColumn], [8, 13, 19]);
});

test('the linear matcher agrees with the six regular expressions', () => {
  const six =
    /^(?:THE .+|(?:WHEN|WHILE|WHERE) .+ THE .+|IF .+ THEN THE .+|WHILE .+ WHEN .+ THE .+) SHALL .+$/;
  const word = fc.constantFrom(
    'WHEN',
    'WHILE',
    'WHERE',
    'IF',
    'THEN',
    'THEN THE',
    'THE',
    'THE',
    'SHALL',
    'SHALL',
    'the',
    'x',
    'x',
  );
  const sentence = fc.array(word, { maxLength: 10, size: 'max' }).map((words) => words.join(' '));
  fc.assert(
    fc.property(sentence, (text) => matchesPattern(text) === six.test(text)),
    { seed: 1, numRuns: 5000 },
  );
});
