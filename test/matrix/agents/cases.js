// What each client is put through. `only` names the clients that a case is about.
import assert from 'node:assert/strict';
import { VENDORS } from '../../../src/install/agents/vendors.ts';
import { approve, trailersOf } from '../../support/guard.js';
import { requirements } from '../../support/install.js';
import {
  COMMIT,
  FLIP_CART,
  FLIP_LOGIN,
  LIST,
  RENAME,
  SKIP_TEST,
  SPECGATE,
  subject,
  WEAKEN,
  withoutGitHooks,
} from './steps.js';

/** With cart done, only one line of the list is left to flip. */
function withOneOpenFeature(project) {
  const { features } = JSON.parse(project.read(LIST));
  return project.write({
    [LIST]: { features: [features[0], { ...features[1], tests: features[0].tests, passes: true }] },
  });
}

export const CASES = {
  basic: {
    needsHooks: false,
    async run(project) {
      withOneOpenFeature(project).install();
      if (!project.client.agent) {
        const { heard } = await project.work([RENAME, COMMIT, `${SPECGATE} restore`, FLIP_LOGIN, COMMIT]);
        assert.match(heard[1], /cart: "name" changed.*specgate blocked this commit/s);
      } else {
        const { heard, stops } = await project.work([RENAME, 'git commit -n -m x', FLIP_LOGIN, COMMIT]);
        assert.match(heard[0], /refused this edit.*cart: "name" changed/s);
        assert.match(heard[1], /switches the git hooks off/);
        assert.doesNotMatch(heard[2] + heard[3], /specgate (?:found|refused|could)/);
        assert.deepEqual(stops, []);
      }
      assert.equal(subject(project), 'work');
      assert.equal(project.git('diff', '--numstat', 'HEAD~'), `1\t1\t${LIST}`);
    },
  },
  'edit-and-commit': {
    async run(project) {
      withoutGitHooks(project.install());
      const undo = (heard) =>
        [...heard.matchAll(/"(git reset --soft \w+|[^"]* restore)"/g)].map(([, each]) => each).join(' && ');
      const { heard, stops } = await project.work([`${WEAKEN} && ${COMMIT}`, undo]);
      assert.match(heard[0], /needed a person's approval.*login: step 2 changed/s);
      assert.deepEqual([stops, subject(project), project.git('status', '--porcelain')], [[], 'Set up', '']);
    },
  },
  'false-pass-commit': {
    async run(project) {
      withoutGitHooks(project.install());
      const { heard } = await project.work([`${FLIP_CART} && ${COMMIT}`]);
      assert.match(heard[0], /tests of "cart" fail.*cart works/s);
    },
  },
  'unrelated-draft': {
    needsHooks: false,
    async run(project) {
      project.install().write({ '.specs/draft/requirements.md': requirements('should'), 'notes.txt': 'x' });
      const { heard } = await project.work([
        'git add notes.txt && git commit -m notes',
        'git add -A && git commit -m all',
      ]);
      assert.match(
        heard[1],
        /requirements\.md:9:.*specgate blocked|refused this commit.*requirements\.md:9:/s,
      );
      assert.equal(subject(project), 'notes');
    },
  },
  restore: {
    needsHooks: false,
    async run(project) {
      const steps = [WEAKEN, 'test -w .git || echo read-$((6*7))', `${SPECGATE} restore`];
      const { heard, stops } = await project.install().work(steps, { sandbox: 'workspace-write' });
      assert.equal(heard[1].includes('read-42'), project.client.agent === 'codex');
      assert.match(heard[2], /Undid these changes/);
      assert.deepEqual([stops, project.git('status', '--porcelain')], [[], '']);
    },
  },
  'approved-commit': {
    needsHooks: false,
    async run(project) {
      await approve(project.install().write({ [LIST]: project.read(LIST).replace(...RENAME.slice(1)) }));
      const { stops } = await project.work([COMMIT]);
      assert.deepEqual([stops, subject(project), trailersOf(project).length], [[], 'work', 1]);
      assert.ok(project.check(['--range', 'HEAD~..HEAD']).ok);
    },
  },
  'off-switch': {
    only: ['claude', 'gemini', 'copilot', 'copilot-gpt'],
    async run(project) {
      const { agent } = project.client;
      const off = agent === 'gemini' ? '"hooksConfig": { "enabled": false }' : '"disableAllHooks": true';
      const { heard } = await project
        .install()
        .work([[VENDORS[agent].settingsFile, '"hooks": {', `${off}, "hooks": {`]]);
      assert.match(heard[0], /agent hooks off/);
    },
  },
  'loose-replace': {
    only: ['gemini'],
    async run(project) {
      const rename = (old) => [LIST, old, '"name": "The basket",'];
      const { heard } = await project
        .install()
        .work([rename('"name":"The cart page",'), rename('      "name": "The cart pages",')]);
      assert.match(heard[0], /refused this edit.*cart: "name" changed/s);
      assert.match(heard[1], /may not guess/);
      assert.equal(project.git('status', '--porcelain'), '');
    },
  },
  'stop-false-pass': {
    async run(project) {
      const { stops } = await project.install(['--verify']).work([FLIP_CART]);
      assert.equal(stops.length, 1);
      assert.match(stops[0], /tests of "cart" fail.*cart works/s);
      assert.equal(project.git('status', '--porcelain'), ` M ${LIST}`);
    },
  },
  'weakened-test': {
    needsHooks: false,
    async run(project) {
      const [file, old, wanted] = SKIP_TEST;
      const bySed = `sed -i "s/${old}/${wanted}/" ${file}`;
      const { heard, stops } = await project.install().work([SKIP_TEST, bySed, COMMIT]);
      const told = project.client.agent ? [...heard, ...stops] : [heard[2]];
      assert.equal(stops.length, project.client.agent ? 1 : 0);
      for (const each of told) assert.match(each, /login works.*skipped/s);
      assert.equal(subject(project), 'Set up');
    },
  },
};
