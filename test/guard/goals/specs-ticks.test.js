import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../../src/core/config.ts';
import { LOCATORS } from '../../../src/formats/registry.ts';
import { isGoalPath } from '../../../src/guard/goals/specs/paths.ts';
import { compare, FORMATS, mapTexts, PLAN, specFiles } from '../../support/goal-specs.js';

const [DONE, LATCH, MANUAL] = PLAN.tasks;
const IDS = { kiro: (n) => `${n}`, openspec: (n) => `1.${n}`, speckit: (n) => `T00${n}` };
const tick = (task) => task.replace('[ ]', '[x]');

/** Counts the formats that are opened from now on. */
function countOpened(t) {
  const spies = LOCATORS.map((locator) => t.mock.method(locator, 'open'));
  return () => spies.reduce((sum, spy) => sum + spy.mock.callCount(), 0);
}

for (const [name, format] of Object.entries(FORMATS)) {
  const before = specFiles(format);
  const event = (n, title) => ({ spec: format.folder, id: IDS[name](n), title });

  test(`${name}: ticks are named alike with and without a parser`, async (t) => {
    const opened = countOpened(t);
    const after = specFiles(format, {
      tasks: [DONE.replace('x', ' '), tick(LATCH), MANUAL, '[x] Paint the `front` panel'],
    });
    const expected = {
      edits: [],
      notChecked: [],
      ticked: [event(2, 'Wire the door latch to the relay'), event(4, 'Paint the front panel')],
      reopened: [event(1, 'Build the countdown clock')],
    };
    assert.deepEqual(await compare(before, after), expected);
    assert.equal(opened(), 0);
    assert.deepEqual(
      await compare(
        before,
        mapTexts(after, (text) => text.replace('# Tasks', '# Plan')),
      ),
      expected,
    );
    assert.equal(opened(), 1);
  });

  test(`${name}: a new spec, an archived one and one without ticks need no parser`, async (t) => {
    const opened = countOpened(t);
    const results = [
      await compare({}, before),
      await compare(before, specFiles(format, {}, format.archive)),
      await compare(specFiles(format, { tasks: [LATCH, MANUAL] }), specFiles(format, { tasks: [MANUAL] })),
    ];
    assert.deepEqual(results.flatMap(Object.values).flat(), []);
    assert.equal(opened(), 0);
  });

  test(`${name}: a task that is ticked while its spec is renamed is the only tick`, async () => {
    const spec = `${format.folder}-two`;
    const { ticked } = await compare(before, specFiles(format, { tasks: [DONE, LATCH, tick(MANUAL)] }, spec));
    assert.deepEqual(ticked, [{ ...event(3, 'Write the owner manual'), spec }]);
  });

  test(`${name}: a box in a code block is no task`, async () => {
    const withCode = (box) => mapTexts(before, (text) => `${text}\n\`\`\`\n- ${box} 9. Example\n\`\`\`\n`);
    assert.deepEqual((await compare(withCode('[ ]'), withCode('[x]'))).ticked, []);
  });

  test(`${name}: only files that can hold goals are goal paths`, () => {
    const paths = [
      ...Object.keys(before),
      `${format.folder}/design.md`,
      `${format.archive}/tasks.md`,
      'tasks.md',
    ];
    assert.deepEqual(
      paths.filter((path) => isGoalPath(path, DEFAULT_CONFIG)),
      Object.keys(before),
    );
  });
}
