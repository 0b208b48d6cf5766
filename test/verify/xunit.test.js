import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTrx } from '../../src/proof/results.ts';
import { loadGrammar } from '../../src/syntax/grammar.ts';
import { xunit } from '../../src/verify/emit/xunit.ts';
import { readFailure } from '../../src/verify/run/diagnose.ts';
import { AWKWARD, AWKWARD_FILES } from '../support/awkward-api.js';
import { planOf } from '../support/plan.js';
import { sample } from '../support/verify.js';

test('the C# grammar accepts every xUnit file, and finds awkward text inside a string', async () => {
  const parse = await loadGrammar('c-sharp');
  const designs = [sample('library', 'api.md'), sample('boards', 'api.md'), AWKWARD_FILES['openapi.json']];
  const suites = (await Promise.all(designs.map((each) => planOf(each)))).flatMap((plan) => plan.suites);
  const outline = (root) => ({
    hasError: root.hasError,
    methods: root.descendantsOfType('method_declaration').length,
    strings: root.descendantsOfType('string_literal').map(({ text }) => text),
  });
  const files = suites.map((suite) => parse(xunit.suite(suite).join('\n'), outline));
  assert.equal(parse(xunit.support(), outline).hasError, false);
  assert.deepEqual(
    files.map(({ hasError, methods }) => [hasError, methods]),
    suites.map(({ tests }) => [false, tests.length]),
  );
  assert.ok(files.flatMap(({ strings }) => strings).some((literal) => JSON.parse(literal) === AWKWARD));
});

test('a TRX file gives each outcome and the failed check', () => {
  const results = readTrx(`<TestRun><Results>
    <UnitTestResult testName="Specgate.BookTest.Reads" outcome="Passed" />
    <UnitTestResult testName="Specgate.BookTest.Waits" outcome="NotExecuted" />
    <UnitTestResult testName="Specgate.BookTest.Keeps" outcome="Failed"><Output><ErrorInfo>
      <Message>System.Exception : Spec check failed (data): GET /books/1 #7&#xD;\n  expected: /a to be "&lt;"\n  actual: nothing</Message>
    </ErrorInfo></Output></UnitTestResult></Results></TestRun>`);
  assert.deepEqual(
    results.map(({ suite, name, outcome }) => `${suite} ${name} ${outcome}`),
    ['Specgate.BookTest Reads passed', 'Specgate.BookTest Waits skipped', 'Specgate.BookTest Keeps failed'],
  );
  assert.deepEqual(readFailure(results[2].message), {
    concern: 'data',
    request: 'GET /books/1',
    exchange: 7,
    expected: '/a to be "<"',
    actual: 'nothing',
  });
});
