import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { APPLICATION } from '../../../src/formats/document/read/application.ts';
import { applicationWith } from '../../../src/formats/document/rules/examples.ts';
import { application, FILLED, PENDING, UNFILLED } from '../../support/applications.js';
import { checkFiles } from '../../support/in-memory.js';
import { findingsOf, PROJECT_ROOT, rulesOf } from '../../support/repo.js';

const errorsOf = async (files) => rulesOf(await checkFiles(files), 'error');

const FIELD_FORMS = [
  '**Job Title:** VALUE',
  '**Job Title**: VALUE',
  '__job title:__ VALUE',
  '*Job Title:* VALUE',
  '**Job Title** - VALUE',
  '- **Job Title:** VALUE\n- Remote work is possible',
  '1) Job Title: VALUE',
  '- [x] Job Title: VALUE',
  '> JOB TITLE:\tVALUE',
  'Job\u00a0Title： VALUE',
  '**Job Title (required):** VALUE',
  '**Team:** Ports | **Job Title:** VALUE',
  '**Job Title:**\nVALUE\n\n---',
  '**Job Title**\n\nVALUE\n\n**Team**\n\nPorts',
  '- Job Title:\n  - VALUE\n- Team: Ports',
  '| Field | Value |\n|---|---|\n| **Job Title** | VALUE |',
  'Field | Value\n--- | ---\nJob Title | VALUE',
  '| Job Title | Team |\n|:--|--:|\n| VALUE | Ports |',
  '| Job Title | VALUE |\n|---|---|\n| Team | Ports |',
  '### Job Title\n\nVALUE\n\n### Team\n\nPorts',
  '### Job Title: VALUE',
];

for (const form of FIELD_FORMS) {
  test(`a field may be written as ${JSON.stringify(form)}`, async () => {
    const withValue = (value) => applicationWith({ 'Job Information': form.replace('VALUE', value) });
    assert.deepEqual(rulesOf(await checkFiles(withValue('Pilot'))), []);
    for (const value of ['[Job Title]', 'TBD', '']) {
      assert.deepEqual(await errorsOf(withValue(value)), ['document/unfilled-field'], value);
    }
  });
}

test('headings match in any case, level and decoration', async () => {
  for (const heading of [
    '## JOB INFORMATION',
    '### 2. Job information:',
    '# 💼 **Job Information** (required)',
    'Job Information\n---',
  ]) {
    assert.deepEqual(
      await errorsOf(application('a', FILLED.replace('## Job Information', heading))),
      [],
      heading,
    );
  }
});

test('a heading that is misspelt, or is none, is named', async () => {
  for (const [line, found] of [
    ['## Job Informaton', /found the heading "Job Informaton"/],
    ['## Job Information for May', /found the heading "Job Information for May"/],
    ['**Job Information**', /which is not a heading/],
    ['```\n## Job Information\n```', /is missing\.$/],
  ]) {
    const [finding] = findingsOf(
      await checkFiles(application('a', FILLED.replace('## Job Information', line))),
    );
    assert.match(finding.message, found);
  }
});

test('only real content fills a section', async () => {
  const summary = (body) => errorsOf(applicationWith({ 'Job Description Summary': body }));
  for (const body of [
    '',
    '<!-- Paste the posting -->\n\n---',
    '### Duties\n-\n### Skills\n- [ ]',
    '**Duties:**\n- [Responsibility 1]\n- [Responsibility 2]',
    '**Duties**\n\n_To be filled_',
    'TODO: copy the five main duties out of the posting once it is online again',
    '| Skill | Level |\n|---|---|\n| [Skill] | |',
    '[Summarize the posting in a few\nsentences of your own]',
    '### Timeline\nApply in May',
  ]) {
    assert.deepEqual(await summary(body), ['document/empty-section'], body);
  }
  for (const body of [
    'Sail.',
    '### Duties\n[...]\n### Skills\n- Rust',
    '```\nThe posting\n```',
    '| Skill | Level |\n|---|---|\n| Rust | high |',
    'Duties: sailing',
  ]) {
    assert.deepEqual(await summary(body), [], body);
  }
});

test('optional sections never give a finding, and other leftovers only warn', async () => {
  const optional = Object.fromEntries(
    APPLICATION.optionalSections.map((name) => [name, '[To be filled]\n### More\nTBD']),
  );
  assert.deepEqual(rulesOf(await checkFiles(applicationWith(optional))), []);
  const report = await checkFiles(
    applicationWith({ 'Job Information': 'Job Title: Pilot\nSalary: [Salary range]' }),
  );
  assert.deepEqual([report.ok, rulesOf(report, 'warning')], [true, ['document/placeholder']]);
});

test('a long placeholder is quoted, cut at 100 characters', async () => {
  const report = await checkFiles(
    applicationWith({ 'Job Information': `Job Title: [Enter ${'the title '.repeat(40)}]` }),
  );
  assert.equal(/"(\[Enter.*?)"/.exec(findingsOf(report)[0].message)[1].length, 100);
});

