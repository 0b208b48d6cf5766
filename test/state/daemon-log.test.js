import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { appendLog } from '../../src/state/daemon-log.ts';
import { scratchFolder } from '../support/repo.js';

test('the log stays within 512 KB, and keeps its newest entry', (t) => {
  const folder = scratchFolder(t);
  for (let entry = 0; entry < 100; entry++) appendLog(folder.root, '時'.repeat(entry * 1000));
  appendLog(folder.root, 'newest');
  const bytes = readdirSync(folder.root).reduce((sum, name) => sum + statSync(folder.path(name)).size, 0);
  assert.ok(bytes <= 512 * 1024);
  assert.match(folder.read('log'), /\nnewest\n$/);
});
