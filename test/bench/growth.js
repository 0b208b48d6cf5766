// Each of our paths beside itself on a smaller input.
import { featureList, kiroSpec, manySpecs, openSpec, otherFiles, range } from './generate.js';
import { bareNode, commandOf, commitOf, edit, emptyCache, repoOf, SPECGATE, withSpecgate } from './repos.js';

const FIRST_SPEC = '.kiro/specs/ledger-0/requirements.md';
const uncached = (files, ...args) => commandOf(repoOf(files), [...SPECGATE, 'check', '--no-cache', ...args]);
const withFaults = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      text.replaceAll('00 ms', '00 ms, etc.').replace('SHALL', 'should'),
    ]),
  );

export function tenfold(name, size, subjectOf) {
  const [large, small] = [size * 10, size].map((count) => count.toLocaleString('en'));
  return {
    name: name.replace('N', large),
    beside: small,
    timesSlower: 12,
    subjects: async () => [await subjectOf(size * 10), await subjectOf(size)],
  };
}

function rangeOf(commitCount) {
  const repo = repoOf({ ...featureList(commitCount + 1), ...manySpecs(10, kiroSpec) });
  for (const index of range(commitCount)) {
    edit(repo, FIRST_SPEC);
    repo.record(featureList(commitCount + 1, index + 1));
  }
  return commandOf(repo, [...SPECGATE, 'check', '--no-cache', '--range', `HEAD~${commitCount}..HEAD`]);
}

function traceOf(testCount) {
  const test = (index) => [
    `test/t${index}.test.js`,
    `// Requirements: ledger-${index % 50}#${(index % 10) + 1}.1\ntest('case ${index}', () => {\n${'  step();\n'.repeat(40)}});\n`,
  ];
  return commandOf(
    repoOf({ ...manySpecs(50, kiroSpec), ...Object.fromEntries(range(testCount).map(test)) }),
    [...SPECGATE, 'trace'],
  );
}

function planOf(endpointCount) {
  const endpoint = (index) =>
    `### POST /things${index}\n\n**Request body:** \`{"name": "string (required, max ${index + 5} chars)"}\`\n\n**Response (201):** \`{"id": 1, "name": "a"}\`\n\n- 400: name is missing or too long\n`;
  const files = {
    ...kiroSpec(0, endpointCount / 2),
    '.kiro/specs/ledger-0/design.md': `# API\n\n${range(endpointCount).map(endpoint).join('\n')}`,
  };
  return commandOf(repoOf(files), [...SPECGATE, 'verify', '--no-exec', '--framework', 'node']);
}

function runeSpecs(count) {
  const spec = (id) => `meta:
  name: fee_${id}
  language: python
---
RUNE: fee_${id}
SIGNATURE: |
  def fee_${id}(amount: int) -> int
INTENT: Gives the fee for an amount.
BEHAVIOR:
  - WHEN amount < 0 THEN raise ValueError
  - OTHERWISE return ${id}
TESTS:
  - "fee_${id}(5) == ${id}"
  - "fee_${id}(0) == ${id}"
  - "fee_${id}(-1) raises ValueError"
`;
  return Object.fromEntries(range(count).map((id) => [`specs/fee_${id}.rune`, spec(id)]));
}

export function growthRows() {
  const oneSpecCommit = (files) =>
    commitOf(withSpecgate(files), (repo) => [emptyCache(repo), edit(repo, FIRST_SPEC)]);
  const cached = (count) => commandOf(repoOf(manySpecs(count, kiroSpec)), [...SPECGATE, 'status']);
  const report = (format) => (count) =>
    commandOf(repoOf(withFaults(manySpecs(count, kiroSpec))), [...SPECGATE, 'check', '--format', format]);
  return [
    {
      name: 'Commit of one spec, nothing cached, among 1,000 specs and 50,000 files',
      beside: 'among 10 specs',
      timesSlower: 2,
      subjects: () => [
        oneSpecCommit({ ...manySpecs(1000, kiroSpec), ...otherFiles(50_000) }),
        oneSpecCommit(manySpecs(10, kiroSpec)),
      ],
    },
    tenfold('`check`, N requirements in one Kiro file', 50, (count) => uncached(kiroSpec(0, count))),
    tenfold('`check`, N requirements in one OpenSpec file', 50, (count) => uncached(openSpec(0, count))),
    tenfold('`check`, N features', 500, (count) => uncached(featureList(count))),
    tenfold('`check`, N Kiro specs', 10, (count) => uncached(manySpecs(count, kiroSpec))),
    tenfold('`check`, N Kiro specs', 100, (count) => uncached(manySpecs(count, kiroSpec))),
    tenfold('`check`, N OpenSpec specs', 100, (count) => uncached(manySpecs(count, openSpec))),
    tenfold('`check`, N RUNE specs', 10, (count) => uncached(runeSpecs(count))),
    tenfold('`status`, N specs, cached', 100, cached),
    tenfold('`check --range`, N commits', 20, rangeOf),
    tenfold('`trace`, N test files', 500, traceOf),
    tenfold('`verify --no-exec`, N endpoints', 20, planOf),
    tenfold('`fix --dry-run`, N specs', 10, (count) =>
      commandOf(repoOf(withFaults(manySpecs(count, kiroSpec))), [...SPECGATE, 'fix', '--dry-run']),
    ),
    ...['text', 'json', 'markdown', 'sarif', 'github', 'junit', 'html'].map((format) =>
      tenfold(`\`--format ${format}\`, N specs, cached`, 10, report(format)),
    ),
    {
      name: '`check`, one RUNE spec, nothing cached',
      beside: '`node -e 0`',
      timesSlower: 6,
      subjects: () => [uncached(runeSpecs(1)), bareNode(repoOf({}))],
    },
  ];
}
