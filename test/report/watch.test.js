import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { liveView, nextState } from '../../src/report/live-view.ts';
import { statusLine, statusText } from '../../src/report/status.ts';
import { coloured, plain } from '../../src/report/style.ts';
import { watchLines } from '../../src/report/watch-lines.ts';
import { cutEnd, cutStart, widthOf } from '../../src/report/width.ts';
import { PROJECT_ROOT } from '../support/repo.js';

const SCREEN = { rows: 24, columns: 80 };
const START = { verdicts: [], activity: 'starting' };

function verdict(path, ...messages) {
  const place = { file: `${path}/requirements.md`, line: 7, column: 3, endLine: 7, endColumn: 9 };
  const findings = messages.map((message) => ({
    rule: 'ears/modal',
    severity: 'error',
    ...place,
    message,
    fix: message,
  }));
  const progress = { features: { done: 1, total: 3 }, ready: [path] };
  return { format: 'ears', path, ok: findings.length === 0, cached: false, findings, progress };
}

const checked = (verdicts, rechecked = verdicts) => ({
  kind: 'verdicts',
  verdicts,
  rechecked,
  removed: [],
  milliseconds: 4,
});
const after = (...events) =>
  events.reduce((state, event) => nextState(state, event, new Date(2030, 0, 1, 9, 5)), START);

test('the live view fits any screen', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'path/', ' ', '時', '👩‍🍳', 'é'),
    maxLength: 90,
    size: 'max',
  });
  const verdicts = fc.array(fc.tuple(text, fc.array(text, { maxLength: 3 })), { maxLength: 30, size: 'max' });
  const screen = fc.record({
    rows: fc.integer({ min: 1, max: 50 }),
    columns: fc.integer({ min: 1, max: 160 }),
  });
  const fits = (specs, size) => {
    const lines = liveView(
      after(checked(specs.map(([path, messages]) => verdict(path, ...messages)))),
      size,
      coloured,
    );
    return lines.length <= size.rows && lines.every((line) => widthOf(line) <= size.columns);
  };
  fc.assert(fc.property(verdicts, screen, fits), { seed: 1, numRuns: 60 });
});

test('the live view shows the time, and the newest findings first', () => {
  const verdicts = Array.from({ length: 100 }, (_, index) => verdict(`s${index}`, `Fault ${index}`));
  const lines = liveView(after(checked(verdicts), checked(verdicts, [verdicts[70]])), SCREEN, plain);
  assert.match(lines[0], /last check 09:05:00, 1 spec in 4 ms/);
  assert.equal(
    lines.find((line) => line.includes('Fault')),
    '  Fault 70',
  );
});

test('after a failure the live view shows no old verdict', () => {
  const view = liveView(
    after(checked([verdict('oven')]), { kind: 'failure', message: 'Bad key' }),
    SCREEN,
    plain,
  ).join('\n');
  assert.match(view, /Bad key/);
  assert.doesNotMatch(view, /oven|passed/);
});

test("users' text cannot steer the terminal or start a line", () => {
  const text = 'a\x1b[2J\n::error b';
  const specs = [verdict(text, text)];
  const status = {
    specs,
    guard: specs[0].findings,
    goals: specs[0].findings,
    proof: [{ list: text, feature: text, state: 'failing' }],
    baseline: { left: 0, mended: 0 },
    staged: { files: 0, ok: true, findings: [] },
    hooks: { active: false, problems: [{ message: text, fix: text }], warnings: [] },
    daemon: { running: false, reason: text },
    verified: [{ name: text, passed: true, at: '2027-01-01T00:00:00.000Z', outdated: false }],
  };
  const outputs = [
    statusText(status, SCREEN, plain),
    statusLine(status),
    liveView(after(checked(specs)), SCREEN, plain).join('\n'),
    watchLines(checked(specs), new Date()),
  ];
  for (const output of outputs) assert.ok(!output.includes('\x1b') && !/^::/m.test(output), output);
});

test("the manual's problem matcher reads what watch prints", () => {
  const manual = readFileSync(join(PROJECT_ROOT, 'docs', 'editors.md'), 'utf8');
  const { pattern, background } = JSON.parse(/```json\n([^`]+)/.exec(manual)[1]).tasks[0].problemMatcher;
  const lines = watchLines(checked([verdict('my spec', 'Found [x]: no.')], []), new Date(), true).split('\n');
  assert.match(lines[0], new RegExp(background.beginsPattern));
  assert.match(lines.at(-1), new RegExp(background.endsPattern));
  const match = new RegExp(pattern.regexp).exec(lines[1]);
  assert.deepEqual(
    ['file', 'line', 'column', 'severity', 'message', 'code'].map((key) => match[pattern[key]]),
    ['my spec/requirements.md', '7', '3', 'error', 'Found [x]: no.', 'ears/modal'],
  );
});

test('a cut keeps all that fits', () => {
  assert.equal(cutEnd(`✓ ab${coloured('red', 'cd')}`, 5), '✓ ab\x1b[31m…\x1b[0m');
  assert.equal(cutEnd('時間です', 6), '時間…');
  assert.equal(cutStart('specs/時間', 6), '…/時間');
});
