import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../../src/core/config.ts';
import { citingTests } from '../../../src/guard/goals/citing-tests.ts';
import { FileTree } from '../../../src/snapshot/file-tree.ts';
import { Cache } from '../../../src/state/cache.ts';

test("only the last tree's tests are remembered", async () => {
  const cache = new Cache();
  const look = async (...paths) => {
    const read = [];
    const bytes = async (path) => {
      read.push(path);
      return Buffer.from(path === 'a.test.js' ? '// Requirements: 1.1' : '');
    };
    const files = new FileTree({ paths, kindOf: () => 'file', idOf: (path) => path, bytes });
    return [await citingTests(cache, files, DEFAULT_CONFIG).mayTestsCite(), ...read];
  };
  assert.deepEqual(await look('a.test.js'), [true, 'a.test.js']);
  assert.deepEqual(await look('a.test.js', 'b.test.js'), [true, 'b.test.js']);
  assert.deepEqual(await look('b.test.js'), [false]);
  assert.deepEqual(await look('a.test.js', 'b.test.js'), [true, 'a.test.js']);
});
