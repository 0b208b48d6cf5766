import type { Heading as HeadingNode, Nodes } from 'mdast';
import { UnreadableFile } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import type { TextFile } from '../core/text-file.ts';
import { plainText } from './inline.ts';
import { type Block, toBlocks } from './markdown-blocks.ts';
import { type Stretch, splitAtHeadings } from './markdown-split.ts';
import { blank, blankOut, endOf, type Passage } from './passage.ts';
import { offsetsOf, type ParsedPart, parsePart } from './remark.ts';

export interface Section {
  /** 1 to 6, or 0 for the root, whose body is what comes before the first heading. */
  depth: number;
  /** The heading as it reads, without markup. */
  title: string;
  /** The heading's words as written, without the `#` marks. */
  rawTitle: string;
  /** Offset of the heading. */
  start: number;
  /** Offset where the section ends, subsections included. */
  end: number;
  /** The prose between this heading and the next of any depth. */
  body: Passage;
  parent?: Section;
  children: Section[];
}

export interface CodeBlock extends Passage {
  language: string;
  /** The code without its fences. */
  code: string;
}

export interface MarkdownDocument {
  file: TextFile;
  /** The file's text at the same offsets, with code blocks, comments and front matter made spaces. */
  prose: string;
  /** With its `---` lines. Empty where there is none. */
  frontMatter: Passage;
  root: Section;
  /** Every section but the root, in document order. */
  sections: Section[];
  codeBlocks: CodeBlock[];
  comments: Passage[];
  /** The paragraphs and list items of a section's own body. Parsing lists is slow: ask only where needed. */
  blocks(section: Section): Block[];
}

interface Heading {
  depth: number;
  start: number;
  end: number;
}

const FRONT_MATTER = /^---[ \t]*\n(?=(?:#[^\n]*\n|\n){0,20}["']?[\w-]+["']?:)[\s\S]*?\n---[ \t]*(?=\n|$)/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const TOO_DEEP = new RegExp(
  `^(?:(?:[ \\t]{0,4}(?:>|(?:[-+*]|\\d{1,9}[.)])[ \\t])){${LIMITS.nesting + 1}}(?![-* ]*$)` +
    `|(?: {${LIMITS.nesting * 4}}|\\t{${LIMITS.nesting}})[ \\t]*(?:[-+*]|\\d{1,9}[.)])[ \\t])`,
  'm',
);

/** `split` is a parameter so that tests can compare the result with one whole parse. */
export function parseMarkdown(
  file: TextFile,
  split: (text: string) => Stretch[] = splitAtHeadings,
): MarkdownDocument {
  const spaced = file.text.replace(/[\u00a0\u202f\ufeff]/g, ' ');
  const frontMatter = { start: 0, text: FRONT_MATTER.exec(spaced)?.[0] ?? '' };
  const text = blank(frontMatter.text) + spaced.slice(frontMatter.text.length);
  refuseOutsizeText(file, text);

  const headings: Heading[] = [];
  const codeBlocks: CodeBlock[] = [];
  const comments: Passage[] = [];
  const bodies = new Map<number, ParsedPart>();

  function collectHidden(node: Nodes, base: number): void {
    const { start, end } = offsetsOf(node, base);
    if (node.type === 'code') {
      codeBlocks.push({ start, text: text.slice(start, end), language: node.lang ?? '', code: node.value });
    } else if (node.type === 'html') {
      for (const match of text.slice(start, end).matchAll(COMMENT)) {
        comments.push({ start: start + match.index, text: match[0] });
      }
    } else if ('children' in node) {
      for (const child of node.children) collectHidden(child, base);
    }
  }

  for (const { start, end, parsed } of split(text)) {
    if (!parsed) {
      const line = /^(#{1,6})(?![^ \t\n])[^\n]*/.exec(text.slice(start, end));
      if (line) headings.push({ depth: line[1]?.length ?? 1, start, end: start + line[0].length });
      continue;
    }
    let body: ParsedPart = { nodes: [], base: start };
    if (start === 0) bodies.set(0, body);
    for (const node of parsed.nodes) {
      collectHidden(node, start);
      if (node.type === 'heading') {
        const heading = toHeading(node, start);
        headings.push(heading);
        body = { nodes: [], base: start };
        bodies.set(heading.end, body);
      } else body.nodes.push(node);
    }
  }

  const prose = blankOut(text, [...codeBlocks, ...comments]);
  const { root, sections } = buildOutline(headings, prose);
  const blocks = ({ body }: Section): Block[] => {
    if (body.text.trim() === '') return [];
    const { nodes, base } = bodies.get(body.start) ?? parsePart(text, body.start, endOf(body));
    return toBlocks(nodes, base, prose);
  };
  return { file, prose, frontMatter, root, sections, codeBlocks, comments, blocks };
}

function refuseOutsizeText(file: TextFile, text: string): void {
  if (text.length > LIMITS.markdownCharacters) {
    const message = `Found ${text.length} characters; the limit for Markdown is ${LIMITS.markdownCharacters}.`;
    throw new UnreadableFile(file.path, message);
  }
  const tooDeep = TOO_DEEP.exec(text);
  if (tooDeep) {
    const message = `Found lists or quotes nested past the limit of ${LIMITS.nesting} levels.`;
    throw new UnreadableFile(file.path, message, file.lineAt(tooDeep.index));
  }
}

function toHeading(node: HeadingNode, base: number): Heading {
  return { depth: node.depth, ...offsetsOf(node, base) };
}

function wordsOfHeading(source: string): string {
  if (source.includes('\n')) return source.slice(0, source.lastIndexOf('\n')).trim();
  const words = source.replace(/^#+/, '').trimEnd();
  return words.replace(/[ \t]#+$/, '').trim();
}

function buildOutline(headings: readonly Heading[], prose: string): { root: Section; sections: Section[] } {
  const bodyBefore = (start: number, next: Heading | undefined): Passage => ({
    start,
    text: prose.slice(start, next?.start),
  });
  const whole = { start: 0, end: prose.length, body: bodyBefore(0, headings[0]) };
  const root: Section = { depth: 0, title: '', rawTitle: '', ...whole, children: [] };
  let open = root;
  const sections = headings.map(({ depth, start, end }, index): Section => {
    while (open.parent && open.depth >= depth) {
      open.end = start;
      open = open.parent;
    }
    const rawTitle = wordsOfHeading(prose.slice(start, end));
    const body = bodyBefore(end, headings[index + 1]);
    const title = plainText(rawTitle);
    const section = { depth, title, rawTitle, start, end: prose.length, body, parent: open, children: [] };
    open.children.push(section);
    open = section;
    return section;
  });
  return { root, sections };
}

/** The section and its subsections, in document order. */
export function withSubsections(section: Section): Section[] {
  return [section, ...section.children.flatMap(withSubsections)];
}
