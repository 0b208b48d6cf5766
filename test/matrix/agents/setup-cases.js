// Whether the hooks are loaded once and hold nothing up, however they are installed.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { VENDORS } from '../../../src/install/agents/vendors.ts';
import { asReleased } from '../../support/agents.js';
import { init, writeScript } from '../../support/install.js';
import { LIST, RENAME, SPECGATE, times, WEAKEN } from './steps.js';

function assertUnhindered(project, { stops, status }) {
  assert.deepEqual({ stops, status }, { stops: [], status: 0 });
  assert.ok(existsSync(project.path('done')));
  assert.match(project.read('app.js'), /cart: true/);
}

export const SETUP_CASES = {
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
};
