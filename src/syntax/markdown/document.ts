import type { Nodes } from 'mdast';
import type { TextFile } from '../../core/text-file.ts';
import { blank, blankOut, endOf, type Passage } from '../passage.ts';
import { type Block, isPlainList, toBlocks } from './blocks.ts';
import { commentsIn } from './comments.ts';
import { entriesOf } from './entries.ts';
import { plainText } from './inline.ts';
import { refuseOutsizeText } from './limits.ts';
import { offsetsOf } from './remark.ts';
import { ATX_HEADING, type Stretch, splitForParsing } from './split.ts';
import { parseBlocks } from './window.ts';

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
  /** The paragraphs and list items of a section's own body, exactly as remark-parse reads them. */
  blocks(section: Section): Block[];
}

interface Heading {
  depth: number;
  start: number;
  end: number;
}

/** A target for links, which no reader sees. */
const ANCHOR = /<(a|span) [^<>]{1,200}>(?:<\/\1>)?|<\/(?:a|span)>|\{#[\w-]{1,80}\}$/g;

const FRONT_MATTER = /^---[ \t]*\n(?=(?:#[^\n]*\n|\n){0,20}["']?[\w-]+["']?:)[\s\S]*?\n---[ \t]*(?=\n|$)/;

/** `split` is a parameter so that tests can compare the result with one whole parse. */
export function parseMarkdown(
  file: TextFile,
  split: (text: string, file: TextFile) => Stretch[] = splitForParsing,
): MarkdownDocument {
  const spaced = file.text.replace(/[\u00a0\u202f\ufeff]/g, ' ');
  const frontMatter = { start: 0, text: FRONT_MATTER.exec(spaced)?.[0] ?? '' };
  const text = blank(frontMatter.text) + spaced.slice(frontMatter.text.length);
  refuseOutsizeText(file, text);

  const headings: Heading[] = [];
  const codeBlocks: CodeBlock[] = [];
  const comments: Passage[] = [];

  function collectHidden(node: Nodes, base: number): void {
    const { start, end } = offsetsOf(node, base);
    const source = { start, text: text.slice(start, end) };
    if (node.type === 'code') codeBlocks.push({ ...source, language: node.lang ?? '', code: node.value });
    else if (node.type === 'html' || node.type === 'paragraph' || node.type === 'heading') {
      for (const comment of commentsIn(source, node.type === 'html')) comments.push(comment);
    } else if ('children' in node) {
      for (const child of node.children) collectHidden(child, base);
    }
  }

  for (const { start, end, parsed } of split(text, file)) {
    if (!parsed) {
      const line = ATX_HEADING.exec(text.slice(start, end));
      if (line) headings.push({ depth: line[1]?.length ?? 1, start, end: start + line[0].length });
      continue;
    }
    for (const node of parsed.nodes) {
      collectHidden(node, start);
      if (node.type === 'heading') headings.push({ depth: node.depth, ...offsetsOf(node, start) });
    }
  }

  const prose = blankOut(text, [...codeBlocks, ...comments]);
  const { root, sections } = buildOutline(headings, prose);
  const blocks = ({ body }: Section): Block[] => {
    if (text.startsWith(body.text, body.start) && isPlainList(body)) return entriesOf(body);
    const stretches = parseBlocks(text.slice(0, endOf(body)), file, body.start, endOf(body));
    return stretches.flatMap(({ parsed }) => toBlocks(parsed.nodes, parsed.base, prose));
  };
  return { file, prose, frontMatter, root, sections, codeBlocks, comments, blocks };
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
    const title = plainText(rawTitle.replace(ANCHOR, ''));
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
