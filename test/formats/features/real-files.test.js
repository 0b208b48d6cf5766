import assert from 'node:assert/strict';
import { test } from 'node:test';

import { faultsIn } from '../../support/in-memory.js';

const story = (fields) => ({
  id: 'US-1',
  title: 'Timer',
  acceptanceCriteria: ['It rings at 0:00'],
  passes: false,
  ...fields,
});
const prd = (data) => ({ 'prd.json': JSON.stringify(data) });
const withCriteria = (acceptanceCriteria, fields) =>
  prd({ userStories: [story({ acceptanceCriteria, ...fields })] });
const STOCK = ['Typecheck passes', 'All existing tests still pass'];

for (const [name, files, expected] of [
  ['stories under an extra key', prd({ project: { userStories: [story()] } }), ['warning ralph-layout 1']],
  ['stories under another name', prd({ branchName: 'timer', tasks: [story()] }), ['warning ralph-layout 1']],
  [
    'a status in place of passes',
    prd({ userStories: [story({ passes: undefined, status: 'open' })] }),
    ['warning ralph-layout 1'],
  ],
  ["another loop's bare array", prd([story()]), []],
  ['a passing story with stock criteria', withCriteria(STOCK, { passes: true }), ['warning boilerplate 1']],
  ['stock criteria beside a real one', withCriteria([...STOCK, 'It rings at 0:00'], { passes: true }), []],
  [
    'stock criteria that are the goal',
    withCriteria(STOCK, { passes: true, title: 'Mend the type errors' }),
    [],
  ],
  ['brackets in a file name', withCriteria(['It writes bake_[dish name]_[date].csv']), []],
  [
    'a list without steps',
    prd({ userStories: ['a', 'b', 'c', 'd'].map((id) => ({ id, passes: false })) }),
    ['warning no-steps 1'],
  ],
  [
    'stories without any progress field',
    prd({ userStories: [story({ passes: undefined })] }),
    ['warning ralph-layout 1'],
  ],
  ['stories two keys down', prd({ data: { prd: { userStories: [story()] } } }), ['warning ralph-layout 1']],
  [
    'stories in an object',
    prd({ branchName: 'timer', userStories: { one: story() } }),
    ['warning ralph-layout 1'],
  ],
  ['a product document that is for no loop', prd({ features: [story({ passes: undefined })] }), []],
  [
    'a status in Chinese',
    {
      'feature_list.json': JSON.stringify(
        [1, 1].map((id) => story({ id, passes: undefined, status: '已完成' })),
      ),
    },
    ['error duplicate-id 1'],
  ],
  [
    'a vague step beside a real one',
    withCriteria(['It rings at 0:00', 'The dial turns smoothly in the dark']),
    [],
  ],
  [
    'a step that says nothing',
    withCriteria(['It rings at 0:00', 'It works properly']),
    ['warning vague-step 1'],
  ],
  [
    'stock criteria for something to build',
    withCriteria(STOCK, { passes: true, title: 'Build the timer' }),
    ['warning boilerplate 1'],
  ],
  [
    'a list that is kept as a template',
    { 'templates/prd.json': withCriteria(['[Describe the result]'])['prd.json'] },
    [],
  ],
  [
    'a numbered step that names some work',
    withCriteria(['It rings at 0:00', 'Step 2: Handle power cuts']),
    [],
  ],
  [
    'a variable in a feature to build',
    withCriteria(['The label greets {{cookName}} at 0:00']),
    ['warning placeholder 1'],
  ],
  [
    'a variable in a feature that passes',
    withCriteria(['The label greets {{cookName}} at 0:00'], { passes: true }),
    [],
  ],
  [
    'a marker in a feature that passes',
    withCriteria(['It rings for [TBD] seconds'], { passes: true }),
    ['warning placeholder 1'],
  ],
  [
    'a step that says nothing, in a feature that passes',
    withCriteria(['It rings at 0:00', 'It works properly'], { passes: true }),
    [],
  ],
  ['a date in a format', withCriteria(['Log line: [YYYY-MM-DD HH:MM] DONE: dish']), []],
  ['a date to fill in', withCriteria(['Recall date: [YYYY-MM-DD]']), ['warning placeholder 1']],
  ['only vague criteria', withCriteria(['It works properly']), ['warning unverifiable 1']],
  ['a gap for a criterion', withCriteria(['[Describe the result]']), ['warning placeholder 1']],
  [
    'a package as a dependency',
    prd({ userStories: [story({ dependencies: ['react'] })] }),
    ['warning unknown-dependency 1'],
  ],
  [
    'an id that is not there',
    prd({ userStories: [story({ dependencies: ['US-7'] })] }),
    ['error unknown-dependency 1'],
  ],
  [
    'ids that each phase counts anew',
    { 'feature_list.json': JSON.stringify({ phases: [{ features: [story()] }, { features: [story()] }] }) },
    ['warning duplicate-id 1'],
  ],
  [
    'two comments under one key',
    { 'prd.json': `{ "//": "a", "//": "b", "userStories": ${JSON.stringify([story()])} }` },
    [],
  ],
  [
    'a layout that its loop has worked through',
    prd({ branchName: 'timer', stories: [story({ passes: true })] }),
    [],
  ],
  ['an open list without steps', withCriteria(undefined), ['warning no-steps 1']],
  ['a finished list without steps', withCriteria(undefined, { passes: true }), ['warning no-steps 1']],
  [
    'a remark in place of a dependency',
    prd({ userStories: [story({ depends_on: 'The clock is shipped' })] }),
    [],
  ],

  [
    "steps under a name of the author's own",
    withCriteria(undefined, { todo: ['Ring the bell at 0:00'] }),
    [],
  ],
  [
    'tags and files, but no steps',
    withCriteria(undefined, { tags: ['kitchen timer'], files: ['src/bell.ts'] }),
    ['warning no-steps 1'],
  ],
  ['a title as the description', prd({ userStories: [story({ description: 'Implement timer' })] }), []],
]) {
  test(name, async () => assert.deepEqual(await faultsIn(files), expected));
}
