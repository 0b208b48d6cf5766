import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LIMITS } from '../../src/core/limits.ts';
import { layOut } from '../../src/report/page/graph-layout.ts';

const graphOf = (lists) => layOut(lists.map((dependencies) => ({ dependencies })));
const arrowsOf = (lists) => graphOf(lists).edges.map(({ from, to }) => `${from}>${to}`);

test('an arrow that follows from others is left out', () => {
  assert.deepEqual(arrowsOf([[], [0], [0, 1], [0, 1, 2], []]), ['0>1', '1>2', '2>3']);
});

test('a cycle keeps its arrows, and the way into it', () => {
  assert.deepEqual(arrowsOf([[], [0, 2], [0, 1], [3]]), ['2>1', '0>2', '1>2', '3>3']);
});

test('a graph past the limits is not drawn', () => {
  for (const limit of [LIMITS.graphLinks, LIMITS.graphSpans]) {
    assert.equal(
      graphOf(Array.from({ length: limit + 2 }, (_, index) => (index > 0 ? [index - 1] : []))),
      undefined,
    );
  }
});
