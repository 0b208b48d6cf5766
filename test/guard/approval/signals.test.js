import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentAttribution, agentSignal } from '../../../src/guard/approval/signals.ts';

test('a signal is strong only where no person has it', () => {
  const cases = [
    [{ CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1' }, 'strong'],
    [{ AWS_EXECUTION_ENV: 'AmazonQ-For-CLI Version/1' }, 'strong'],
    [{ CLAUDECODE: '1' }, 'weak'],
    [{ AI_AGENT: 'mine' }, 'weak'],
    [{ TERM_PROGRAM: 'kiro' }, 'weak'],
    [{ AWS_EXECUTION_ENV: 'CloudShell', AGENT: 'jenkins-3', TERM_PROGRAM: 'vscode' }, undefined],
    [{ COPILOT_MODEL: 'x', GEMINI_CLI_IDE_SERVER_PORT: '1', CURSOR_AGENT: '', CODEX_CI: '0' }, undefined],
  ];
  for (const [env, strength] of cases)
    assert.equal(agentSignal(env)?.strength, strength, JSON.stringify(env));
});

test('attribution names agents, and not the people who share a name or an employer with one', () => {
  const lines = [
    'Co-Authored-By: Claude Opus <noreply@anthropic.com>',
    'Co-authored-by: Cursor <cursoragent@cursor.com>',
    '🤖 Generated with [Claude Code](https://example.com)',
  ];
  for (const line of lines) assert.equal(agentAttribution([], `Work\n\n    ${line}\n`), line);
  for (const author of ['copilot-swe-agent[bot] <1@example.com>', 'Sam (aider) <sam@example.com>']) {
    assert.equal(agentAttribution([author], 'Work'), author);
  }
  const people = [
    'Claude Martin <claude@example.com>',
    'Sam Lee <sam@anthropic.com>',
    'dependabot[bot] <2@example.com>',
  ];
  assert.equal(
    agentAttribution(people, 'Document how Claude Code is set up\n\nGenerated with protoc'),
    undefined,
  );
});
