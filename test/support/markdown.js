import { parsePart } from '../../src/syntax/markdown/remark.ts';

export function wholeParse(text) {
  return [{ start: 0, end: text.length, parsed: parsePart(text, 0, text.length) }];
}

/** Everything that a rule can learn from a document. */
export function describeMarkdown(document) {
  const sections = [document.root, ...document.sections].map((section) => {
    const { depth, title, start, end, body } = section;
    return { depth, title, start, end, body, blocks: document.blocks(section) };
  });
  const codeBlocks = document.codeBlocks.map(({ start, language, code }) => ({
    start,
    language,
    code: code.trimEnd(),
  }));
  return { prose: document.prose, sections, codeBlocks };
}
