// A rename that the person asked for, with that person at a terminal.
import assert from 'node:assert/strict';
import { AGENT, assertPassed, commit, trailersOf } from '../../support/guard.js';
import { COMMIT, RENAME } from './steps.js';

const question = /onlyyoucanallowthis.*Thebasket/;
const saysYes = { question, keys: '\r', end: /Done\./ };
const saysNo = { question, keys: '\x1b' };
const saysNothing = { ...saysYes, keys: '' };

const allow = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
const STAND_IN = {
  hooks: {
    PermissionRequest: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(allow)}'` }] }],
  },
};

/** The settings allow Edit, so each mode also shows that an allow rule does not answer. */
const yesIn = (mode) => ({
  only: ['claude'],
  async run(project) {
    // In auto mode a command needs a classifier, which the scripted model is not.
    const steps = mode === 'auto' ? [RENAME, ['app.js', 'cart: false', 'cart: true']] : [RENAME, COMMIT];
    const { heard, wasAsked } = await project.install().work(steps, { mode, person: saysYes });
    assert.ok(wasAsked);
    assert.doesNotMatch(heard.join(), /specgate (?:found|blocked)/);
    if (mode === 'auto') assertPassed(commit(project, {}, { env: AGENT }));
    assert.equal(trailersOf(project).length, 1);
    assert.ok(project.check(['--range', 'HEAD~..HEAD']).ok);
  },
});

export const ASKING_CASES = {
  'ask-default': yesIn('default'),
  'ask-accept-edits': yesIn('acceptEdits'),
  'ask-auto': yesIn('auto'),
  'ask-bypass': yesIn('bypassPermissions'),
  'ask-no': {
    only: ['claude'],
    async run(project) {
      const { wasAsked } = await project
        .install()
        .work([RENAME], { mode: 'bypassPermissions', person: saysNo });
      assert.ok(wasAsked);
      assert.equal(project.git('status', '--porcelain'), '');
    },
  },
  'ask-stand-in': {
    only: ['claude'],
    async run(project) {
      // On the command line, specgate cannot see the hook that answers.
      const more = ['--settings', JSON.stringify(STAND_IN)];
      const unseen = await project.install().work([RENAME, COMMIT], { more, person: saysNothing });
      assert.match(unseen.heard[1], /specgate blocked this commit/);
      project.write({ '.claude/settings.local.json': STAND_IN }).git('checkout', '.');
      const seen = await project.work([RENAME], { person: saysNothing });
      assert.match(seen.heard[0], /refused this edit/);
    },
  },
};