test('folders that are no applications are left alone', async () => {
  const report = await checkFiles({
    [`src/app/${PENDING}/[id]/page.tsx`]: 'export default 1',
    [`${PENDING}/README.md`]: '# Pending',
    'applications/sent/a/application.md': UNFILLED,
    [`archive/${PENDING}/a/application.md`]: UNFILLED,
  });
  assert.deepEqual(report.specs, []);
});

test('the built-in template gives the same findings when it is written in the config', async () => {
  const config = { templates: { job: { ...APPLICATION, path: 'jobs/*' } } };
  const messages = async (files) => findingsOf(await checkFiles(files)).map((finding) => finding.message);
  const builtIn = await messages(application('a', UNFILLED));
  assert.equal(builtIn.length, 4);
  assert.deepEqual(
    await messages({ 'specgate.config.json': config, 'jobs/a/application.md': UNFILLED }),
    builtIn,
  );
  const morePaths = { 'specgate.config.json': { paths: { document: ['jobs/*'] } } };
  assert.deepEqual(await messages({ ...morePaths, 'jobs/a/application.md': UNFILLED }), builtIn);
});

test('the ADR template in the docs works from the config alone', async () => {
  const page = readFileSync(join(PROJECT_ROOT, 'docs', 'documents.md'), 'utf8');
  const config = /```json\n(.*?)```/s.exec(page)[1];
  const adr = /```markdown\n(---.*?)```/s.exec(page)[1];
  const check = (text) =>
    checkFiles({ 'specgate.config.json': config, 'docs/adr/0007-queue.md': text, 'docs/adr/README.md': '' });

  const passing = await check(adr);
  assert.deepEqual(
    [passing.specs.map((spec) => spec.path), rulesOf(passing)],
    [['docs/adr/0007-queue.md'], []],
  );
  assert.deepEqual(rulesOf(await check(adr.replace('accepted', '"{status}"'))), ['document/unfilled-field']);
  assert.deepEqual(rulesOf(await check(adr.replace('accepted', 'TBD'))), ['document/unfilled-field']);
  assert.deepEqual(rulesOf(await check(adr.replace('## Decision', '## Musings'))), [
    'document/missing-section',
  ]);
  assert.deepEqual(rulesOf(await check(adr.replace(/^# .*/m, '# [Short title]')), 'error'), [
    'document/placeholder',
  ]);
});

test('a faulty template is refused with its place', async () => {
  for (const [template, message] of [
    [{ path: 'a/*.md', requiredSection: [] }, /nearest valid one is "requiredSections"/],
    [{ requiredSections: [] }, /"path" is missing/],
    [{ path: '../*.md' }, /inside the repository/],
    [{ path: 'docs/adr' }, /name Markdown files/],
    [{ path: 'a/*.md', requiredSections: ['## Context'] }, /without "#"/],
    [{ path: 'a/*.md', requiredSections: ['A'], optionalSections: ['a'] }, /both required and optional/],
    [{ path: 'a/*', file: '../b.md' }, /one name/],
  ]) {
    await assert.rejects(checkFiles({ 'specgate.config.json': { templates: { adr: template } } }), message);
  }
});

test('any text gives a verdict with findings inside the file', async () => {
  const pieces = [
    ...FILLED.split('\n'),
    ...UNFILLED.split('\n'),
    '\n',
    '\n',
    '\n',
    '|',
    '|---|',
    '**',
    ':',
    '[',
    ']',
    '```',
    '<!--',
    '---',
    '😀',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }), async (parts) => {
      const text = parts.join('');
      for (const { line, column } of findingsOf(await checkFiles(application('a', text)))) {
        assert.ok(column >= 1 && column <= text.split('\n')[line - 1].length + 1);
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('long lines and long files take linear time', async () => {
  for (const unit of [
    '[',
    '[a] ',
    '|',
    '| a ',
    '**a:** ',
    ' ',
    '-',
    'add a ',
    'TBD ',
    '(',
    '1.',
    'a: b\nc\n',
    '<a ',
    '{{',
    '[a]: ',
  ]) {
    const started = process.cpuUsage();
    const filler = `x${unit.repeat(100_000 / unit.length)}x`;
    await checkFiles(
      applicationWith({ 'Job Information': `Job Title: ${filler}`, 'Job Description Summary': filler }),
    );
    assert.ok(process.cpuUsage(started).user < 5e6, JSON.stringify(unit));
  }
});

test('a section of nothing but words in brackets is unfilled', async () => {
  const summary = (text) => errorsOf(applicationWith({ 'Job Description Summary': text }));
  assert.deepEqual(await summary('### Duties\n\n- [Thing you would do daily]'), ['document/empty-section']);
  assert.deepEqual(await summary('- [Thing you would do daily]\n- Run the build farm'), []);
});
