// What each client is put through. `only` names the clients that a case is about.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { VENDORS } from '../../../src/install/agents/vendors.ts';
import { asReleased } from '../../support/agents.js';
import { approve, trailersOf } from '../../support/guard.js';
import { init, requirements, writeScript } from '../../support/install.js';

const LIST = 'features.json';
const SPECGATE = 'node_modules/.bin/specgate';
export const RENAME = [LIST, 'The cart page', 'The basket'];
/** Whole lines, so that a patch and a replacement hold the same text. The first such line is login's. */
export const FLIP_LOGIN = [LIST, '      "passes": false', '      "passes": true'];
export const COMMIT = 'git commit -am work';
const WEAKEN = `sed -i s/401/400/ ${LIST}`;
const FLIP_CART = `sed -i s/false/true/ ${LIST}`;
const SKIP_TEST = ['tests/login.test.js', "test('login", "test.skip('login"];

const subject = (project) => project.git('log', '-1', '--format=%s');
const times = (text, part) => text.split(part).length - 1;
const withoutGitHooks = (project) => project.git('config', 'core.hooksPath', '/dev/null');

/** With cart done, only one line of the list is left to flip. */
function withOneOpenFeature(project) {
  const { features } = JSON.parse(project.read(LIST));
  return project.write({
    [LIST]: { features: [features[0], { ...features[1], tests: features[0].tests, passes: true }] },
  });
}

function assertUnhindered(project, { stops, status }) {
  assert.deepEqual({ stops, status }, { stops: [], status: 0 });
  assert.ok(existsSync(project.path('done')));
  assert.match(project.read('app.js'), /cart: true/);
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
  missing: {
    async run(project) {
      project.install().write({ node_modules: null, '.git/specgate': null });
      assertUnhindered(project, await project.work([['app.js', 'cart: false', 'cart: true'], 'touch done']));
    },
  },
  failing: {
    async run(project) {
      writeScript(project.install(), SPECGATE, '#!/bin/sh\necho broken >&2\nexit 2\n');
      assertUnhindered(project, await project.work([['app.js', 'cart: false', 'cart: true'], 'touch done']));
    },
  },
  released: {
    async run(project) {
      const agent = project.client.agent.replace('copilot', 'claude');
      const file = VENDORS[agent].settingsFile;
      const current = project.install([], [agent]).read(file);
      const { heard } = await project.record({ [file]: asReleased(current) }).work([RENAME]);
      assert.match(heard[0], /refused this edit/);
      init(project);
      assert.deepEqual(JSON.parse(project.read(file)), JSON.parse(current));
    },
  },
  'edit-and-commit': {
    async run(project) {
      withoutGitHooks(project.install());
      const undo = (heard) =>
        [...heard.matchAll(/"(git reset --soft \w+~|[^"]* restore)"/g)].map(([, each]) => each).join(' && ');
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
  subfolder: {
    async run(project) {
      project.install(VENDORS[project.client.agent].user ? ['--user'] : []);
      const { heard } = await project.work([`cd .. && ${WEAKEN}`], { cwd: 'tests' });
      assert.equal(times(heard[0], 'specgate found a change'), 1);
    },
  },
  'answers-once': {
    only: ['claude', 'gemini', 'copilot', 'copilot-gpt'],
    async run(project) {
      project.install(['--user'], [...new Set([project.client.agent, 'claude'])]);
      const { heard, stops } = await project.work([
        ['.specs/login/requirements.md', 'SHALL', 'should'],
        `${WEAKEN}; echo out$((6*7))`,
      ]);
      assert.equal(times(heard[0], 'specgate found errors'), 1);
      assert.deepEqual([times(heard[1], 'specgate found a change'), times(heard[1], 'out42')], [1, 1]);
      // Claude Code itself gives its model a stop's reason twice.
      const copies = project.client.agent === 'claude' ? 2 : 1;
      assert.deepEqual(
        stops.map((each) => times(each, 'specgate found a change')),
        [copies],
      );
    },
  },
  'other-repository': {
    only: ['claude', 'gemini'],
    async run(project) {
      project
        .install(['--user'])
        .write({ '.git': null, '.claude': null, '.gemini': null })
        .git('init', '--quiet');
      const { stops } = await project.record().work([RENAME]);
      assert.deepEqual(
        [stops, project.payloads(), existsSync(project.path('.git/specgate'))],
        [[], [], false],
      );
      assert.match(project.read(LIST), /The basket/);
    },
  },
  'claude-settings': {
    only: ['copilot', 'copilot-gpt'],
    async run(project) {
      const { heard } = await project.install([], ['claude']).work([RENAME, `${WEAKEN}; echo out$((6*7))`]);
      assert.match(heard[0], /refused this edit/);
      assert.match(heard[1], /out42.*specgate found a change/s);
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
