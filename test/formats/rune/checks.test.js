import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BEHAVIOR, FORMS, findingsIn, resultsIn, TESTS } from '../../support/rune.js';

const STRICT = { 'specgate.config.json': { profiles: { rune: 'strict' } } };
const [GUARD, EXPRESS, HEAVY, DEFAULT] = BEHAVIOR;
const withRules = (...behavior) => ({ behavior });
const withTest = (text) => ({ tests: [...TESTS, text] });

/** Changes to the valid spec, all that is then reported, and what the strict profile reports if it differs. */
const CASES = {
  'a valid spec': [{}, []],
  'S1: no INTENT': [{ intent: null }, ['C2 not-checked', 'S1 error']],
  'S1: no SIGNATURE': [{ signature: null }, ['C1 not-checked', 'S1 error', 'X5 not-checked']],
  'S1: an empty TESTS': [
    { tests: [] },
    [
      'C5 not-checked',
      'C6 not-checked',
      'S1 error',
      'X1 not-checked',
      'X2 not-checked',
      'X4 not-checked',
      'X5 not-checked',
    ],
  ],
  'C1: pseudocode': [{ signature: 'shipping_fee(weight, express)' }, ['C1 error', 'X5 not-checked']],
  'C2: three wrapped sentences': [
    {
      intent:
        'Gives the fee, e.g. 5.50 for a\nSmall parcel. Follows RFC 1149 and\n`Rates.v2. X`. It is in euros.',
    },
    [],
  ],
  'C2: four sentences': [
    { intent: 'Gives the fee. It is in euros. It is whole! Is it fair?' },
    ['C2 warning'],
  ],
  'C2: an implementation detail': [{ intent: 'Finds the fee using a binary search.' }, ['C2 warning']],
  'C2: another language': [
    { intent: 'Berechnet die Gebühr, die mit der Sendung fällig ist und nicht erstattet wird.' },
    ['C2 not-checked'],
  ],
  'C3: steps': [withRules(GUARD, EXPRESS, HEAVY, 'CALCULATE fee = 5', 'RETURN fee'), [], ['C3 error']],
  'C3: prose': [withRules(GUARD, 'Handle errors', EXPRESS, HEAVY, DEFAULT), ['C3 error']],
  'C3: no THEN': [
    withRules(GUARD, EXPRESS, 'WHEN weight > 10 return 12', DEFAULT),
    ['C3 error', 'X1 not-checked'],
  ],
  'C3: no action': [withRules(GUARD, EXPRESS, HEAVY, 'OTHERWISE'), ['C3 error']],
  'C3: lower case': [
    withRules(GUARD, EXPRESS, 'when weight > 10 then return 12', DEFAULT),
    ['C3 warning'],
    ['C3 error'],
  ],
  'C4: a rule after OTHERWISE': [
    { behavior: [...BEHAVIOR, 'OTHERWISE return 5'] },
    ['C4 error', 'X1 warning'],
  ],
  'C4: a late validation': [withRules(HEAVY, GUARD, EXPRESS, DEFAULT), ['C4 warning']],
  'C4: a rule after RETURN': [
    withRules(GUARD, EXPRESS, 'RETURN fee', HEAVY),
    ['C4 warning', 'X1 error'],
    ['C3 error', 'C4 warning', 'X1 error'],
  ],
  'C5: two tests': [{ behavior: [GUARD, DEFAULT], tests: [TESTS[0], TESTS[3]] }, ['C5 error']],
  'C5: one test three times': [
    { behavior: [GUARD, DEFAULT], tests: [TESTS[0], TESTS[3], TESTS[3]] },
    ['C5 error'],
  ],
  'C5: no boundary': [
    {
      tests: [
        'shipping_fee(5) == 5',
        'shipping_fee(50) == 12',
        'shipping_fee(5, True) == 20',
        'shipping_fee(-9) raises ValueError',
      ],
    },
    ['C5 warning'],
  ],
  'C5: no error case': [{ tests: TESTS.slice(0, 3) }, ['C5 warning', 'X1 error']],
  'C5: a function that cannot fail': [{ behavior: BEHAVIOR.slice(1), tests: TESTS.slice(0, 3) }, []],
  'C6: await': [withTest('await shipping_fee(3) returns int'), [], ['C6 error']],
  'C6: an indexed result': [withTest('shipping_fee(3)[0] == 5'), [], ['C6 error']],
  'C6: several lines': [withTest('weight = 11\nfee = shipping_fee(weight)\nfee > 5'), [], ['C6 error']],
  'C6: prose': [withTest('handles heavy parcels'), ['C6 warning'], ['C6 error']],
  'C6: prose after the call': [withTest('shipping_fee(3) works'), ['C6 warning'], ['C6 error']],
  'C6: brackets in prose': [withTest('Idempotent (same input, same fee)'), ['C6 warning'], ['C6 error']],
  'C6: no result': [withTest('shipping_fee(3) =='), ['C6 error']],
  'C6: one equals sign': [withTest('shipping_fee(3) = 5'), ['C6 error']],
  'C6: an open bracket': [withTest('shipping_fee(3 == 5'), ['C6 error']],
  'X1: an untested rule': [{ tests: TESTS.toSpliced(1, 1) }, ['X1 error']],
  'X1: an untested default': [{ tests: TESTS.slice(1) }, ['X1 warning']],
  'X1: a test that an earlier rule takes': [
    { tests: TESTS.with(1, 'shipping_fee(11, True) == 20') },
    ['X1 error'],
  ],
  'X1: a prose test that may cover the rule': [
    { tests: TESTS.with(1, 'heavy parcels cost more') },
    ['C6 warning', 'X1 warning'],
    ['C6 error', 'X1 warning'],
  ],
  'X1: another result': [withTest('shipping_fee(11, True) == 12'), ['X1 error']],
  'X1: a result in place of an error': [withTest('shipping_fee(-1) == 5'), ['X1 error']],
  'X1: an error in place of a result': [withTest('shipping_fee(99) raises ValueError'), ['X1 error']],
  'X1: another error': [withTest('shipping_fee(-1) raises KeyError'), ['X1 error']],
  'X1: a more general error': [withTest('shipping_fee(-1) raises Exception'), []],
  'X1: a fixture as argument': [withTest('shipping_fee(heavy_parcel) == 12'), []],
  'X1: a condition in prose': [
    withRules(GUARD, 'WHEN it is a holiday THEN return the holiday fee', EXPRESS, HEAVY, DEFAULT),
    ['X1 not-checked'],
  ],
  'X1: an error that no test expects': [
    withRules(GUARD, 'WHEN the rates are down THEN raise TimeoutError', EXPRESS, HEAVY, DEFAULT),
    ['X1 error'],
  ],
  'X1: a step that changes the argument': [
    {
      behavior: [GUARD, 'ROUND weight up', EXPRESS, HEAVY, DEFAULT],
      ...withTest('shipping_fee(9.99) == 12'),
    },
    [],
    ['C3 error'],
  ],
  'X1: an error that is returned as text': [
    {
      behavior: BEHAVIOR.with(0, 'WHEN weight <= 0 THEN return an error message'),
      tests: TESTS.with(3, 'shipping_fee(0) == "too light"'),
    },
    [],
  ],
  'X1: commas in a result in prose': [
    {
      behavior: BEHAVIOR.with(2, 'WHEN weight > 10 THEN return a list of base fee, surcharge'),
      tests: TESTS.with(1, 'shipping_fee(11) == []'),
    },
    [],
  ],
  'X1: a return after another action': [
    {
      behavior: BEHAVIOR.with(2, 'WHEN weight > 10 THEN log it and return 12'),
      ...withTest('shipping_fee(20) == 5'),
    },
    ['X1 error'],
  ],
  'X1: a return with a proviso': [
    {
      behavior: BEHAVIOR.with(1, 'WHEN express is True THEN return 20 if a van is free'),
      ...withTest('shipping_fee(2, True) == 5'),
    },
    [],
  ],
  'X1: case that INTENT says to ignore': [
    {
      intent: 'Gives the fee, ignoring case.',
      signature: 'def shipping_fee(zone: str) -> int',
      behavior: ['WHEN zone is "eu" THEN return 2', DEFAULT],
      tests: ['shipping_fee("eu") == 2', 'shipping_fee("EU") == 2', 'shipping_fee("") == 5'],
    },
    [],
  ],
  'X1: rules in prose that outnumber their tests': [
    {
      behavior: [
        GUARD,
        'WHEN it is a holiday THEN return 7',
        'WHEN it is a Sunday THEN return 7',
        EXPRESS,
        HEAVY,
        DEFAULT,
      ],
      ...withTest('shipping_fee(4) == 7'),
    },
    ['X1 warning'],
  ],
  'X1: the assertion of a test framework': [
    { tests: TESTS.with(3, 'expect(() => shipping_fee(0)).toThrow()') },
    [],
    ['C6 error'],
  ],
  'X1: a test with a proviso': [
    withTest('shipping_fee(3) raises OSError when the scales are off'),
    ['X3 warning'],
    ['C6 error', 'X3 warning'],
  ],
  'X1: a result that is a pattern': [
    {
      behavior: BEHAVIOR.with(2, 'WHEN weight > 10 THEN return "N kg over"'),
      tests: TESTS.with(1, 'shipping_fee(11) == "1 kg over"'),
    },
    [],
  ],
  'X1: a number with a unit': [{ behavior: BEHAVIOR.with(2, 'WHEN weight > 1M THEN return 12') }, []],
  'X2: tested edge cases': [{ edges: ['weight = 10: returns 5', 'zero weight: raises ValueError'] }, []],
  'X2: an untested edge case': [{ edges: ['negative weight: raises ValueError'] }, ['X2 warning']],
  'X2: an edge case that its test contradicts': [{ edges: ['weight = 10: returns 12'] }, ['X2 warning']],
  'X2: an error that no test expects': [
    { edges: ['scales are broken: raises OverflowError'] },
    ['X2 warning'],
  ],
  'X2: an edge case in prose': [{ edges: ['odd shapes: no surcharge'] }, ['X2 not-checked']],
  'X3: an enforced constraint': [{ constraints: ['weight: must be positive', 'express: boolean'] }, []],
  'X3: a constraint with no rule': [
    {
      behavior: [EXPRESS, DEFAULT],
      tests: ['shipping_fee(0) == 5', TESTS[0], TESTS[2]],
      constraints: ['weight: must be positive'],
    },
    ['X3 warning'],
  ],
  'X3: a tested constraint with no rule': [
    { behavior: BEHAVIOR.slice(1), constraints: ['weight: above zero'] },
    ['X3 warning'],
  ],
  'X4: the same message': [withTest("shipping_fee(-1) raises ValueError('Weight must be positive')"), []],
  'X4: another message': [withTest("shipping_fee(-1) raises ValueError('Too light')"), ['X4 error']],
  'X4: a filled placeholder': [
    {
      behavior: BEHAVIOR.with(0, 'WHEN weight <= 0 THEN raise ValueError(f"Bad weight {weight} kg")'),
      ...withTest('shipping_fee(-1) raises ValueError("Bad weight -1 kg")'),
    },
    [],
  ],
  'X4: another message in a result': [
    {
      behavior: BEHAVIOR.with(0, 'WHEN weight <= 0 THEN return (False, "Too light")'),
      tests: TESTS.with(3, 'shipping_fee(0) == (False, "No weight")'),
    },
    ['X4 error'],
  ],
  'X5: another name': [withTest('shipping_cost(3) == 5'), ['X5 error']],
  'X5: another name in every test': [
    { tests: TESTS.map((text) => text.replace('shipping_', '')) },
    ['X5 error'],
  ],
  'X5: too many arguments': [withTest('shipping_fee(3, False, 1) == 5'), ['X5 error']],
  'X5: an unknown keyword': [withTest('shipping_fee(3, expres=False) == 5'), ['X5 error']],
  'X5: a helper around the call': [withTest('abs(shipping_fee(3)) == 5'), [], ['C6 error']],
  'a leftover placeholder': [withTest('shipping_fee(<usual input>) == 5'), ['template warning']],
};

for (const [form, filesOf] of Object.entries(FORMS)) {
  for (const [title, [changes, expected, strict = expected]] of Object.entries(CASES)) {
    test(`${form}, ${title}`, async () => {
      assert.deepEqual(await resultsIn(filesOf(changes)), expected);
      assert.deepEqual(await resultsIn({ ...filesOf(changes), ...STRICT }), strict);
    });
  }

  test(`${form}: an untested rule is reported on its line, with a test to add`, async () => {
    const files = filesOf({ tests: TESTS.toSpliced(2, 1) });
    const [{ line, message, fix }] = await findingsIn(files);
    assert.ok(Object.values(files)[0].split('\n')[line - 1].endsWith(EXPRESS));
    assert.equal(message, `BEHAVIOR rule "${EXPRESS}" has no corresponding test.`);
    assert.equal(fix, 'Add test: shipping_fee(10, True) == 20');
  });
}
