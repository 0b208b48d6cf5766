// Holds that parsing in parts gives what one whole parse gives, for every Markdown file below a folder.
// Usage: node --import tsx scripts/corpus/markdown.js CORPUS
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeFile } from '../../src/snapshot/file-tree.ts';
import { parseMarkdown } from '../../src/syntax/markdown/document.ts';
import { blocksOfWholeParse, describeMarkdown, wholeParse } from '../../test/support/markdown.js';

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error('Usage: node --import tsx scripts/corpus/markdown.js CORPUS');
  process.exit(2);
}

const paths = readdirSync(corpus, { recursive: true }).filter((path) => path.endsWith('.md'));
const differing = paths.filter((path) => {
  const file = decodeFile(path, readFileSync(join(corpus, path)));
  return !isDeepStrictEqual(
    describeMarkdown(parseMarkdown(file)),
    describeMarkdown(parseMarkdown(file, wholeParse), blocksOfWholeParse),
  );
});
console.log([...differing, `${differing.length} of ${paths.length} files differ.`].join('\n'));
process.exitCode = differing.length > 0 ? 1 : 0;
