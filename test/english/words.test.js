import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VAGUE_TERM } from '../../src/english/phrases.ts';
import { camelCase, singular, wordsOf } from '../../src/english/word-forms.ts';
import { anyOf, hasWord, isWord } from '../../src/english/word-list.ts';
import { findVagueness } from '../../src/formats/features/rules/vagueness.ts';
import { classify } from '../../src/trace/requirements/classify.ts';

test('a word list may wrap, and its star stands for any ending', () => {
  const pattern = hasWord(`deploy*, back-?ups?,
    at rest`);
  for (const text of ['Deployment', 'we deploy', 'a back-up', 'data at rest']) assert.match(text, pattern);
  for (const text of ['redeploy', 'at restart', '']) assert.doesNotMatch(text, pattern);
});

test('a list may hold pattern syntax and other lists', () => {
  const pattern = isWord(`int\\d{0,3}, ${anyOf('*Error')}`, '');
  for (const text of ['int', 'int32', 'Error', 'KeyError']) assert.match(text, pattern);
  for (const text of ['int3x', 'error', 'an Error']) assert.doesNotMatch(text, pattern);
});

test('singular undoes regular plurals only', () => {
  const words = 'admins secretaries branches statuses movies status address analysis';
  assert.equal(
    words.split(' ').map(singular).join(' '),
    'admin secretary branch status movie status address analysis',
  );
});

test('camelCase gives ASCII unless told to keep other letters', () => {
  assert.equal(camelCase('Créé par ID'), 'creeParId');
  assert.equal(camelCase('Créé par ID', wordsOf), 'crééParId');
});

for (const term of ['quickly', 'properly', 'user friendly', 'efficiently', 'nicely']) {
  test(`criteria, steps and trace agree that "${term}" is vague`, () => {
    const text = `The search page loads ${term}`;
    assert.deepEqual(text.match(VAGUE_TERM), [term]);
    assert.equal(findVagueness(text)?.phrase, term);
    assert.equal(classify(text, []).class, 'AMBIGUOUS');
  });
}

test('a step that lacks only a measure is never empty, and so never an error', () => {
  assert.deepEqual(findVagueness('Verify it loads quickly'), { phrase: 'quickly', isEmpty: false });
  assert.deepEqual(findVagueness('Verify it loads properly'), { phrase: 'properly', isEmpty: true });
});

test('a term is not vague where the text says what decides', () => {
  for (const text of [
    'Show the icon appropriate to the mode',
    'Export Scalable Vector Graphics',
    'It shall fail fast',
  ])
    assert.equal(text.match(VAGUE_TERM), null);
});
