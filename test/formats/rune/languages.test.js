import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FORMS, findingsIn, resultsIn } from '../../support/rune.js';

/** Each has one test for each WHEN rule, in the rules' order, and then the rest. */
const SPECS = [
  {
    name: 'truncate',
    language: 'typescript',
    signature: 'export function truncate(text: string, maxLength: number, suffix: string = "..."): string',
    behavior: [
      'WHEN maxLength < 1 THEN throw new RangeError("maxLength must be positive")',
      'WHEN text.length === 0 THEN return ""',
      'WHEN text.length <= maxLength THEN return text',
      'OTHERWISE return the first maxLength characters, followed by suffix',
    ],
    tests: [
      'truncate("abc", 0) throws RangeError',
      'truncate("", 5) === ""',
      'truncate("abc", 3) === "abc"',
      'truncate("abcd", 3, "!") === "abc!"',
    ],
  },
  {
    name: 'paginate',
    language: 'TypeScript',
    signature:
      'export const paginate = async <T>(\n  items: T[],\n  options?: { page: number; size: number },\n): Promise<T[]> =>',
    behavior: [
      'WHEN items is empty THEN return []',
      'WHEN options is undefined THEN return items',
      'WHEN options.page < 1 || options.size < 1 THEN throw Error("Bad page")',
      'OTHERWISE return that page',
    ],
    tests: [
      'await paginate([], { page: 1, size: 2 }) == []',
      'await paginate([1, 2]) == [1, 2]',
      'await paginate([1], { page: 0, size: 2 }) rejects with Error("Bad page")',
      'await paginate<number>([1, 2, 3], { page: 2, size: 2 }) == [3]',
    ],
  },
  {
    name: 'clamp',
    language: 'javascript',
    signature: '/**\n * @param {number} value (any)\n */\nfunction clamp(value, min = 0, max = 1)',
    behavior: [
      'WHEN min > max THEN throw RangeError',
      'WHEN value < min THEN return min',
      'WHEN value > max THEN return max',
      'OTHERWISE return value',
    ],
    tests: ['clamp(1, 5, 2) throws RangeError', 'clamp(-1) == 0', 'clamp(9, 0, 5) == 5', 'clamp(0.5) == 0.5'],
  },
  {
    name: 'Divide',
    language: 'go',
    signature: 'func Divide(a, b float64) (float64, error)',
    behavior: [
      'WHEN b == 0 THEN return 0, errors.New("division by zero")',
      'WHEN a == 0 THEN return 0, nil',
      'OTHERWISE return a / b, nil',
    ],
    tests: [
      'Divide(1, 0) returns error "division by zero"',
      'Divide(0, 4) == (0, nil)',
      'Divide(6, 3) == (2, nil)',
      'Divide(-6, 3) == -2, nil',
    ],
  },
  {
    name: 'Average',
    language: 'golang',
    signature: 'func (s *Stats) Average(\n  ctx context.Context,\n  values []int,\n) (int, error)',
    behavior: [
      'WHEN len(values) == 0 THEN return 0, ErrEmpty',
      'WHEN any value is negative THEN return 0, ErrNegative',
      'OTHERWISE return the mean, nil',
    ],
    tests: [
      's.Average(ctx, []int{}) == (0, ErrEmpty)',
      's.Average(ctx, []int{1, -1}) returns ErrNegative',
      's.Average(ctx, []int{1, 3}) == (2, nil)',
      's.Average(ctx, []int{0}) == (0, nil)',
    ],
  },
  {
    name: 'parse_port',
    language: 'rust',
    signature: "pub fn parse_port<'a>(input: &'a str, fallback: Option<u16>) -> Result<u16, PortError>",
    behavior: [
      'WHEN input.is_empty() && fallback.is_none() THEN return Err(PortError::Empty)',
      'WHEN input.len() > 5 THEN return Err(PortError::TooLong)',
      'WHEN input == "http" THEN return Ok(80)',
      'OTHERWISE return Ok(port)',
    ],
    tests: [
      'parse_port("", None) == Err(PortError::Empty)',
      'parse_port("123456", None) returns Err(PortError::TooLong)',
      'parse_port("http", Some(1u16)) == Ok(80)',
      'parse_port("8080", None) == Ok(8080)',
    ],
  },
  {
    name: 'median',
    language: 'java',
    signature:
      '@Pure\npublic static <T extends Comparable<T>> T median(List<T> values, Map<String, Integer> options)\n    throws EmptyException',
    behavior: [
      'WHEN values is null THEN throw new NullPointerException("values")',
      'WHEN values.isEmpty() THEN throw new EmptyException("No values")',
      'WHEN values.size() == 1 THEN return the only value',
      'OTHERWISE return the middle value',
    ],
    tests: [
      'median(null, Map.of()) throws NullPointerException',
      'median(List.of(), new HashMap<String, Integer>()) throws EmptyException',
      'median(Arrays.asList(7), Map.of()) == 7',
      'Stats.median(List.of(1, 2, 3), Map.of()) == 2',
    ],
  },
  {
    name: 'Discount',
    language: 'C#',
    signature: 'public static decimal Discount(decimal total, Tier tier = Tier.Basic, params string[] codes)',
    behavior: [
      'WHEN total < 0 THEN throw new ArgumentOutOfRangeException(nameof(total))',
      'WHEN tier == Tier.Gold THEN return 0.2m',
      'WHEN total >= 1,000 THEN return 0.1m',
      'OTHERWISE return 0m',
    ],
    tests: [
      'Discount(-0.01m) throws ArgumentOutOfRangeException',
      'Discount(5m, tier: Tier.Gold) == 0.2m',
      'Discount(1000m, Tier.Basic, "A", "B") == 0.1m',
      'Discount(999.99m) == 0m',
    ],
  },
  {
    name: 'formatName',
    language: 'php',
    signature: 'public function formatName(string $first, ?string $last = null): string',
    behavior: [
      "WHEN $first === '' THEN throw new \\InvalidArgumentException('First name is required')",
      "WHEN strlen($first) > 50 THEN throw new \\LengthException('Too long')",
      'WHEN $last is null THEN return $first',
      'OTHERWISE return both, joined by a space',
    ],
    tests: [
      "formatName('') throws InvalidArgumentException",
      "formatName(str_repeat('a', 51)) throws \\LengthException",
      "$names->formatName('Ada') === 'Ada'",
      "formatName('Ada', last: 'King') === 'Ada King'",
    ],
  },
  {
    name: 'strong?',
    language: 'ruby',
    signature: 'def self.strong?(password, min_length: 8, &block)',
    behavior: [
      'WHEN password.nil? THEN raise ArgumentError, "password is required"',
      'WHEN password is shorter than min_length THEN return false',
      'WHEN password does not contain a digit THEN return false',
      'OTHERWISE return true',
    ],
    tests: [
      'strong?(nil) raises ArgumentError',
      "strong?('abc1') == false",
      "Password.strong?('abcd', min_length: 4) == false",
      "strong?('abcdefg1') == true",
    ],
  },
  {
    name: 'copy_text',
    language: 'c',
    signature: 'int copy_text(char *restrict dest, const char *src, size_t size);',
    behavior: [
      'WHEN dest or src is NULL THEN return -1',
      'WHEN size == 0 THEN return -2',
      'WHEN strlen(src) >= size THEN return -3',
      'OTHERWISE return 0',
    ],
    tests: [
      'copy_text(NULL, "a", 4) == -1',
      'copy_text(buffer, "", 0) == -2',
      'copy_text(buffer, "abcd", 4) == -3',
      'copy_text(buffer, "abc", 4) == 0',
    ],
  },
  {
    name: 'at',
    language: 'C++17',
    signature: 'template <typename T>\n[[nodiscard]] const T& at(const std::vector<T>& items, int index = 0)',
    behavior: [
      'WHEN items.empty() THEN throw std::invalid_argument("empty")',
      'WHEN index < 0 or index >= items.size() THEN throw std::out_of_range("index")',
      'OTHERWISE return items[index]',
    ],
    tests: [
      'at({}) throws std::invalid_argument',
      'at({1, 2}, 2) throws std::out_of_range',
      'at({1, 2}, 1) == 2',
      'at(std::vector<int>{4, 5}) == 4',
    ],
  },
  {
    name: 'letter_grade',
    language: 'any',
    signature: 'function letter_grade(score: int, scale: list of int = []) -> string',
    behavior: [
      'WHEN score is less than 0 or greater than 100 THEN raise an error',
      'WHEN score is 90 or more THEN return "A"',
      'WHEN 50 <= score < 90 THEN return "B"',
      'OTHERWISE return "F"',
    ],
    tests: [
      'letter_grade(101) raises Error',
      'letterGrade(90) == "A"',
      'letter_grade(50) == "B"',
      'letter_grade(49) == "F"',
    ],
  },
];

