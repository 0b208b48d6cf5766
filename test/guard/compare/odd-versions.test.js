import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TextFile } from '../../../src/core/text-file.ts';
import { hookLine } from '../../../src/guard/compare/hook-lines.ts';
import { compareHook, compareSettings } from '../../../src/guard/compare/own-files.ts';
import { feature, featureList } from '../../support/features.js';
import { plan } from '../../support/guard.js';
import { guardFindings } from '../../support/guard-findings.js';

const CONFIG = 'specgate.config.json';
const version = (text, oddity) => ({ file: new TextFile(CONFIG, text), oddity });
const messagesOf = (change) => change?.edits.map(({ message }) => message);
const told = async (before, after) =>
  (await guardFindings(before, after)).map(({ message }) => message.split('. This needs')[0]);
const listWith = (fields) => ({
  'features.json': JSON.stringify([feature('login')]).replace('{', `{${fields},`),
});

test('a config that is mended to nothing, or is too deep to read, is still a change', () => {
  assert.deepEqual(messagesOf(compareSettings(CONFIG, version('{'), version('{}'))), [
    'the config was rewritten',
  ]);
  assert.deepEqual(messagesOf(compareSettings(CONFIG, version('{}'), version('{"a":'.repeat(5000)))), [
    'the config is now text that is not a valid JSON object',
  ]);
});

test('a hook that becomes a link has lost its line, and a link had none to lose', () => {
  const [script, link] = [
    version(hookLine('pre-commit')),
    version(hookLine('pre-commit'), 'a symbolic link'),
  ];
  assert.deepEqual(messagesOf(compareHook('.husky/pre-commit', script, link)), [
    "the hook that holds specgate's line was removed",
  ]);
  assert.equal(compareHook('.husky/pre-commit', link, undefined), undefined);
});

test('an order is guarded in any array, and a long one names its first features', async () => {
  assert.deepEqual(await told(plan({ login: { tags: ['a', 'b'] } }), plan({ login: { tags: ['b', 'a'] } })), [
    'login: "tags" reordered',
  ]);
  const features = [...'abcdefgh'].map((id) => feature(id));
  const [message, ...others] = await told(featureList(...features), featureList(...features.toReversed()));
  assert.match(message, /^features reordered; they now run h, g, f, e, d, c and 2 more/);
  assert.deepEqual(others, []);
});

test('a duplicate of the progress field is a change, and so are more duplicates than can be traced', async () => {
  const sound = listWith('"note":1');
  assert.deepEqual(await told(sound, listWith('"note":1,"passes":true')), [
    'the key "passes" is written twice, which hides its first value',
  ]);
  assert.deepEqual(await told(sound, listWith(Array(502).fill('"note":1').join())), [
    'the list of 1 feature has duplicate keys',
  ]);
});
