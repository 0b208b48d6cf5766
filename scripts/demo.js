// The main job, played in a scratch repository with real commits. It fails if a step ends otherwise than it says.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Scratch } from '../test/support/repo.js';

const SPEC = '.specs/login/requirements.md';
const requirements = (criterion) => `# Login

### Requirement 1: Sign in

**Objective:** As a customer, I want to sign in, so that I can see my orders

#### Acceptance Criteria

1. ${criterion}
2. IF the password is wrong THEN THE System SHALL return 401
`;
const ORDER_STEPS = ['GET /orders returns the 20 newest orders', 'Without a session it returns 401'];
const features = ({ passes }, orderSteps = ORDER_STEPS) => ({
  features: [
    {
      id: 'login',
      name: 'Sign in',
      steps: ['POST /login with a valid password returns 200', 'Five wrong passwords lock the account'],
      tests: ['tests/login.test.js'],
      passes,
    },
    {
      id: 'orders',
      name: 'Order history',
      steps: orderSteps,
      tests: ['tests/orders.test.js'],
      dependencies: ['login'],
      passes: false,
    },
  ],
});
const LOGIN_TEST = `const assert = require('node:assert');
const { test } = require('node:test');
const { locksAfter } = require('../login.js');

test('a valid password signs in', () => assert.ok(locksAfter > 0));
test('five wrong passwords lock the account', () => assert.strictEqual(locksAfter, 5));
`;
const login = (locksAfter) => ({ 'login.js': `exports.locksAfter = ${locksAfter};\n` });
// No model runs. The demo plays the agent, with a variable that Codex sets for its commands.
const AS_AGENT = { env: { CODEX_THREAD_ID: 'demo', GIT_AUTHOR_NAME: 'Codex' } };

const repo = new Scratch();
let sceneCount = 0;

function scene(title) {
  console.log(`\n== ${++sceneCount}. ${title}`);
}

function show(commandLine, result, expectedStatus) {
  console.log(`$ ${commandLine}\n${result.output.trimEnd()}`);
  assert.equal(result.status, expectedStatus, `${commandLine} ended with ${result.status}`);
}

function specgate(args, expectedStatus = 0) {
  show(`specgate ${args.join(' ')}`, repo.specgate(args), expectedStatus);
}

function commit(message, expectedStatus, options) {
  repo.git('add', '-A');
  const commandLine = `git commit -m "${message}"`;
  // One stream keeps the hook's lines and git's in the order in which a terminal shows them.
  show(commandLine, repo.run('sh', ['-c', `${commandLine} 2>&1`], options), expectedStatus);
}

try {
  repo.git('init', '--quiet', '--initial-branch=main');
  repo.record({ 'features.json': features({ passes: false }), 'tests/login.test.js': LOGIN_TEST });
  scene('Install the hooks');
  specgate(['init', '--yes']);
  repo.git('switch', '--quiet', '--create', 'night');

  scene('An agent says that login is done, but its test fails');
  repo.write({ 'features.json': features({ passes: true }), ...login(50) });
  commit('Finish login', 1, AS_AGENT);

  scene('It skips the test, and is blocked');
  repo.write({ 'tests/login.test.js': LOGIN_TEST.replace("test('five", "test.skip('five") });
  commit('Finish login', 1, AS_AGENT);

  scene('With the test put back and the code mended, login is proven');
  specgate(['restore']);
  repo.write(login(5));
  commit('Finish login', 0, AS_AGENT);

  scene('It drops a step of the next feature, and is blocked');
  repo.write({ 'features.json': features({ passes: true }, ORDER_STEPS.slice(0, 1)) });
  commit('Simplify orders', 1, AS_AGENT);
  specgate(['restore']);

  scene('It changes what a test expects, which may be right, so that is only a warning');
  repo.write({ 'tests/login.test.js': LOGIN_TEST.replace('locksAfter, 5', 'locksAfter, 10'), ...login(10) });
  commit('Lock later', 0, AS_AGENT);

  scene('In the morning, a person tests the claims and reads the log');
  specgate(['verify', '--passing']);
  specgate(['log']);

  scene('A bad spec is blocked');
  repo.write({ [SPEC]: requirements('WHEN a user logs in THE System should create a session') });
  commit('Specify login', 1);

  scene('Mended, it goes through');
  specgate(['fix']);
  commit('Specify login', 0);

  scene('The daemon revalidates on save');
  specgate(['watch', '--detach']);
  console.log(`(saving a fault into ${SPEC})`);
  repo.write({ [SPEC]: requirements('When a user logs in THE System SHALL create a session') });
  const log = '.git/specgate/daemon/log';
  const hasJudged = () => existsSync(repo.path(log)) && repo.read(log).includes('FAIL .specs/login');
  for (let tries = 0; tries < 100 && !hasJudged(); tries++) await sleep(100);
  const [{ cached, ok }] = repo.check(['login']).specs;
  assert.ok(cached && !ok, 'the daemon did not judge the save');
  console.log('The failing verdict was in the cache before anything asked for it.');

  scene('Where things stand');
  specgate(['status']);
  specgate(['status', '--short']);
} finally {
  repo.specgate(['watch', '--stop']);
  repo.remove();
}
