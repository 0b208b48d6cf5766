import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TextFile } from '../../../src/core/text-file.ts';
import { runeFormat } from '../../../src/formats/rune/format.ts';
import { parseYaml } from '../../../src/syntax/yaml.ts';
import { checkFiles } from '../../support/in-memory.js';
import { findingsIn, markdownSpec, resultsIn, TESTS, yamlSpec } from '../../support/rune.js';

const YAML = yamlSpec();
const MARKDOWN = markdownSpec();
const asYaml = (text) => ({ 'spec.rune': text });
const asMarkdown = (text) => ({ 'README.md': text });
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

function applySafeEdits(text, findings) {
  const file = new TextFile('', text);
  const edits = findings.flatMap((finding) => finding.edits ?? []).filter((edit) => edit.safe);
  const at = (line, column) => file.lineStart(line) + column - 1;
  return edits.reduceRight(
    (rest, edit) =>
      rest.slice(0, at(edit.line, edit.column)) + edit.text + rest.slice(at(edit.endLine, edit.endColumn)),
    text,
  );
}

const SAME_YAML = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'one document': (text) => text.replaceAll('---\n', ''),
  'a flow header': (text) =>
    text.replace(/meta:\n.*\n.*\n/, 'meta: { name: shipping_fee, language: python }\n'),
  'lists level with their keys': (text) => text.replaceAll('\n  - ', '\n- '),
  'wrapped rules': (text) => text.replaceAll(' THEN', '\n    THEN'),
  'wrapped tests': (text) => text.replaceAll(' == ', '\n    == '),
  comments: (text) =>
    `# Fees\n${text.replace(/^( {2}- .*|RUNE.*|TESTS:| {2}name.*)$/gm, '$1  # note').replaceAll('\n  - ', '\n# more\n  - ')}`,
  'unquoted tests': (text) => text.replace(/- "(.*)"$/gm, '- $1'),
  'curly quotes': (text) => text.replace(/"(.*)"/g, '“$1”'),
  'a flow list': (text) =>
    text.replace(/TESTS:\n([\s\S]*)/, (_all, list) => `TESTS: [\n${list.replace(/- (.*)/g, '$1,')}  ]\n`),
  'a block of rules': (text) => text.replace('BEHAVIOR:', 'BEHAVIOR: |'),
  'grouped tests': (text) => text.replace('TESTS:\n', 'TESTS:\n  usual:\n'),
  'a caption item': (text) =>
    text.replace(
      /TESTS:\n([\s\S]*)/,
      (_all, list) => `TESTS:\n  - Usual cases:\n${list.replaceAll('  - ', '    - ')}`,
    ),
  'an alias': (text) => text.replace('name: ', 'name: &name ').replace('RUNE: shipping_fee', 'RUNE: *name'),
  'a rule that YAML takes for a map': (text) => text.replace('OTHERWISE return', 'OTHERWISE: return'),
  'nested rules': (text) => text.replace(/( {2}- WHEN weight <= .*)/, '  - VALIDATE the input:\n  $1'),
  'a plain wrapped INTENT': (text) =>
    text.replace(/INTENT: \|\n.*/, 'INTENT: Gives the fee\n  for one parcel.'),
};

