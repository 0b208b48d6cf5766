import { UnreadableFile } from '../../../../core/errors.ts';
import { LIMITS } from '../../../../core/limits.ts';
import { isTestPath } from '../../../../core/test-paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { loadGrammar } from '../../../../syntax/grammar.ts';
import { copyTree } from '../code/copy.ts';
import { commonBodies, folded } from '../code/folds.ts';
import { statementsIn } from '../code/shapes.ts';
import type { Code, Span } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import { mayHoldInlineTests } from '../paths.ts';
import { readUnits, type Unit } from './units.ts';

/** Most of a Rust source lies above its tests, and needs no parser. */
export function startOfTests({ path, text }: TextFile): number {
  const first = isSource(path) ? text.search(/^#\[(?:cfg\(.*|[\w:]*)test/m) : -1;
  const isFirst = first > 0 && !/#\[[\w:]*test/.test(text.slice(0, first));
  // Another attribute may stand above it.
  return isFirst ? Math.max(0, text.lastIndexOf('\n\n', first)) : 0;
}

function isSource(path: string): boolean {
  return mayHoldInlineTests(path) && !isTestPath(path);
}

export async function parseCode(
  file: TextFile,
  language: Language,
  folds: readonly Span[] = [],
): Promise<Code> {
  if (file.text.length > LIMITS.testCharacters)
    throw new UnreadableFile(file.path, `The file has over ${LIMITS.testCharacters} characters.`);
  const parse = await loadGrammar(language.grammar);
  const { text, offsetOf } = folded(file.text, startOfTests(file), folds);
  return parse(language.prepare?.(text) ?? text, (root) => copyTree(file, root, offsetOf));
}

/** The units of a file. A fault within one line is let pass, since the grammars lack some newer syntax. */
export async function readTestFile(file: TextFile, language: Language): Promise<Unit[]> {
  const root = await parseCode(file, language);
  const fault = root.source.faults.find(
    ({ start, end }) => file.lineAt(start) !== file.lineAt(end) || file.text.slice(end).trim() === '',
  );
  if (fault) throw new UnreadableFile(file.path, 'The code cannot be parsed.', file.lineAt(fault.start));
  return unitsOf(root, language);
}

/**
 * The units of two versions of a file, without the bodies of the tests that are the same in both. Parsing those is
 * most of the work. Undefined unless the parser finds each fold to be the body of a test, and no fault.
 */
export async function readFolded(
  files: [TextFile, TextFile],
  language: Language,
): Promise<[Unit[], Unit[]] | undefined> {
  const folds = commonBodies([files[0].text, files[1].text], language.testHeading);
  const read = async (file: TextFile, spans: Span[]): Promise<Unit[] | undefined> => {
    if (!spans[0] || spans[0].start < startOfTests(file)) return undefined;
    const root = await parseCode(file, language, spans);
    const units = unitsOf(root, language);
    const ends = new Map(spans.map(({ start, end }) => [start, end]));
    for (const unit of units) {
      const [only, other] = unit.kind !== 'suite' ? statementsIn(unit.body) : [];
      unit.isFolded = !!only && !other && ends.get(only.start) === only.end;
    }
    const isConfirmed = units.filter(({ isFolded }) => isFolded).length === spans.length;
    return isConfirmed && root.source.faults.length === 0 ? units : undefined;
  };
  const old = await read(files[0], folds[0]);
  const now = old && (await read(files[1], folds[1]));
  return old && now && [old, now];
}

function unitsOf(root: Code, language: Language): Unit[] {
  // The assertions of the product's own functions are no tests.
  return readUnits(root, language).filter(
    (unit) => !isSource(root.source.file.path) || unit.kind !== 'helper' || unit.parent?.parent,
  );
}
