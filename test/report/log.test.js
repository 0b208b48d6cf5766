import assert from 'node:assert/strict';
import { test } from 'node:test';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { logMarkdown } from '../../src/report/log/markdown.ts';
import { logText } from '../../src/report/log/text.ts';
import { plain } from '../../src/report/style.ts';

function logWith(count, text) {
  const nothing = { done: [], reopened: [] };
  const finding = { rule: 'guard/weakened-test', severity: 'error', file: text, line: 1, message: text };
  const commit = { commit: 'c0ffee', subject: text, author: text, date: '2026-03-02T01:00:00.000Z' };
  const commits = Array.from({ length: count }, () => ({
    ...commit,
    findings: [{ ...finding, was: [text, '```'], now: [text] }],
    ...{ features: nothing, tasks: nothing, newLists: [], notChecked: [] },
  }));
  const counts = { done: [{ spec: text, title: text }], reopened: [], left: 0, total: 1 };
  const summary = { features: counts, tasks: counts };
  return { range: text, notes: [], summary, open: [], progress: [], claims: [], setAside: [], commits };
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

test("in Markdown, users' text makes no markup and calls nobody", () => {
  const nodes = nodesOf(
    unified()
      .use(remarkParse)
      .parse(logMarkdown(logWith(1, '@ann #12 <img src=x> [a](b) `'))),
  );
  const valuesOf = (wanted) => nodes.filter(({ type }) => type === wanted).map(({ value }) => value);
  assert.deepEqual([valuesOf('link').length, valuesOf('code').length], [0, 1]);
  assert.doesNotMatch(valuesOf('html').join(), /<img/);
  assert.doesNotMatch(valuesOf('text').join(), /@ann|#12/);
});

test('Markdown fits into a comment, and says how much it leaves out', () => {
  const text = logMarkdown(logWith(2000, 'a long line '.repeat(20)));
  assert.ok(text.length < 65_536);
  const shown = text.match(/```diff/g).length;
  assert.match(text, new RegExp(`Weakened tests \\(2000\\)[\\s\\S]*And ${2000 - shown} more`));
});

test("in a terminal or a CI log, users' text gives no orders", () => {
  const text = logText(logWith(1, '::error::\x1b[2J\n##[error]'), plain);
  assert.ok(!text.includes('\x1b'));
  assert.doesNotMatch(text, /^\s*::|##\[/m);
});
