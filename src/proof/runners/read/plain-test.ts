const COMMENT = /\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g;
const CHECK =
  /(?<!console\.)\b(?:assert(?:\.\w+)*|expect|(?:deep|strict|deepStrict)Equal|equal|ok)\(|\bthrow\b/;

/**
 * Node reports a file that declares no test as one passing test.
 * That is true only of a script that checks things without a framework.
 */
export function isPlainTest(source: string): boolean {
  const code = source.replace(COMMENT, '');
  return !code.includes('node:test') && CHECK.test(code);
}