const errorsIn = async (files) => (await findingsIn(files)).filter(({ severity }) => severity === 'error');

for (const [form, filesOf] of Object.entries(FORMS)) {
  for (const spec of SPECS) {
    const title = `${form}, ${spec.language} ${spec.name}`;
    const whens = spec.behavior.filter((rule) => rule.startsWith('WHEN'));

    test(`${title}: valid`, async () => {
      assert.deepEqual(await findingsIn(filesOf(spec)), []);
    });

    test(`${title}: a rule that loses its test is named, and the suggested test mends it`, async () => {
      for (const [index, rule] of whens.entries()) {
        const tests = spec.tests.toSpliced(index, 1);
        const findings = (await findingsIn(filesOf({ ...spec, tests }))).filter(
          (each) => each.rule === 'rune/X1',
        );
        assert.deepEqual(
          findings.map(({ severity, subject }) => [severity, subject]),
          [['error', `${spec.name} ${rule}`]],
        );
        const added = findings[0].fix.replace('Add test: ', '').replace('<expected>', 'expected');
        assert.doesNotMatch(added, /<input/);
        assert.deepEqual(await findingsIn(filesOf({ ...spec, tests: [...tests, added] })), [], added);
      }
    });

    test(`${title}: a wrong name or a missing argument fails X5`, async () => {
      const call = spec.tests.at(-1);
      for (const wrong of [call.replace(/\w\??(?:<\w+>)?\(/, 'zz('), `${spec.name}() == 1`]) {
        const errors = await errorsIn(filesOf({ ...spec, tests: [...spec.tests, wrong] }));
        assert.deepEqual(
          errors.map(({ rule }) => rule),
          ['rune/X5'],
          wrong,
        );
      }
    });
  }
}

const PSEUDOCODE = [
  'function takes a list and returns a number',
  'calculateTotal(items, taxRate, discount)',
  'calculate total',
  'calculate total(items, rate)',
  'total(items, rate) -> number',
  'function total(list of items, the rate) returns a number',
  'def total(items) returns a number',
  'Input: items. Output: total.',
  'def total(items',
  'total = sum of items',
];

for (const language of 'python typescript javascript go rust java csharp c cpp php ruby any'.split(' ')) {
  test(`pseudocode fails C1 in ${language}`, async () => {
    for (const signature of PSEUDOCODE) {
      assert.ok((await resultsIn(FORMS.yaml({ language, signature }))).includes('C1 error'), signature);
    }
  });
}

test('pseudocode fails C1 in Markdown, where no language is stated', async () => {
  for (const signature of PSEUDOCODE) {
    assert.ok((await resultsIn(FORMS.markdown({ signature }))).includes('C1 error'), signature);
  }
});

const DECLARATIONS = [
  [
    'python',
    'def f(a, /, b=1, *rest, c, d=2, **more)',
    ['f(1, c=1)', 'f(1, 2, 3, 4, c=1, z=2)', 'f(*args)'],
    ['f(1)', 'f(1, 2, b=3, c=1)'],
  ],
  [
    'python',
    '@cache\nasync def f(self, a: dict[str, int] = {"k": 1}, *, b: str = ")") -> None:  # note',
    ['f()', 'x.f({}, b="")', 'f(lambda p, q: p)'],
    ['f(1, 2)', 'f(c=1)'],
  ],
  ['python', 'def f(a: int) -> int:\n    """Doubles (always)."""', ['f(1)', 'f(a=1)'], ['f(1, 2)']],
  [
    'python',
    'class Cart:\n    def __init__(self, owner: str) -> None\n    def f(self, a: int) -> int',
    ['Cart("x").f(1)', 'cart.f(1)'],
    ['Cart().f(1)', 'cart.f()'],
  ],
  [
    'typescript',
    'function f(a: string): string\nfunction f(a: number, b: number): string',
    ['f("a")', 'f(1, 2)'],
    ['f(1, 2, 3)'],
  ],
  [
    'typescript',
    'static f(this: Box, { a, b }: Options, c?: number, ...rest: string[]): void',
    ['f({ a: 1, b: 2 })', 'f(o, 1, "a", "b")'],
    ['f()'],
  ],
  ['typescript', 'const f = (a: number, b = 2): number', ['f(1)'], ['f(1, 2, 3)']],
  [
    'typescript',
    'class Box {\n  constructor(private size: number)\n  f(a: number): number\n}',
    ['new Box(1).f(2)'],
    ['new Box().f(2)'],
  ],
  [
    'typescript',
    'export default function f(\n  a: { b: number },\n): {\n  ok: boolean\n}',
    ['f({ b: 1 })'],
    ['f()'],
  ],
  ['javascript', 'const f = async (a, [b, c] = []) => {}', ['f(1)', 'f(1, [2, 3])'], ['f(1, 2, 3)']],
  [
    'go',
    'func f[T any](a, b T, rest ...string) (n int, err error)',
    ['f(1, 2)', 'f[int](1, 2, "a", "b")', 'f(1, 2, names...)'],
    ['f(1)'],
  ],
  [
    'go',
    'type Item struct {\n  Price int\n}\n\nfunc f(items []Item) int {',
    ['f([]Item{{Price: 1}, {Price: 2}})'],
    ['f(1, 2)'],
  ],
  [
    'rust',
    'pub async fn f<T>(&mut self, a: T) -> u8\nwhere\n    T: Into<u8>,',
    ['x.f(1)', 'Box::f(x, 1)', 'x.f::<u8>(|p, q| p)'],
    ['x.f(1, 2)'],
  ],
  ['java', 'int f(final int a, String... rest)', ['f(1)', 'f(1, "a", "b")'], ['f()']],
  [
    'csharp',
    'public static Task<int> f(this string text, out int n, int a = 1)',
    ['"a".f(out n)', 'f("a", out var n, a: 2)'],
    ['"a".f(out n, b: 2)'],
  ],
  ['c', 'API int f(void)', ['f()'], ['f(1)']],
  [
    'c',
    'static struct point *f(const char *format, int (*done)(int, int), ...)',
    ['f("a", NULL)', 'f("a", NULL, 1, 2)'],
    ['f("a")'],
  ],
  [
    'cpp',
    'auto Box::f(std::map<int, int> a, bool b = false) const noexcept -> int',
    ['box.f(std::map<int, int>{})'],
    ['box.f()'],
  ],
  [
    'php',
    '<?php\nfunction f(array &$a, int|string ...$rest): ?int',
    ["f(['a' => 1, 'b' => 2])", 'f($a, 1, 2)'],
    ['f()'],
  ],
  ['ruby', 'def f', ['Cart.new([1]).f', 'cart.f()'], ['cart.f(1)']],
  ['ruby', 'def f(a, b = 1, options = {})\nend', ['f(1)', 'f(1, 2, size: 3, deep: true)'], ['f()']],
  [
    'ruby',
    'class Box\n  def initialize(size)\n  def f(a, deep:)\nend',
    ['Box.new(1).f(1, deep: true)'],
    ['box.f(1)'],
  ],
];

for (const [language, signature, fitting, unfit] of DECLARATIONS) {
  test(`${language} arguments: ${signature.replaceAll('\n', ' ')}`, async () => {
    const tests = [...fitting, ...unfit].map((call) => `${call} == 1`);
    const findings = await findingsIn(FORMS.yaml({ name: 'f', language, signature, tests }));
    assert.deepEqual(
      findings.filter(({ rule }) => /C1|X5/.test(rule)).map(({ subject }) => subject),
      unfit.map((call) => `f ${call} == 1`),
    );
  });
}

test('what a grammar accepts and a compiler does not fails C1', async () => {
  for (const signature of ['def shipping_fee(a=1, b)', 'def shipping_fee(a, a)']) {
    assert.ok((await resultsIn(FORMS.yaml({ signature }))).includes('C1 error'), signature);
  }
});

test('parameters without types fail C1 where the grammar takes them for types', async () => {
  for (const [language, keyword] of Object.entries({ go: 'func', rust: 'fn', c: 'int' })) {
    const signature = `${keyword} shipping_fee(weight, express)`;
    assert.ok((await resultsIn(FORMS.yaml({ language, signature }))).includes('C1 error'), language);
  }
});

test('another language is not checked, and nothing fails for that', async () => {
  const others = {
    kotlin: 'fun shipping_fee(weight: Double): Int',
    swift: 'func shipping_fee(_ weight: Double) -> Int',
  };
  for (const [language, signature] of Object.entries(others)) {
    for (const filesOf of Object.values(FORMS)) {
      const results = await resultsIn(filesOf({ language, signature }));
      assert.ok(results.includes('C1 not-checked') && results.includes('X5 not-checked'), results.join());
      assert.deepEqual(
        results.filter((result) => !result.endsWith('not-checked')),
        [],
      );
    }
  }
});
