import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import remarkParse from 'remark-parse';
import { SaxesParser } from 'saxes';
import { unified } from 'unified';
import { sarifOverflow, sarifReport } from '../../src/report/sarif.ts';
import { feature, featureList } from '../support/features.js';
import { findingsOf, scratchRepo } from '../support/repo.js';
import { PROJECT, UNRULY, UNRULY_PROJECT } from '../support/report-project.js';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

const output = (repo, format, ...more) => repo.specgate(['check', '--format', format, ...more]).stdout;

function sarifRun(repo) {
  const log = JSON.parse(output(repo, 'sarif'));
  assert.ok(isSarif(log), JSON.stringify(isSarif.errors));
  return log.runs[0];
}

/** Every element in document order. The parser throws on anything that is not well-formed. */
function readXml(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: '' }));
  parser.on('text', (text) => {
    if (elements.length > 0) elements.at(-1).text += text;
  });
  parser.write(xml).close();
  return (tag) => elements.filter((element) => element.tag === tag);
}

test('SARIF is valid, and holds each finding with its rule, place and safe fix', (t) => {
  const repo = scratchRepo(t, PROJECT);
  const { results, tool } = sarifRun(repo);
  assert.deepEqual(
    results.map(({ ruleIndex, locations: [{ physicalLocation: place }] }) => [
      tool.driver.rules[ruleIndex].id,
      decodeURIComponent(place.artifactLocation.uri),
      place.region.startLine,
      place.region.startColumn,
    ]),
    findingsOf(repo.check()).map(({ rule, file, line, column }) => [rule, file, line, column]),
  );
  assert.ok(tool.driver.rules.every((rule) => rule.shortDescription.text && rule.help.text));
  assert.equal(results.find(({ ruleId }) => ruleId === 'ears/modal').level, 'error');
  const inserted = results.flatMap(({ fixes = [] }) =>
    fixes.map((fix) => fix.artifactChanges[0].replacements[0].insertedContent.text),
  );
  assert.deepEqual(
    inserted,
    findingsOf(repo.check())
      .filter(({ edits }) => edits?.every(({ safe }) => safe))
      .map(({ edits }) => edits[0].text),
  );
  assert.ok(inserted.length > 0);
  assert.deepEqual(sarifRun(scratchRepo(t)).results, []);
  assert.equal(isSarif({ version: '2.1.0', runs: [{ tool: {} }] }), false);
});

test('fingerprints are unique, and stay when lines move or another fault is mended', (t) => {
  const twice = feature('b', { steps: ['GET /b returns 200', 'It works properly', 'It works properly'] });
  const repo = scratchRepo(t, featureList(feature('a', { steps: [] }), twice));
  const fingerprints = () =>
    sarifRun(repo).results.map(({ partialFingerprints }) => {
      assert.equal(partialFingerprints.primaryLocationLineHash, partialFingerprints['specgateFault/v1']);
      return partialFingerprints.primaryLocationLineHash;
    });
  const before = fingerprints();
  assert.equal(new Set(before).size, 3);
  repo.write(featureList(feature('new'), feature('a'), twice));
  assert.deepEqual(fingerprints(), before.slice(1));
});

test('SARIF keeps the 25,000 most severe findings, and says that there are more', () => {
  const place = { file: 'a.md', line: 1, column: 1, endLine: 1, endColumn: 2 };
  const finding = (severity, subject) => ({
    rule: 'ears/modal',
    severity,
    message: 'Found it.',
    subject,
    ...place,
  });
  const warnings = Array.from({ length: 25_000 }, (_, index) => finding('warning', String(index)));
  const findings = [finding('info', 'first'), ...warnings, finding('error', 'last')];
  const [{ results, invocations }] = JSON.parse(sarifReport({ specs: [{ findings }] }, new Map(), '1')).runs;
  assert.deepEqual([results.length, results[0].level, results.at(-1).level], [25_000, 'warning', 'error']);
  assert.match(invocations[0].toolExecutionNotifications[0].message.text, /25000 most severe of 25002/);
  assert.ok(isSarif({ version: '2.1.0', runs: [{ tool: { driver: { name: 'specgate' } }, invocations }] }));
  assert.equal(sarifOverflow({ specs: [{ findings: warnings }] }), undefined);
});

test('what is in the baseline or not checked is marked so, and fails nothing', (t) => {
  const repo = scratchRepo(
    t,
    featureList(feature('a', { steps: [] }), feature('b', { steps: ['ログイン画面を開く'] })),
  );
  repo.write({
    'specgate.baseline.json': {
      version: 1,
      entries: [{ file: 'features.json', rule: 'features/no-steps', subject: 'a' }],
    },
  });
  assert.deepEqual(
    sarifRun(repo).results.map(({ kind, level, suppressions }) => [
      kind,
      level,
      suppressions.map((each) => each.kind),
    ]),
    [
      ['open', 'none', []],
      [undefined, 'note', ['external']],
    ],
  );
  const [totals] = readXml(output(repo, 'junit'))('testsuites');
  assert.deepEqual([totals.tests, totals.failures, totals.skipped], ['2', '0', '1']);
  assert.match(output(repo, 'github'), /^::notice [^\n]*not checked[^\n]*\n1 spec passed/);
});

