import { partitionPoint, remember } from '../core/collections.ts';
import type { TextFile } from '../core/text-file.ts';
import { collapseSpace } from '../core/words.ts';
import { type Citation, citationsIn } from './citations.ts';
import type { RequirementItem } from './requirements/item.ts';

export interface AnnotatedTest {
  file: string;
  line: number;
  name: string;
  kind: 'integration' | 'e2e';
  isSkipped: boolean;
  exercises: string;
  citations: (Citation & { line: number })[];
  /** Reference to the fingerprint that the requirement had when the test was generated. */
  fingerprints: Map<string, string>;
  /** The spec that the file says it is about, for ids cited without one. */
  scopeHint?: string;
}

/** The comment lines, without comment marks, by which a generated test cites its requirements. */
export function annotationLines(items: readonly RequirementItem[], exercises: string): string[] {
  const cited = [
    `Requirements covered: ${items.map((item) => item.reference).join(', ')}`,
    `Generated from: ${items.map((item) => `${item.reference}@${item.fingerprint}`).join(', ')}`,
  ];
  return [...(items.length > 0 ? cited : []), `Exercises: ${collapseSpace(exercises)}`];
}

const QUOTED_NAME = /(['"`])(?<name>(?:\\.|(?!\1)[^\\])*)/.source;
/** `it.only`, `await t.test`, `t.Run` or `test.each([…])`. */
const TEST_CALL =
  /(?:await )?(?:t\.)?x?(?:it|test|describe|specify|Run)(?:\.\w+)*(?:(?<=\.each)\(.*?\)(?=\())?/;
const DECLARATIONS = [
  new RegExp(`^${TEST_CALL.source}[( ] ?${QUOTED_NAME}`),
  /^(?:async )?def (?<name>test\w*)/,
  // The end of an `each` table that spans lines.
  new RegExp(`^[\\]\`]\\)?\\(${QUOTED_NAME}`),
  /^fun `(?<name>[^`]+)`/,
  /^func (?<name>Test\w*)/,
  /^(?:public |static |async )*(?:void|Task|fun|fn|function(?= test)) (?<name>\w+) ?\(/,
];
const LINE_OPENING = /^(?:\/\/+|\/?\*+|#|--|"""|''')?[\s*_]*(?:Feature: [^,]*, )?/;
const LABEL = /(?:Validates:?[\s*]+)?(?:Requirements?(?: covered)?|Validates|Covers)\b[*_]*:?[\s*]+/;
/** `// **Validates: Requirements 1.2, 3.1**` */
const LABELLED = new RegExp(`${LINE_OPENING.source}${LABEL.source}(.*)`, 'i');
const TAGGED = /^(?:@pytest\.mark\.requirements?|@Requirements?|@Tag|\[Trait(?=\("Requirement))\((.*)\)/;
const TITLED = /^@DisplayName\("(.*)/;
const COMMENT_MARK = /^(?:\/\/+|\/?\*+\/?|#|--) ?/;
const PREAMBLE = /^(?:$|\/\/|\/?\*|#|--|@|\[\w)/;
const SKIP_ATTRIBUTE = /^(?:@Disabled|@Ignore|#\[ignore|\[(?:Fact|Theory)\(Skip|\[Ignore)/;
const SKIP_DECORATOR = /^@(?:pytest\.mark|unittest)\.skip\b/;
const SKIPPED_TEST_CALL = /^x(?:it|test|describe)\b|^\w+(?:\.\w+)?\.(?:skip|todo|fixme)\b/;
const SKIP_MARK = new RegExp(`${SKIP_ATTRIBUTE.source}|${SKIP_DECORATOR.source}|${SKIPPED_TEST_CALL.source}`);
/** As a test's first statement, these skip it whatever happens. */
const SKIP_CALL = /^(?:t\.Skip(?:f|Now)?|pytest\.skip|self\.skipTest|this\.skip)\(/;
const END_TO_END = /(?<![a-z])e2e|E2[Ee]|end[-_ ]?to[-_ ]?end/i;
const LONGEST_LINE = 4000;
const LONGEST_DECORATOR = 100;

export function isTestFile(path: string): boolean {
  if (!/\.(?:[cm]?[jt]sx?|py|go|java|kt|cs|rb|rs|php|swift|scala)$/.test(path)) return false;
  return (
    /(?:^|[/._-])(?:tests?|specs?|e2e)[/._-]|[a-z](?:Tests?|IT|Spec)\.\w+$/i.test(path) &&
    !path.includes('node_modules/')
  );
}

/** An annotation belongs to the test that it stands above, else to the one that it stands in. */
export function readAnnotatedTests(file: TextFile): AnnotatedTest[] {
  if (!/requirement|validates|covers|REQ-|FR-|#\d/i.test(file.text)) return [];
  const written = file.text.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  const lines = written.map((line) => line.trim());
  const declarations = findDeclarations(lines);
  const skipped = skippedLines(written);
  const scopeHint = /(?:\/\/|\*|#|""")[\s*]{0,9}(?:Spec|Feature): *([\w./-]+)/.exec(file.text)?.[1];
  const isEndToEndFile = END_TO_END.test(file.path);
  const tests = new Map<Declaration | undefined, AnnotatedTest>();
  const testAt = (index: number): AnnotatedTest => {
    const owner = declarations[partitionPoint(declarations, ({ preamble }) => preamble <= index) - 1];
    const name = owner?.name ?? file.path;
    return remember(tests, owner, () => ({
      file: file.path,
      line: (owner?.index ?? index) + 1,
      name,
      kind: isEndToEndFile || END_TO_END.test(name) ? 'e2e' : 'integration',
      isSkipped:
        !!owner &&
        (skipped.has(owner.index) ||
          SKIP_CALL.test(lines[owner.index + 1] ?? '') ||
          lines.slice(owner.preamble, owner.index + 1).some((line) => SKIP_MARK.test(line))),
      exercises: '',
      citations: [],
      fingerprints: new Map(),
      scopeHint,
    }));
  };

  const names = new Map(declarations.map(({ index, name }) => [index, name]));
  for (const [index, line] of lines.entries()) {
    for (const citation of citedBy(line, names.get(index)))
      testAt(index).citations.push({ ...citation, line: index + 1 });
    const words = line.replace(COMMENT_MARK, '');
    if (words.startsWith('Exercises:')) testAt(index).exercises = readWrapped(lines, index);
    if (words.startsWith('Generated from:')) {
      for (const [, reference = '', fingerprint = ''] of words.matchAll(/ ([^\s,]+)@([0-9a-f]{8})/g))
        testAt(index).fingerprints.set(reference, fingerprint);
    }
  }
  return [...tests.values()].filter((test) => test.citations.length > 0);
}

interface Declaration {
  index: number;
  name: string;
  /** The index of the first of the comments and decorators above it. */
  preamble: number;
}

function findDeclarations(lines: readonly string[]): Declaration[] {
  return lines.flatMap((line, index) => {
    // A formatter may put the name on a line of its own.
    const whole = /^(?:it|test|describe)[.\w]*\($/.test(line) ? line + lines[index + 1] : line;
    const name = DECLARATIONS.map((pattern) => pattern.exec(whole)?.groups?.name).find(Boolean);
    if (!name) return [];
    let preamble = index;
    while (preamble > 0) {
      const above = PREAMBLE.test(lines[preamble - 1] ?? '')
        ? preamble - 1
        : wrappedDecoratorAbove(lines, preamble);
      if (above === undefined) break;
      preamble = above;
    }
    return [{ index, name, preamble }];
  });
}

/** Where a decorator starts whose arguments end on the line above, as those of `parametrize` do. */
function wrappedDecoratorAbove(lines: readonly string[], index: number): number | undefined {
  if (!/^[\]})]*\)$/.test(lines[index - 1] ?? '')) return undefined;
  let depth = 0;
  for (let at = index - 1; at >= Math.max(0, index - LONGEST_DECORATOR); at--) {
    const line = lines[at] ?? '';
    depth += line.split(')').length - line.split('(').length;
    if (depth <= 0) return line.startsWith('@') ? at : undefined;
  }
  return undefined;
}

/** The lines inside a skipped suite or class, which are those indented under it. */
function skippedLines(written: readonly string[]): Set<number> {
  const skipped = new Set<number>();
  let outer: number | undefined;
  let isMarked = false;
  for (const [index, text] of written.entries()) {
    const line = text.trim();
    const indent = text.length - text.trimStart().length;
    if (line === '' || line === '{') continue;
    if (outer !== undefined && indent > outer) {
      skipped.add(index);
      continue;
    }
    isMarked ||= SKIP_MARK.test(line);
    outer = isMarked && !PREAMBLE.test(line) ? indent : undefined;
    isMarked &&= PREAMBLE.test(line);
  }
  return skipped;
}

function citedBy(line: string, testName: string | undefined): Citation[] {
  const labelled = LABELLED.exec(line)?.[1];
  if (labelled !== undefined) return citationsIn(labelled);
  const tagged = TAGGED.exec(line)?.[1]
    ?.replace(/^"Requirement", */, '')
    .replace(/["']/g, '');
  if (tagged !== undefined)
    return citationsIn(tagged).filter(({ id }) => !line.startsWith('@Tag') || /^[A-Z]+-/.test(id));
  // A title such as "404: unknown id" opens with a number that is no requirement.
  const title = testName ?? TITLED.exec(line)?.[1] ?? '';
  return citationsIn(title.replace(/^\[/, '').split(/: |\]/)[0] ?? '').filter(
    ({ id, scope }) => scope || /^(?:REQ|N?FR|US|SC)-/.test(id),
  );
}

function readWrapped(lines: readonly string[], index: number): string {
  const mark = COMMENT_MARK.exec(lines[index] ?? '')?.[0].trim() ?? '';
  const parts: string[] = [];
  for (const line of lines.slice(index, index + 10)) {
    const words = line.replace(COMMENT_MARK, '');
    if (parts.length > 0 && (!line.startsWith(mark) || /^(?:$|["'@]|[A-Z][\w -]{0,24}: )/.test(words))) break;
    parts.push(words.replace(/"""$|\*\/$/, ''));
    if (/"""$|\*\/$/.test(words)) break;
  }
  return collapseSpace(parts.join(' ').slice('Exercises:'.length));
}
