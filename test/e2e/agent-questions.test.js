// Claude Code puts a guarded edit to its person. The variables and transcript rows are those of the real client.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENTS, assertSilent, hookedRepo } from '../support/agents.js';
import {
  AGENT,
  assertBlocked,
  assertPassed,
  commit,
  plan,
  TESTS,
  trailersOf,
  WEAKENED,
} from '../support/guard.js';

const { claude } = AGENTS;
const LIST = 'features.json';
const RENAME = ['The orders page', 'The sales page'];
const BY_PERSON = { decision: 'accept', source: 'user_temporary', grantScope: 'once' };
const BY_HOOK = { decision: 'accept', source: 'hook', reasonType: 'hook' };

function setUp(t) {
  const { repo, send } = hookedRepo(t, 'claude', { ...plan(), ...TESTS });
  const attended = {
    CLAUDE_CODE_ENTRYPOINT: 'cli',
    CLAUDE_CODE_SESSION_ATTENDED: '1',
    CLAUDE_PROJECT_DIR: repo.root,
  };
  const hook = (payload, env) =>
    send({ ...payload, transcript_path: repo.path('../transcript') }, { env: { ...attended, ...env } });
  const edit = (phase, change = RENAME) => claude.edit(repo, phase, LIST, ...change);
  /** The edit is made, and the next tool starts. */
  const allow = (permissionDecision, change = RENAME) => {
    repo.write({ [LIST]: repo.read(LIST).replace(...change) });
    const after = hook(edit('after', change));
    const content = [{ type: 'tool_result', tool_use_id: edit('after').tool_use_id }];
    repo.write({ '../transcript': `${JSON.stringify({ message: { content }, permissionDecision })}\n` });
    assertSilent(hook(claude.shell(repo, 'before', 'git commit -a')));
    return after;
  };
  return { repo, hook, edit, allow };
}

function questionIn({ stdout }) {
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  assert.equal(permissionDecision, 'ask');
  return permissionDecisionReason;
}

test("a person's yes approves the change, and a second question shows only what is new", (t) => {
  const { repo, hook, edit, allow } = setUp(t);
  assert.match(
    questionIn(hook(edit('before'))),
    /orders: "name" changed from "The orders page" to "The sales page"/,
  );
  assertSilent(allow(BY_PERSON));
  const second = ['The export page', 'The download page'];
  assert.doesNotMatch(questionIn(hook(edit('before', second))), /orders/);
  assertSilent(allow(BY_PERSON, second));
  assertSilent(hook(claude.stop(repo, false)));
  assertPassed(commit(repo, {}, { env: AGENT }));
  assert.equal(trailersOf(repo).length, 1);
});

for (const [what, decision, change] of [
  ["a hook's yes", BY_HOOK, RENAME],
  ['a transcript that does not say who allowed it', undefined, RENAME],
  ['a yes followed by another change', BY_PERSON, ['The orders page', 'Anything']],
]) {
  test(`${what} approves nothing`, (t) => {
    const { repo, hook, edit, allow } = setUp(t);
    questionIn(hook(edit('before')));
    allow(decision, change);
    assert.match(claude.resumption(hook(claude.stop(repo, false))), /orders: "name" changed/);
    assertBlocked(commit(repo, {}, { env: AGENT }), /orders: "name" changed/);
  });
}

test('the edit is denied where no person is sure to answer, or a yes would cover more than it', (t) => {
  const { repo, hook, edit } = setUp(t);
  const assertDenied = (fields, env) =>
    assert.match(claude.denial(hook({ ...edit('before'), ...fields }, env)), /refused/);
  assertDenied({}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', CLAUDE_CODE_SESSION_ATTENDED: '0' });
  assertDenied({ permission_mode: 'dontAsk' });
  assertDenied({ agent_id: 'a1' });
  repo.write({ '../.claude/settings.json': { hooks: { PermissionRequest: [] } } });
  assertDenied({});
  repo.write({ '../.claude': null, ...WEAKENED });
  assertDenied({});
});
