import { nameOf } from '../../../../core/paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { type Code, contentOf, findAll, isString, keyOf } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import { languageOf } from '../languages/table.ts';
import { parseCode } from '../read/test-file.ts';

export const SCRIPTS = /\.[cm]?[jt]sx?$/;

/** A string or a regular expression in a JavaScript or JSON config. */
export interface Setting {
  /** Such as `test.exclude`. */
  keys: string;
  value: string;
  code: Code;
}

export async function readSettings(file: TextFile): Promise<Setting[]> {
  const root = await parseCode(file, languageOf(SCRIPTS.test(file.path) ? file.path : '.js') as Language);
  const prefix = nameOf(file.path).startsWith('.mocharc') ? ['mocha'] : [];
  // What a call makes of a string is not known.
  const isValue = (code: Code): boolean =>
    (isString(code) || code.type === 'regex') && code.field !== 'key' && code.parent?.type !== 'arguments';
  return findAll(root, isValue).map((code) => ({
    keys: [...prefix, ...keysAbove(code)].join('.'),
    value: isString(code) ? contentOf(code).replaceAll('\\\\', '\\') : keyOf(code.children[0]),
    code,
  }));
}

function keysAbove({ parent }: Code): string[] {
  if (!parent) return [];
  return [...keysAbove(parent), ...(parent.type === 'pair' ? [keyOf(parent.children[0])] : [])];
}

/** Blanks keep the offsets. */
export function withoutComments({ text }: TextFile): string {
  return text.replace(/^[ \t]*(?:#|;|\/\/).*|<!--[\s\S]*?-->| # .*/gm, (comment) =>
    comment.replace(/./g, ' '),
  );
}
