import type { Comment } from './comments.ts';

/** A test or a suite. */
export interface Declaration {
  /** Of its line, from 0. */
  index: number;
  indent: number;
  name: string;
  parent?: Declaration;
  /** Also true of a suite whose tests are all skipped. */
  isSkipped: boolean;
}

export interface Outline {
  declarations: Declaration[];
  /** What a line of code, or a comment, stands above or else in. */
  ownerOf(place: Pick<Comment, 'index' | 'column' | 'isInside'>): Declaration | undefined;
}

const QUOTED_NAME = /(['"`])(?<name>(?:\\.|(?!\1)[^\\])*)/.source;
const CALLED = '(?:it|test|testWidgets|describe|context|group|suite|specify|scenario|Run|It|Describe)';
/** `it.only`, `await t.test`, `t.Run` or `test.each([…])`. */
const TEST_CALL = `(?:await )?(?:[tsb]\\.|RSpec\\.)?x?${CALLED}(?:\\.\\w+)*(?:\\(.*?\\)(?=\\())?`;
const DECLARATIONS = [
  new RegExp(`^${TEST_CALL}[( ] ?${QUOTED_NAME}`),
  /^(?:async )?def (?<name>test\w*)/,
  /^class (?<name>Test\w*|\w+Tests?)\b.*:$/,
  // The end of an `each` table that spans lines.
  new RegExp(`^[\\]\`](?: as const)?\\)?\\(${QUOTED_NAME}`),
  /^fun `(?<name>[^`]+)`/,
  /^func (?:\([^()]*\) )?(?<name>(?:[Tt]est|Benchmark|Fuzz)\w*)/,
  /^(?:@Test |pub |public |static |async )*(?:void|Task|fun|fn|function(?= test)) (?<name>\w+) ?\(/,
  // A test that is named by a variable.
  /^(?<name>it|test)(?:\.\w+)*\(\w/,
];
const DECORATOR = /^(?:@|#?\[\w)/;
const SKIP_ATTRIBUTE = /^(?:@Disabled|@Ignore|#\[ignore|\[(?:Fact|Theory)\(Skip|\[Ignore)/;
const SKIP_DECORATOR = /^@(?:pytest\.mark|unittest)\.skip\b/;
const SKIPPED_TEST_CALL = /^x(?:it|test|describe)\b|^\w+(?:\.\w+)?\.(?:skip|todo|fixme)\b/;
const SKIP_MARK = new RegExp(`${SKIP_ATTRIBUTE.source}|${SKIP_DECORATOR.source}|${SKIPPED_TEST_CALL.source}`);
/** As a test's first statement, these skip it whatever happens. */
const SKIP_CALL = /^(?:t\.Skip(?:f|Now)?|pytest\.skip|self\.skipTest|this\.skip|\$this->markTestSkipped)\(/;
const SKIPS_FILE = /^pytestmark = \[?pytest\.mark\.skip\b/;

export function declaredName(line: string): string | undefined {
  for (const pattern of DECLARATIONS) {
    const name = pattern.exec(line)?.groups?.name;
    if (name) return name;
  }
  return undefined;
}

/** Finds the tests in code that has no comments. Indentation says what holds what, in every language. */
export function outlineOf(code: readonly string[]): Outline {
  const lines = code.map((line) => line.trim());
  const declarations: Declaration[] = [];
  const inside: (Declaration | undefined)[] = [];
  const below: (Declaration | undefined)[] = [];
  let open: Declaration | undefined;
  /** The first line since the last statement. Only blank lines and decorators lie between. */
  let preamble = 0;
  let openBrackets = 0;
  let isMarked = false;
  let skippedBelow = code.some((line) => SKIPS_FILE.test(line)) ? -1 : Number.POSITIVE_INFINITY;

  for (const [index, line] of lines.entries()) {
    const indent = (code[index]?.length ?? 0) - line.length;
    // `{` and `) {` go on with a declaration.
    const isStatement = line !== '' && !/^(?:\{$|\).*[{:]$)/.test(line);
    while (isStatement && open && indent <= open.indent) open = open.parent;
    inside[index] = open;
    if (!isStatement) continue;
    if (indent <= skippedBelow) skippedBelow = Number.POSITIVE_INFINITY;
    isMarked ||= SKIP_MARK.test(line);
    // A formatter may put the name on a line of its own.
    const name = declaredName(line.endsWith('(') ? line + lines[index + 1] : line);
    if (!name && (openBrackets > 0 || DECORATOR.test(line))) {
      const bare = line.replace(/"[^"]*"|'[^']*'/g, '');
      openBrackets += bare.split('(').length - bare.split(')').length;
      continue;
    }
    if (open && preamble === open.index + 1 && SKIP_CALL.test(line)) open.isSkipped = true;
    if (name) {
      const isSkipped = isMarked || indent > skippedBelow || !!open?.isSkipped;
      open = { index, indent, name, parent: open, isSkipped };
      declarations.push(open);
      inside[index] = open;
      for (let at = preamble; at <= index; at++) below[at] = open;
    }
    if (isMarked) skippedBelow = Math.min(skippedBelow, indent);
    [preamble, openBrackets, isMarked] = [index + 1, 0, false];
  }
  skipIdleSuites(declarations);

  return {
    declarations,
    ownerOf({ index, column, isInside }) {
      const next = below[index];
      if (next && (isInside ? lines[index] !== '' : column <= next.indent)) return next;
      let owner = inside[index];
      while (owner && column <= owner.indent) owner = owner.parent;
      return owner;
    },
  };
}

function skipIdleSuites(declarations: readonly Declaration[]): void {
  const runsAny = new Map<Declaration, boolean>();
  for (const declaration of declarations.toReversed()) {
    declaration.isSkipped ||= runsAny.get(declaration) === false;
    const { parent, isSkipped } = declaration;
    if (parent) runsAny.set(parent, runsAny.get(parent) || !isSkipped);
  }
}
