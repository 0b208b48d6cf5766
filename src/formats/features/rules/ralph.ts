import { getNodePath } from 'jsonc-parser';
import { nameOf } from '../../../core/paths.ts';
import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { member, placeOf } from '../../../syntax/json.ts';
import type { FeaturesModel } from '../read/model.ts';
import { PASSES } from '../read/progress.ts';

const STORIES =
  '"userStories": [{ "id": "US-1", "acceptanceCriteria": ["GET /orders.csv returns 200"], "passes": false }]';

export const ralphLayout: Rule<FeaturesModel> = {
  id: 'features/ralph-layout',
  level: 'warning',
  summary: 'A prd.json for a Ralph loop has "userStories" at its top level, and "passes" in each story.',
  reason: 'The loop looks nowhere else, so it stops with an error, or finds nothing left to do.',
  examples: { bad: { 'prd.json': `{ "prd": { ${STORIES} } }\n` }, good: { 'prd.json': `{ ${STORIES} }\n` } },
  *check({ file, root, containers, strayStories, progress, features }) {
    const container = containers[0] ?? strayStories;
    if (nameOf(file.path) !== 'prd.json' || !container) return;
    const path = getNodePath(container);
    const key = String(path.at(-1) ?? '');
    // Other loops have a flat layout of their own, such as a bare array.
    const isForRalph = /^user_?stories$/i.test(key) || member(root, 'branchName') !== undefined;
    const isOtherLoop = !isForRalph && (key === '' || (path.length < 2 && progress === PASSES));
    if (isOtherLoop) return;
    // Stories that are done show that the project's own loop reads this layout.
    const isMinor = features.some(({ passes }) => passes);
    const weight = { isMinor, warnsIfNew: isMinor };
    if (path.join() !== 'userStories') {
      yield {
        ...placeOf(file, container.parent?.children?.[0] ?? container),
        message: `Found the stories ${key ? `under ${quote(path.join('.'))}` : 'in a bare array'}, where a Ralph loop does not look.`,
        subject: 'place',
        ...weight,
        fix: 'Put them in one "userStories" array at the top level, each with "passes".',
      };
    } else if (strayStories) {
      const found = container.type === 'array' ? 'no "passes" in the stories' : 'the stories in an object';
      yield {
        ...placeOf(file, container.parent?.children?.[0] ?? container),
        message: `Found ${found}, so a Ralph loop finds nothing to do, and the file is not guarded.`,
        subject: 'stories',
        fix: 'Make "userStories" an array, and write "passes": false in each story.',
      };
    } else if (progress !== PASSES) {
      yield {
        ...placeOf(file, features.find((feature) => feature.progress)?.progress ?? container),
        message: `Found "${progress.key}" in the stories, where a Ralph loop reads "passes".`,
        subject: 'progress',
        ...weight,
        fix: '"passes": false',
      };
    }
  },
};