const SAME_MARKDOWN = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'no blank lines': (text) => text.replaceAll('\n\n', '\n'),
  'loose lists': (text) => text.replaceAll('\n- ', '\n\n* '),
  'numbered lists': (text) => text.replaceAll('\n- ', '\n1) '),
  'colons outside the bold': (text) => text.replaceAll(':**', '**:'),
  'bold keywords': (text) => text.replace(/WHEN|THEN|OTHERWISE/g, '**$&**'),
  'code in rules': (text) => text.replace(/WHEN (.*) THEN/g, 'WHEN `$1` THEN'),
  'wrapped rules': (text) => text.replaceAll(' THEN', '\nTHEN'),
  'THEN as a nested bullet': (text) => text.replaceAll(' THEN', '\n  - THEN'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'curly quotes': (text) => text.replace(/"(.*)"/g, '“$1”'),
  'a setext heading and front matter': (text) => text.replace(/### (.*)/, '---\ntitle: Fees\n---\n\n$1\n---'),
  'no heading': (text) => text.replace(/### .*/, ''),
  'labels as bullets': (text) => text.replace(/^- /gm, '  - ').replace(/^\*\*/gm, '- **'),
  'notes around tests': (text) => text.replace(/^- (`.*`)$/gm, '- Usual: $1 (see `rates`)'),
  'a result outside the backticks': (text) => text.replace(/\) (==|raises) (.*)`/g, ')` $1 `$2`'),
  'a fenced signature': (text) => text.replace(/ `(def.*)`/, '\n\n```python\n$1\n```'),
  'fenced tests': (text) =>
    text.replace(
      /\*\*TESTS:\*\*\n([\s\S]*)/,
      (_all, list) => `**TESTS:**\n\`\`\`\n# Usual\n${list.replace(/- `(.*)`/g, '$1')}\`\`\`\n`,
    ),
  'a table of tests': (text) =>
    text
      .replace('**TESTS:**\n', '**TESTS:**\n\n| Call | Result |\n|---|---|\n')
      .replace(/- `(.*\)) (?:== )?(.*)`/g, '| `$1` | $2 |'),
  'text that follows': (text) => `${text}Ask in the channel.\n\n- Or write to us\n\n## Licence\n\n- MIT\n`,
  'a quotation': (text) => text.replace(/^(?=.)(?!#)/gm, '> '),
};

for (const [variants, specOf, filesOf] of [
  [SAME_YAML, yamlSpec, asYaml],
  [SAME_MARKDOWN, markdownSpec, asMarkdown],
]) {
  for (const [title, change] of Object.entries(variants)) {
    test(`${specOf.name} reads the same with ${title}`, async () => {
      assert.deepEqual(await resultsIn(filesOf(change(specOf()))), []);
      const faulty = change(specOf({ tests: TESTS.toSpliced(2, 1) }));
      const findings = await findingsIn(filesOf(faulty));
      assert.deepEqual(
        findings.map(({ rule, line }) => [rule, line]),
        [['rune/X1', lineOf(faulty.replace('express:', ''), 'express')]],
      );
    });
  }
}

test('S2 and S3 name what is missing or different', async () => {
  assert.deepEqual(await resultsIn(asYaml(YAML.replace('  language: python\n', ''))), ['S2 error']);
  assert.deepEqual(await resultsIn(asYaml(YAML.replace(/meta:\n.*\n.*\n/, ''))), [
    'S2 error',
    'S3 not-checked',
  ]);
  assert.deepEqual(await resultsIn(asYaml(YAML.replace('RUNE: shipping_fee', ''))), ['S3 error']);
  const [{ message, line }] = await findingsIn(asYaml(YAML.replace('RUNE: shipping_fee', 'RUNE: fee')));
  assert.deepEqual([message, line], ['RUNE says "fee" but meta.name is "shipping_fee".', 7]);
});

/** What to replace, and the line that S5 must offer. */
const MENDABLE_YAML = [
  [
    '"Weight must be positive"',
    `f"It's bad: {weight}"`,
    `- 'WHEN weight <= 0 THEN raise ValueError(f"It''s bad: {weight}")'`,
  ],
  [
    /SIGNATURE: \|\n {2}/,
    'SIGNATURE: ',
    'SIGNATURE: "def shipping_fee(weight: float, express: bool = False) -> int"',
  ],
  [/INTENT: \|\n.*/, 'INTENT: Gives: the fee.  # short', 'INTENT: "Gives: the fee."'],
  ['"shipping_fee(10) == 5"', '"shipping_fee(10, "") == 5"', `- 'shipping_fee(10, "") == 5'`],
  [
    '- OTHERWISE return 5',
    '- OTHERWISE\n    - LOG with level: {low} or less\n    - RETURN 5',
    '- "OTHERWISE":',
  ],
];

for (const [from, to, fix] of MENDABLE_YAML) {
  test(`S5 offers ${fix}, and its safe edits make the file valid`, async () => {
    const text = YAML.replace(from, to);
    const findings = (await findingsIn(asYaml(text))).filter(({ rule }) => rule === 'rune/S5');
    assert.deepEqual([findings[0].fix, findings[0].line], [fix, lineOf(text, to)]);
    const mended = applySafeEdits(text, findings);
    assert.deepEqual(parseYaml(new TextFile('', mended)).faults, []);
    assert.ok(!(await resultsIn(asYaml(mended))).some((result) => result.endsWith('error')));
  });
}

test('the other checks run on a file that is not YAML, and S5 names the cause', async () => {
  const faulty = yamlSpec({ tests: TESTS.toSpliced(2, 1) });
  const causes = [
    [faulty.replaceAll('\n  - ', '\n\t- '), /tabs/],
    [faulty.replaceAll('\n  - ', '\n\u00a0\u00a0- '), /no-break space/],
    [faulty.replace('== 5"', '== 5'), /quotes/],
    [faulty.replace('  - OTHERWISE', ' - OTHERWISE'), /invalid YAML/],
    [`${faulty}INTENT: Again.\n`, /unique/],
    [`\`\`\`yaml\n${faulty}\`\`\`\n`, /code fence/],
  ];
  for (const [text, cause] of causes) {
    const findings = await findingsIn(asYaml(text));
    assert.deepEqual(findings.map(({ rule }) => rule).sort(), ['rune/S5', 'rune/X1'], String(cause));
    assert.match(findings.find(({ rule }) => rule === 'rune/S5').message, cause);
  }
});

test('a "#" that would cut a rule short is a warning, and the whole rule is read', async () => {
  assert.deepEqual(await resultsIn(asYaml(YAML.replace('must be positive', 'is #1'))), ['S5 warning']);
});

test('S4 fails plain labels and bare code, and its safe edits mend them', async () => {
  const text = MARKDOWN.replace(/\*\*|`/g, '');
  const findings = await findingsIn(asMarkdown(text));
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    Array(9).fill('rune/S4'),
  );
  assert.equal(applySafeEdits(text, findings), MARKDOWN);
  assert.deepEqual(await resultsIn(asMarkdown(MARKDOWN.replace('INTENT', 'Intent'))), ['S4 warning']);
  assert.deepEqual(await resultsIn(asMarkdown(MARKDOWN.replace(/\*\*(\w+):\*\* ?/g, '#### $1\n'))), [
    'S4 warning',
  ]);
});

test('each spec of a file is judged on its own', async () => {
  for (const [specOf, filesOf] of [
    [markdownSpec, asMarkdown],
    [yamlSpec, asYaml],
  ]) {
    const text = [specOf(), specOf({ intent: null }).replaceAll('shipping_fee', 'postage'), specOf()].join(
      '\n',
    );
    const errors = (await findingsIn(filesOf(text))).filter(({ severity }) => severity === 'error');
    assert.deepEqual(
      errors.map(({ subject }) => subject),
      ['postage INTENT'],
    );
  }
});

test('unrelated files are left alone', async () => {
  const unrelated = {
    'app.rune': '#!RUNE\n@App\nname = Shop\n',
    'spell.rune': 'spell greet(x) {\n  set y = x\n}\n',
    'fenced.md': `# Guide\n\n\`\`\`\`markdown\n${MARKDOWN}\`\`\`\`\n`,
    'comment.md': `<!--\n${MARKDOWN}-->\n`,
    'api.md': '### get\n\n**Signature:** `def get(key)`\n\n**Behavior:** Reads a key.\n\n**Tests:** none\n',
    'prompt.md': 'INTENT: Be brief.\n\nBEHAVIOR:\n- Answer politely\n',
    'glossary.md':
      '- **SIGNATURE:** the declaration\n- **INTENT:** what it does\n- **BEHAVIOR:** WHEN/THEN rules\n- **TESTS:** at least three\n',
    'huge.md': `\`\`\`\n${MARKDOWN}\`\`\`\n${'word '.repeat(300_000)}`,
    'oversize.md': 'a'.repeat(9_000_000),
    'archive/old.rune': yamlSpec({ intent: null }),
  };
  assert.deepEqual(
    (await checkFiles(unrelated)).specs.map(({ path }) => path),
    [],
  );
});

test('the starter gets one finding, which says that it is a template', async () => {
  assert.deepEqual(
    (await findingsIn(runeFormat.starter('rune', 'late-fee'))).map(({ rule }) => rule),
    ['rune/template'],
  );
});

test('a file past a limit is refused at once', async () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');
  const refusals = [
    [`${YAML}a0: &a0 x\n${laughs}`, /aliases/],
    [`${YAML}EXAMPLES: ${'['.repeat(100_000)}`, /nested/],
    [`${YAML}EXAMPLES:\n${'- '.repeat(50_000)}`, /nested/],
    [
      `${YAML}EXAMPLES:\n${Array.from({ length: 300 }, (_, n) => `${' '.repeat(n)}- a\n`).join('')}`,
      /nested/,
    ],
    [YAML + '# filler\n'.repeat(100_000), /limit for YAML/],
    [yamlSpec({ tests: Array(501).fill(TESTS[0]) }), /500 entries in TESTS/],
  ];
  for (const [text, reason] of refusals) {
    const before = process.cpuUsage();
    const [{ rule, message }, ...others] = await findingsIn(asYaml(text));
    assert.deepEqual([rule, others], ['rune/unreadable', []]);
    assert.match(message, reason);
    assert.ok(process.cpuUsage(before).user < 1e6);
  }
});
