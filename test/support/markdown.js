import { toBlocks } from '../../src/syntax/markdown/blocks.ts';
import { parsePart } from '../../src/syntax/markdown/remark.ts';
import { blank, endOf } from '../../src/syntax/passage.ts';

export function wholeParse(text) {
  return [{ start: 0, end: text.length, parsed: parsePart(text, 0, text.length) }];
}

export const describeBlocks = (blocks) => blocks.map(({ start, text, marker }) => ({ start, text, marker }));

/** A section's blocks as one parse of the whole document has them. */
export function blocksOfWholeParse({ file, prose, frontMatter }, { body }) {
  const text =
    blank(frontMatter.text) + file.text.slice(frontMatter.text.length).replace(/[\u00a0\u202f\ufeff]/g, ' ');
  const nodes = parsePart(text, 0, text.length).nodes.filter(
    ({ position }) => position.start.offset >= body.start && position.start.offset < endOf(body),
  );
  return toBlocks(nodes, 0, prose);
}

/** Everything that a rule can learn from a document. */
export function describeMarkdown(document, blocksOf = (_document, section) => document.blocks(section)) {
  const sections = [document.root, ...document.sections].map((section) => {
    const { depth, title, start, end, body } = section;
    return { depth, title, start, end, body, blocks: describeBlocks(blocksOf(document, section)) };
  });
  const codeBlocks = document.codeBlocks.map(({ start, language, code }) => ({
    start,
    language,
    code: code.trimEnd(),
  }));
  return { prose: document.prose, sections, codeBlocks };
}