test('JUnit has a failing case for each error, under a name of its own', (t) => {
  const repo = scratchRepo(t, PROJECT);
  const errors = findingsOf(repo.check(), 'error');
  const xml = readXml(output(repo, 'junit'));
  assert.deepEqual(
    xml('failure').map(({ message }) => message),
    errors.map(({ message }) => message),
  );
  assert.equal(
    new Set(xml('testcase').map(({ classname, name }) => classname + name)).size,
    Number(xml('testsuites')[0].tests),
  );
  assert.equal(xml('testsuites')[0].failures, String(errors.length));

  const lenient = readXml(output(repo, 'junit', 'features.json'));
  assert.deepEqual(lenient('failure'), []);
  assert.match(lenient('system-out')[0].text, /features\/vague-step/);
  assert.equal(
    readXml(output(repo, 'junit', 'features.json', '--strict'))('failure')[0].type,
    'features/vague-step',
  );
});

test('GitHub annotations have errors first, with their place escaped', (t) => {
  const lines = output(scratchRepo(t, PROJECT), 'github').trimEnd().split('\n');
  assert.ok(
    lines.findLastIndex((line) => line.startsWith('::error ')) <
      lines.findIndex((line) => line.startsWith('::warning ')),
  );
  const place = 'file=applications/pending/a b%2Cé/application.md,line=9,endLine=9,col=16,endColumn=27';
  assert.ok(
    lines.some(
      (line) =>
        line.startsWith(`::error title=document/unfilled-field,${place}::Found`) && line.includes('%0AFix: '),
    ),
  );
  assert.match(lines.at(-1), /^2 of 3 specs failed/);
});

test("a spec's markup, escapes and workflow commands stay text in every output", (t) => {
  const repo = scratchRepo(t, UNRULY_PROJECT);
  const findings = findingsOf(repo.check());
  assert.ok(findings.some(({ excerpt }) => excerpt?.text.includes(UNRULY)));
  for (const format of ['text', 'json', 'markdown', 'sarif', 'github', 'junit', 'html']) {
    const text = output(repo, format);
    assert.match(text, /window\.ran/, format);
    assert.doesNotMatch(text.replaceAll('\n', ''), /\p{Cc}|##\[/u, format);
    const commands = text.split('\n').filter((line) => line.trimStart().startsWith('::'));
    assert.equal(commands.length, format === 'github' ? findings.length : 0, format);
    for (const command of commands) assert.match(command, /^::\w+ title=[\w/-]+,file=[^:,]+(?:,\w+=\d+)+::/);
    if (['junit', 'html'].includes(format)) assert.doesNotMatch(text, /<(?:script>window|img)/, format);
  }
  assert.ok(
    readXml(output(repo, 'junit'))('failure').some(({ text }) => text.includes('<script>window.ran=1')),
  );
  const tree = unified().use(remarkParse).parse(output(repo, 'markdown'));
  assert.doesNotMatch(JSON.stringify(tree), /"type":"(?:html|link|image)"/);
  assert.equal(sarifRun(repo).results.length, findings.length);
});

test('--output writes the report, keeps the exit status, and prints only a summary', (t) => {
  const repo = scratchRepo(t, PROJECT);
  for (const _again of [1, 2]) {
    const result = repo.specgate(['check', '--format', 'junit', '--output', 'out/deep/specs.xml']);
    assert.deepEqual([result.status, result.stdout], [1, '']);
    assert.match(result.stderr, /2 of 3 specs failed.*\nWrote out\/deep\/specs.xml/);
  }
  assert.equal(repo.read('out/deep/specs.xml'), output(repo, 'junit'));
});

test('--output overwrites no spec and follows no link', (t) => {
  const repo = scratchRepo(t, PROJECT);
  symlinkSync(join(repo.home, 'outside.txt'), repo.path('link.xml'));
  symlinkSync(repo.home, repo.path('away'));
  const list = repo.read('features.json');
  for (const [file, message] of [
    ['features.json', /a file that specgate checks/],
    ['.specs/login/tasks.md', /a file that specgate checks/],
    ['specgate.config.json', /a file that specgate checks/],
    ['link.xml', /through a link/],
    ['away/outside.txt', /through a link/],
    ['tests', /Cannot write the report to "tests" \(EISDIR\)/],
  ]) {
    const result = repo.specgate(['check', '--output', file]);
    assert.equal(result.status, 2, file);
    assert.match(result.stderr, message);
  }
  assert.equal(repo.read('features.json'), list);
  assert.equal(existsSync(join(repo.home, 'outside.txt')), false);
});
