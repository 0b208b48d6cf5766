import { UnreadableFile } from '../../../../core/errors.ts';
import { LIMITS } from '../../../../core/limits.ts';
import { isTestPath } from '../../../../core/test-paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { loadGrammar } from '../../../../syntax/grammar.ts';
import { type Code, copyTree } from '../code/tree.ts';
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

export async function parseCode(file: TextFile, language: Language): Promise<Code> {
  if (file.text.length > LIMITS.testCharacters)
    throw new UnreadableFile(file.path, `The file has over ${LIMITS.testCharacters} characters.`);
  const parse = await loadGrammar(language.grammar);
  const text = file.text.slice(startOfTests(file)).padStart(file.text.length);
  return parse(language.prepare?.(text) ?? text, (root) => copyTree(file, root));
}

/** The units of a file. A fault within one line is let pass, since the grammars lack some newer syntax. */
export async function readTestFile(file: TextFile, language: Language): Promise<Unit[]> {
  const root = await parseCode(file, language);
  const fault = root.source.faults.find(
    ({ start, end }) => file.lineAt(start) !== file.lineAt(end) || file.text.slice(end).trim() === '',
  );
  if (fault) throw new UnreadableFile(file.path, 'The code cannot be parsed.', file.lineAt(fault.start));
  // The assertions of the product's own functions are no tests.
  return readUnits(root, language).filter(
    (unit) => !isSource(file.path) || unit.kind !== 'helper' || unit.parent?.parent,
  );
}
