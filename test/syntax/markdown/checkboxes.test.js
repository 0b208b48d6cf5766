import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkboxesIn } from '../../../src/syntax/markdown/checkboxes.ts';
import { entriesOf, openedBy } from '../../../src/syntax/markdown/entries.ts';

test('checkboxes are read under every list mark, with wrapped lines and without links', () => {
  const text =
    '- [x] one\n  wrapped\n\t* [ ]* two\n3) [ X ] three\n\nafter\n-[-] four\n- [x](url)\n- [ab] no\n[ ] no';
  const boxes = checkboxesIn({ start: 10, text });
  assert.deepEqual(
    boxes.map((box) => [box.text, box.done]),
    [
      ['one\n  wrapped', true],
      ['two', false],
      ['three', true],
      ['four', false],
    ],
  );
  assert.deepEqual([boxes[0].itemStart, boxes[0].start], [10, 16]);
});

test('a star that touches the number makes a task optional, unless it opens emphasis', () => {
  const text = '- [ ]*12.6 Test\n- [ ]*12.7 **Property** test\n- [ ] *1.1 Test*\n- [ ]**2. Bell**';
  assert.deepEqual(
    checkboxesIn({ start: 0, text }).map((box) => [box.text, box.isOptional]),
    [
      ['12.6 Test', true],
      ['12.7 **Property** test', true],
      ['*1.1 Test*', false],
      ['**2. Bell**', false],
    ],
  );
});

test('headings, rows and named lines continue no entry', () => {
  const text = 'a  \nb\n## c\nd\n| e |\nf\nID g';
  assert.deepEqual(
    entriesOf({ start: 0, text }, openedBy(/^ID/)).map((entry) => entry.text),
    ['a  \nb', '## c', 'd', '| e |', 'f', 'ID g'],
  );
});
