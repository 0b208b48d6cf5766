import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { findPlaceholders, linkLabels } from '../../src/english/placeholders/find.ts';
import { feature, featureList } from '../support/features.js';
import { checkFiles } from '../support/in-memory.js';
import { SEEDS, splitSeed } from '../support/placeholder-seeds.js';
import { rulesOf } from '../support/repo.js';

const find = (text) => findPlaceholders({ start: 0, text }, linkLabels(text));

const ORDINARY = [
  'Dr. Okafor [PhD] leads the team',
  'Company: Tidewater [Acquired]',
  'Status: [Acquired]',
  'See [the job title](https://example.com), [Company name][1] and ![Add image](a.png)',
  'Read the [project overview] first.\n\n[Project overview]: https://example.com',
  'See [[Project name]] and [TBD items](open.md)',
  'It is fast[^note], as shown in [12], [3, 4], [@doe2020] and [Doe et al., 2020]',
  '- [ ] open\n- [x] done\n- [X] Items are done',
  'Write `[role]` or ``TBD``',
  'An escaped \\[name\\] stays',
  '> [!NOTE]',
  '- [ ] T004 [P] [US1] Create the model',
  '- [Risk] Caches go stale → expire them',
  '- [Users keep the old path] → Mention it in the notes',
  'GET /users/[id]/posts returns ["a", "b"] or [1, 2] or []',
  'Open app/[slug]/page.tsx and [id].vue, then read items[index]',
  'The body is {items: [...], next: null}',
  'Run tool --out [file name] or deploy <name>',
  'Click [Add item] and then the [Your account] tab',
  'Show "Welcome, [name]" and "Added: <names>"',
  'The TODO list shows a TODO item',
  'Allow the form to be filled.',
  'Fields to be filled by the user are marked',
  'No [NEEDS CLARIFICATION] markers remain',
  'Write the TBD placeholder',
  'They wrote teh [sic] word',
  '<details>\n<summary>More</summary>\n</details>',
  'Mail <jobs@example.com> if a < b and c > d',
  'Add the new handlers here and export them',
  'Continue? [Y/n]',
  'Area: [CI/CD]',
  '<div>\n<picture>\n<br />',
  '### open([options]) and read(path, [limit], [options]) and load (text [, options])',
  'Call Api::[Type]::New',
  '## TODO',
  '____',
  '## [Unreleased]',
  '## Sync [Beta]',
  'Each line starts with [HH:MM:SS]',
  'Save both in one transaction (insert the row, then its tags)',
  'As defined in [RFC 2119], lines start with [ERROR]',
  'Stage: [Beta]',
  'The file is saved to <path> as {name}',
];

test('ordinary text holds no placeholder', () => {
  assert.deepEqual(
    ORDINARY.filter((text) => find(text).length > 0),
    [],
  );
});

test('placeholders of varied wording are found where they stand', () => {
  const missed = SEEDS.map(splitSeed).filter(
    ({ line, offset }) => !find(line).some(({ start }) => start === offset),
  );
  assert.deepEqual(missed, []);
});

test('a placeholder is found once, whole, and at its offset in the file', () => {
  assert.deepEqual(findPlaceholders({ start: 10, text: 'a `b` **[To be\nfilled]**' }), [
    { start: 18, end: 32, text: '[To be\nfilled]' },
  ]);
});

test('a stray backtick hides nothing in a later paragraph', () => {
  assert.equal(find('a ` b\n\nOwner: TBD\n\nc `d`').length, 1);
});

test('comparison signs hide nothing between them', () => {
  assert.deepEqual(
    find('Latency < 5 ms\nOwner: [Your name]\nUptime > 99%').map(({ text }) => text),
    ['[Your name]'],
  );
});

test('the gaps of a suggested fix are placeholders when it is pasted as it is', () => {
  const sure = (text) => find(text).flatMap((each) => (each.certainty ? [] : each.text));
  assert.deepEqual(sure('WHEN <event> THE <system> SHALL <response>'), ['<event>', '<system>', '<response>']);
  assert.deepEqual(sure('As a <role>, I want <feature>, so that <benefit>'), [
    '<role>',
    '<feature>',
    '<benefit>',
  ]);
});

test('a feature may be named "Coming soon"', async () => {
  const errors = async (name) => rulesOf(await checkFiles(featureList(feature('a', { name }))), 'error');
  assert.deepEqual([await errors('Coming soon'), await errors('Todo')], [[], []]);
  assert.deepEqual(await errors('TODO'), ['features/placeholder']);
});

test('words that may be meant as written are doubtful', () => {
  assert.equal(find('Company: [Tidewater Labs]')[0].certainty, 'doubtful');
  assert.equal(find('Company: [Company name]')[0].certainty, undefined);
});

test('in a feature list only a whole step or name is an error', async () => {
  const findings = async (step) =>
    checkFiles(featureList(feature('a', { steps: ['GET /a returns 200', step] })));
  assert.deepEqual(rulesOf(await findings('[Describe the result]'), 'error'), ['features/placeholder']);
  assert.deepEqual(rulesOf(await findings('The header greets [user name] in 2 s'), 'warning'), [
    'features/placeholder',
  ]);
  assert.deepEqual(rulesOf(await findings('GET /a/[id] returns [{"id": 1}]')), []);
});

test('placeholders in any text are slices of it, in order and apart', () => {
  const piece = fc.constantFrom(
    '[',
    ']',
    '{',
    '}',
    '<',
    '>',
    '`',
    '*',
    '_',
    ' ',
    '\n',
    ':',
    '"',
    'name',
    'TBD',
    '...',
    '😀',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      let end = 0;
      for (const found of find(text)) {
        assert.ok(found.start >= end);
        assert.equal(text.slice(found.start, found.end), found.text);
        end = found.end;
      }
    }),
    { seed: 6, numRuns: 1000 },
  );
});

test('a line of 100 KB is read at once', () => {
  for (const unit of [
    '[',
    '[a',
    ' ',
    '\n ',
    'a',
    'a ',
    'ab/',
    'a, ',
    '_',
    'x',
    'add ',
    'to be filled ',
    '[a] ',
    '"',
    '*',
    '<a>',
  ]) {
    const filler = unit.repeat(100_000 / unit.length);
    const started = process.cpuUsage();
    for (const text of [filler, `[a${filler}!]`, `A: {a${filler}!}`, `[a]: b${filler}!`]) find(text);
    assert.ok(process.cpuUsage(started).user < 4e6, JSON.stringify(unit));
  }
});
