import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { applyEdits } from '../../src/core/edits.ts';
import { faultKey } from '../../src/core/finding.ts';
import { planFix } from '../../src/engine/fix.ts';
import { earsSpec, KIRO, requirement, STRICT } from '../support/ears.js';
import { checkerOf, checkFiles } from '../support/in-memory.js';
import { findingsOf } from '../support/repo.js';

async function fixed(files) {
  const checker = await checkerOf(files);
  const plan = await planFix(checker, await checker.checkAll(checker.discover()));
  return { ...files, ...Object.fromEntries(plan.files.map(({ path, after }) => [path, after.toString()])) };
}

const oneOf = fc.constantFrom;
const criterion = fc
  .tuple(
    oneOf(
      '',
      'WHEN it rains',
      'when the tray will tip,',
      'IF hot',
      'if `a` must be "the b",',
      '**While** 🍞 bakes,',
      'After that',
      'AND',
    ),
    oneOf('', '', 'THEN', 'then'),
    oneOf(
      'THE Oven',
      'the system',
      'The lid of the pot',
      'it',
      '**the** system',
      'the\n   system',
      'the <!-- c --> system',
      '',
    ),
    oneOf(
      'SHALL',
      'SHALL',
      'SHALL',
      'shall',
      'should',
      'MUST not',
      'should\n   not',
      'will',
      "won't",
      'may',
      '**must**',
      '',
    ),
    oneOf('beep', 'stop and SHALL beep', 'say that it must cool', 'heat quickly', 'wait TBD', ''),
  )
  .map((parts) => parts.filter(Boolean).join(' '));

test('fix twice equals fix once, adds no finding, and changes only keywords', async () => {
  let changed = 0;
  const spec = [
    oneOf(STRICT, KIRO),
    fc.array(criterion, { minLength: 1, maxLength: 6 }),
    fc.array(oneOf('\n', '\r\n', '\r'), { minLength: 1 }),
  ];
  const property = fc.asyncProperty(...spec, async (folder, criteria, lineEnds) => {
    let line = 0;
    const text = (
      requirement(1, ...criteria) + requirement(2, 'THE Lamp SHALL glow', 'THE Fan SHALL spin')
    ).replace(/\n+/g, (run) => lineEnds[line++ % lineEnds.length].repeat(run.length));
    const files = earsSpec(folder, { requirements: text });
    const once = await fixed(files);
    assert.deepEqual(await fixed(once), once);

    const keysOf = async (tree) =>
      findingsOf(await checkFiles(tree)).map((each) => each.severity + faultKey(each));
    const before = await keysOf(files);
    assert.deepEqual(
      (await keysOf(once)).filter((key) => !before.includes(key)),
      [],
    );

    const [result] = Object.values(once);
    const rest = (whole) =>
      whole
        .toLowerCase()
        .replace(/\b(?:shall|should|must|will) |then /g, '')
        .replace(/shall|should|must|will/g, '')
        .replaceAll("won't", 'not')
        .replaceAll(' ', '');
    assert.equal(rest(result), rest(text));
    if (result !== text) changed++;
  });
  await fc.assert(property, { seed: 4, numRuns: 400 });
  assert.ok(changed > 100, `only ${changed} specs were rewritten`);
});

test('a rewrite that could change the meaning is left to the author', async () => {
  const files = earsSpec(STRICT, {
    requirements: requirement(
      1,
      'THE Oven MAY hum',
      'THE Oven logs what cooks must do',
      'WHEN a cook opens the door it SHALL stop',
    ),
  });
  assert.deepEqual(await fixed(files), files);
});

test('an error stays in the baseline when another fault of its criterion is fixed', async () => {
  const files = earsSpec(STRICT, { requirements: requirement(1, 'when done THEN it should beep') });
  const entries = findingsOf(await checkFiles(files)).map(({ file, rule, subject }) => ({
    file,
    rule,
    subject,
  }));
  const report = await checkFiles(
    await fixed({ ...files, 'specgate.baseline.json': { version: 1, entries } }),
  );
  assert.deepEqual(
    findingsOf(report).map(({ rule, excused }) => [rule, excused]),
    [['ears/pattern', 'baseline']],
  );
});

test('edits keep each line end, and a group that overlaps an earlier one is left out whole', () => {
  const edit = (line, column, endLine, endColumn, text) => ({ line, column, endLine, endColumn, text });
  const groups = [
    [edit(1, 2, 3, 1, 'B\nC\n')],
    [edit(3, 2, 3, 2, '!'), edit(2, 1, 2, 2, '?')],
    [edit(3, 3, 3, 3, '\nf')],
  ];
  assert.equal(applyEdits('ab\r\nc\nde\r', groups), 'aB\r\nC\nde\rf\r');
});
