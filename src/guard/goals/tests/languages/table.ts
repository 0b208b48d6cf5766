import type { Language } from './language.ts';

const JAVASCRIPT: Language = {
  extension: /\.[cm]?jsx?$/,
  grammar: 'javascript',
  collectedPath: /[._-](?:test|spec|cy|e2e)\.[cm]?[jt]sx?$|(?:^|\/)(?:__tests__|test)\/.*\.[cm]?[jt]sx?$/,
  testHeading: /(?:it|test)\(['"`].*\{/,
  testCall: /^(?:t\.|Deno\.)?[xf]?(?:it|test|specify)(?:\.(?!describe|step|use|extend|before|after)\w+)*$/,
  testAliases: [
    /\b(\w+)(?: from |\s*=\s*require\()['"](?:node:test|ava|tape)['"]/g,
    /[{,]\s*(?:test|it) as (\w+)/g,
    /\b(\w+)\s*=\s*(?:base|\w*[tT]est)\.extend\b/g,
  ],
  suiteCall: /^(?:test\.)?[xf]?(?:describe|context|suite)(?:\.(?!configure)\w+)*$/,
  skipMark: /^(?:skip|todo|fixme|failing|fails|fail|ignore|x(?:it|test|specify|describe|context))$/,
  conditionalMark: /^(?:skipIf|runIf)$/,
  focusMark: /^(?:only|fit|fdescribe)$/,
  skipCall: /^(?:(?:this|t|ctx|context|test|testInfo)\.(?:skip|fixme|todo)|test\.fail|pending|skip)$/,
  failCall: /^(?:(?:assert|expect|t|done)\.)?(?:fail|unreachable)$/,
};

const TYPESCRIPT: Language = {
  ...JAVASCRIPT,
  extension: /\.[cm]?ts$/,
  grammar: 'typescript',
  // The grammar cannot read `importOriginal<typeof import('./a')>()`.
  prepare: (text) =>
    text.replace(/(?<=[<:|] ?|typeof |as )import\(\s*['"][^'"\n]*['"]\s*\)/g, (type) =>
      type.replace(/./g, '_'),
    ),
};

const PYTHON: Language = {
  extension: /\.py$/,
  grammar: 'python',
  collectedPath: /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/,
  testHeading: /(?:async )?def test(?:.*[,(]\r?\n){0,20}.*:/,
  testName: /^test/,
  collectedClass: /Test|Mixin/,
  redefines: /^(?:function|class)_definition$/,
  skipMark: /^(?:(?:pytest\.)?mark\.(?:skip|xfail)|(?:unittest\.)?(?:skip|expectedFailure))$/,
  conditionalMark: /(?:^|\.)skip(?:if|If|Unless)$|\bmark\.skip_\w+$/,
  skipCall: /^(?:pytest\.(?:skip|xfail|importorskip)|self\.skipTest|(?:unittest\.)?SkipTest)$/,
  failCall: /^(?:pytest|self)\.fail$/,
};

const GO: Language = {
  extension: /\.go$/,
  grammar: 'go',
  hasStrictBooleans: true,
  // The grammar knows only `new(Type)`, not `new(value)`.
  prepare: (text) =>
    text.replace(/\bnew(?=\((?![*[]|map\[|chan |struct|func)|\([^)\n]{0,200}\{(?!\}))/g, 'New'),
  collectedPath: /^(?!(?:.*\/)?(?:_|testdata\/)).*_test\.go$/,
  testHeading: /func Test(?![a-z]|Main\().*\{/,
  testCall: /^(?:(?:t|s|suite)\.Run|[XPF]?It)$/,
  suiteCall: /^[XPF]?(?:Describe|Context|When)$/,
  testName: /^(?:Test|Fuzz)(?![a-z]|Main$)/,
  skipMark: /^[XP](?:It|Describe|Context|When)$/,
  focusMark: /^F(?:It|Describe|Context|When)$/,
  testHandle: /^(?:t|tb|rt|\w+ \. T)$/,
  skipLine: /^\/\/ ?(?:go:build|\+build) (?:ignore|skip|never|disabled?)\b.*\n/m,
  skipCall: /^(?:(?:t|tb|tt|b|s|suite|\w+\.T)\.)?Skip(?:f|Now)?$/,
  failCall: /^(?:(?:t|tb|tt|rt|b|\w+\.T)\.(?:Error|Fatal|Fail)|(?:assert|require)\.Fail)(?:f|Now)?$/,
  expectsFirst: /^(?:equal|near|matches|type)$/,
};

const RUST: Language = {
  extension: /\.rs$/,
  grammar: 'rust',
  hasStrictBooleans: true,
  // Without its `!`, a macro's arguments are read as expressions.
  prepare: (text) => text.replace(/(?<=\b(?:prop_|debug_)?assert(?:_eq|_ne)?)!(?=\s*\()/g, ' '),
  collectedPath: /\.rs$/,
  testHeading: /#\[(?:tokio::)?test\]\s+(?:async )?fn .*\{/,
  testMark: /(?:^|[._])(?:test|rstest|test_case)$/,
  skipMark: /^(?:ignore|should_panic)$/,
  conditionalMark: /^cfg(?:_attr)?$/,
  failCall: /^(?:panic|unreachable)$/,
  plainCall: /^expect/,
};

const JAVA: Language = {
  extension: /\.java$/,
  grammar: 'java',
  hasStrictBooleans: true,
  collectedPath: /\.java$/,
  testHeading: /@Test\s+(?:@.*\r?\n[ \t]*){0,5}\w.*\{/,
  testMark: /(?:^|\.)(?:(?:Parameterized|Repeated)?Test|TestFactory|Property)$/,
  skipMark: /(?:^|\.)(?:Disabled|Ignore)$/,
  conditionalMark: /^(?:Disabled|Enabled)\w+$/,
  skipCall: /^(?:Assum\w+\.)?(?:assume(?:True|False|That|NotNull)|abort)$/,
  failCall: /^(?:Assert\w*\.)?fail$/,
  expectsFirst: /^(?:equal|near|matches|type)$/,
};

const C_SHARP: Language = {
  extension: /\.cs$/,
  grammar: 'c-sharp',
  hasStrictBooleans: true,
  collectedPath: /\.cs$/,
  testHeading: /\[(?:Fact|Test|TestMethod)\]\s+public .*\r?\n[ \t]*\{/,
  testMark: /(?:Fact|Theory|^Test|^TestCase|^TestCaseSource|TestMethod|^Property)$/,
  skipMark: /^(?:Ignore|Explicit|Skip)$/,
  skipCall: /^(?:Assert\.(?:Ignore|Inconclusive|Pass|Skip\w*)|Skip\.If(?:Not)?|Assume\.That)$/,
  failCall: /^Assert\.Fail$/,
  expectsFirst: /^(?:equal|near|matches|type|contains)$/,
};

const RUBY: Language = {
  extension: /\.rb$/,
  grammar: 'ruby',
  collectedPath: /_(?:spec|test)\.rb$|(?:^|\/)test_[^/]*\.rb$/,
  testHeading: /(?:it|test) ['"].* do|def test_\w+/,
  testCall: /^(?:[xf]?(?:it|specify|example|scenario)|test|should|skip|pending)$/,
  suiteCall: /^(?:RSpec\.)?[xf]?(?:describe|context|feature|shared_examples)$/,
  testName: /^test_/,
  redefines: /^method$/,
  skipMark: /^(?:skip|pending|x(?:it|specify|example|scenario|describe|context|feature))$/,
  focusMark: /^(?:focus|f(?:it|describe|context))$/,
  skipCall: /^(?:skip|pending|omit)$/,
  failCall: /^(?:flunk|fail|raise)$/,
  expectsFirst: /^(?:equal|near|matches|type)$/,
};

const TSX: Language = { ...TYPESCRIPT, extension: /\.tsx$/, grammar: 'tsx' };
const LANGUAGES = [JAVASCRIPT, TYPESCRIPT, TSX, PYTHON, GO, RUST, JAVA, C_SHARP, RUBY];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find((language) => language.extension.test(path));
}
