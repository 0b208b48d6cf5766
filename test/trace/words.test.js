import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CITATION_WORDS } from '../../src/trace/citations/words.ts';
import { scratchRepo } from '../support/repo.js';

test('git reads the citation words as JavaScript does', (t) => {
  const citing = ['(Req 2.5)', 'per FR-004', 'login#2.1', 'US1 AS2', 'R1.2', 'Property 3', 'test_fr_004'];
  const lines = [...citing, 'status 200', "'#fff'", 'a request'];
  const repo = scratchRepo(t, { 'lines.txt': `${lines.join('\n')}\n` });
  const found = repo.git('grep', '--untracked', '-hiE', CITATION_WORDS, '--', 'lines.txt');
  assert.deepEqual(found.trim().split('\n'), citing);
  assert.deepEqual(
    lines.filter((line) => new RegExp(CITATION_WORDS, 'i').test(line)),
    citing,
  );
});
