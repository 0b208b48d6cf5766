import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratchRepo } from '../support/repo.js';
import { KIRO, SPEC_KIT, traceOf } from './support.js';

const kiro = (...names) =>
  Object.fromEntries(names.map((name) => [`.kiro/specs/${name}/requirements.md`, KIRO]));
const citing = (...comments) =>
  `${comments.map((comment) => `// ${comment}\n`).join('')}it('a', () => {});\n`;
const PLAIN = citing('Validates: Requirements 1.2');
const SMALL = { '.kiro/specs/login/requirements.md': KIRO.split('### Requirement 2')[0] };
const NUMBERED = { 'specs/001-shop/spec.md': SPEC_KIT, 'specs/002-bank/spec.md': SPEC_KIT };
const mapping = (tests) => ({ 'specgate.config.json': JSON.stringify({ trace: { tests } }) });

const CASES = {
  'an archived feature': [
    { ...kiro('shop', 'archive/login'), 'a.test.js': citing('Feature: login, Property 1: x', 'Req 1.2') },
    [],
    ['archived'],
  ],
  'an archived feature in the path': [
    { ...kiro('shop', 'archive/login'), 'tests/login/a.js': PLAIN },
    [],
    ['archived'],
  ],
  'an id that an archived spec has too': [
    { ...kiro('shop', '_archived/login'), 'a.test.js': PLAIN },
    [],
    ['ambiguous'],
  ],
  'a live spec with the name of an archived one': [
    { ...kiro('shop', 'archive/shop'), 'shop.test.js': PLAIN },
    ['shop#1.2'],
    [],
  ],
  'a feature that does not exist': [
    { ...kiro('shop'), 'shop.test.js': citing('**Feature: login**', 'Req 1.2, 1.3') },
    [],
    ['unknown-spec'],
  ],
  'a feature in words': [
    { ...kiro('shop', 'user-login'), 'a.test.js': citing('Feature: User Login', 'Req 1.2') },
    ['user-login#1.2'],
    [],
  ],
  'a sentence after "Spec:"': [
    { ...kiro('shop'), 'a.test.js': citing('Spec: the sum is kept (Req 1.2)') },
    ['shop#1.2'],
    [],
  ],
  'an id that the named spec lacks': [
    { ...kiro('shop'), ...SMALL, 'a.test.js': citing('Spec: login', 'Req 2.2') },
    [],
    ['orphaned'],
  ],
  'an id that the spec in the path lacks': [
    { ...kiro('shop'), ...SMALL, 'login.test.js': citing('Req 1.2, 2.2') },
    ['login#1.2'],
    ['orphaned'],
  ],
  'two features in one file': [
    {
      ...kiro('bank', 'shop'),
      'a.test.js':
        citing('Feature: bank', 'Req 1.2') + citing('Feature: shop', 'Req 1.3') + citing('Req 2.2'),
    },
    ['bank#1.2', 'shop#1.3'],
    ['ambiguous'],
  ],
  'the path of a spec': [
    { ...kiro('bank', 'shop'), 'a.test.js': citing('See .kiro/specs/bank/design.md.', 'Req 1.2') },
    ['bank#1.2'],
    [],
  ],
  'the number of a spec': [{ ...NUMBERED, 'a.test.js': citing('Spec 002 FR-001') }, ['002-bank#FR-001'], []],
  'a spec that is named for one id': [
    { ...NUMBERED, 'a.test.js': citing('per FR-001 of spec 002-bank', 'FR-002') },
    ['002-bank#FR-001'],
    ['ambiguous'],
  ],
  'a folder that specs of longer names share': [
    { ...SMALL, ...kiro('login-sso'), 'tests/login/a.js': PLAIN, 'tests/login/b.js': citing('Req 2.2') },
    ['login-sso#2.2'],
    ['ambiguous'],
  ],
  'a folder that they do not share': [
    { ...SMALL, ...kiro('login-sso'), 'tests/login/a.js': PLAIN },
    ['login#1.2'],
    [],
  ],
  'a mapped folder, where the later entry wins': [
    {
      ...kiro('bank', 'shop'),
      ...mapping({ tests: 'bank', 'tests/b*': '.kiro/specs/shop' }),
      'tests/a.js': PLAIN,
      'tests/bank/a.js': citing('Req 1.3'),
    },
    ['bank#1.2', 'shop#1.3'],
    [],
  ],
  'a name in a mapped folder': [
    {
      ...kiro('bank', 'shop'),
      ...mapping({ './tests/': ['bank'] }),
      'tests/a.js': citing('Feature: shop', 'Req 1.2'),
    },
    ['shop#1.2'],
    [],
  ],
  'a folder mapped to no spec': [
    { ...kiro('shop'), ...mapping({ './tests/': ['shpo'] }), 'tests/a.js': PLAIN },
    [],
    ['unknown-spec'],
  ],
  'an id of one spec beside an ambiguous one': [
    { ...kiro('shop'), ...SMALL, 'a.test.js': citing('Req 1.2, 2.2') },
    [],
    ['ambiguous'],
  ],
  'an id of one spec alone': [
    { ...kiro('shop'), ...SMALL, 'a.test.js': citing('Req 2.2') },
    ['shop#2.2'],
    [],
  ],
  'a mentioned spec that lacks an id': [
    { ...NUMBERED, 'a.test.js': citing('Uses the data of spec 002.', 'FR-001, FR-009') },
    [],
    ['ambiguous', 'orphaned'],
  ],
  'an id of one spec, where a spec is known to be gone': [
    {
      ...kiro('shop'),
      ...SMALL,
      'a.test.js': citing('Req 2.2'),
      'b.test.js': citing('Feature: bank', 'Req 1.2'),
    },
    [],
    ['ambiguous', 'unknown-spec'],
  ],
  'a method and an issue': [{ ...kiro('shop'), 'a.test.js': citing('User#save, see shop#1') }, [], []],
};

for (const [name, [files, covered, kinds]] of Object.entries(CASES)) {
  test(`which spec is meant: ${name}`, async () => {
    const trace = await traceOf(files);
    assert.deepEqual([trace.covered, trace.kinds], [covered, kinds]);
  });
}

test('a file of ambiguous ids is one problem, which says how to mend it', async () => {
  const code = ['1.1', '1.2', '1.3', '2.1', '2.2'].map((id) => citing(`Req ${id}`)).join('');
  const { problems } = await traceOf({ ...kiro('bank', 'shop'), 'a.test.js': code });
  assert.equal(problems.length, 1);
  assert.match(problems[0].message, /"1\.3" and 2 more.*specs\/bank.*"Feature: NAME".*"trace\.tests"/);
});

test('--specs gives a spec no tests of another, unless --tests pairs them', (t) => {
  const repo = scratchRepo(t, {
    ...kiro('bank', 'shop', 'archive/login'),
    'tests/bank.test.js': PLAIN,
    'tests/login.test.js': PLAIN,
    'e2e/a.js': PLAIN,
  });
  const run = (...args) => {
    const { stdout } = repo.specgate([
      'trace',
      '--strict',
      '--format=json',
      '--specs=.kiro/specs/shop',
      ...args,
    ]);
    const { ok, coverage, problems } = JSON.parse(stdout);
    return [ok, coverage.combined.count, problems.map(({ kind, severity }) => `${severity} ${kind}`)];
  };
  assert.deepEqual(run(), [false, 0, ['warning ambiguous', 'info archived']]);
  assert.deepEqual(run('--tests=e2e'), [true, 1, []]);
});
