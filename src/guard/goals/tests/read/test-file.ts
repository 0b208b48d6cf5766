import { UnreadableFile } from '../../../../core/errors.ts';
import { LIMITS } from '../../../../core/limits.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { loadGrammar } from '../../../../syntax/grammar.ts';
import { type Code, copyTree } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import { readUnits, type Unit } from './units.ts';

export async function parseCode(file: TextFile, language: Language): Promise<Code> {
  if (file.text.length > LIMITS.testCharacters)
    throw new UnreadableFile(file.path, `The file has over ${LIMITS.testCharacters} characters.`);
  const parse = await loadGrammar(language.grammar);
  return parse(language.prepare?.(file.text) ?? file.text, (root) => copyTree(file, root));
}

/** The units of a file. A fault within one line is let pass, since the grammars lack some newer syntax. */
export async function readTestFile(file: TextFile, language: Language): Promise<Unit[]> {
  const root = await parseCode(file, language);
  const fault = root.source.faults.find(
    ({ start, end }) => file.lineAt(start) !== file.lineAt(end) || file.text.slice(end).trim() === '',
  );
  if (fault) throw new UnreadableFile(file.path, 'The code cannot be parsed.', file.lineAt(fault.start));
  return readUnits(root, language);
}
