import { UnreadableFile } from '../../../core/errors.ts';
import { markdownCode } from '../../../core/escape.ts';
import type { Problem } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { clip, collapseSpace, quote } from '../../../core/words.ts';
import { type CodeBlock, type MarkdownDocument, parseMarkdown } from '../../../syntax/markdown/document.ts';
import { maskCodeSpans, plainText } from '../../../syntax/markdown/inline.ts';
import { endOf, startingIn, trimPassage } from '../../../syntax/passage.ts';
import { mentionsLabels } from '../discover.ts';
import { readBullets, readCodeLines } from './markdown-items.ts';
import { groupLabels, isRequired, type Label } from './markdown-labels.ts';
import { type Item, LIST_FIELDS, type WrittenFile, type WrittenSpec } from './written.ts';

const PROJECT_LANGUAGE = /^[-*+ ]{0,6}Language[*:]{1,3} {1,3}`?([A-Za-z][\w#+]{0,20})/im;

export function readMarkdownForm(file: TextFile): WrittenFile {
  const document = parseUnlessUnrelated(file);
  if (!document) return { specs: [], faults: [] };
  const faults: Problem[] = [];
  const projectLanguage = PROJECT_LANGUAGE.exec(document.prose)?.[1];
  const specs = groupLabels(document).map(({ heading, labels }): WrittenSpec => {
    const owner = heading?.title ?? '';
    const spec: WrittenSpec = {
      start: heading?.start ?? labels[0]?.start ?? 0,
      heading: heading?.title,
      projectLanguage,
      fields: new Map(),
    };
    for (const label of labels) {
      const blocks = startingIn(document.codeBlocks, label.body.start, endOf(label.body));
      const needsCode = (item: Item): void => void faults.push(codeFault(file, item, label, owner));
      const items =
        label.name === 'SIGNATURE'
          ? readSignature(label, blocks, needsCode)
          : readField(label, blocks, needsCode);
      if (label.name === 'SIGNATURE' && !/^(?:|te?xt|plain\w*)$/.test(blocks[0]?.language ?? ''))
        spec.language = blocks[0]?.language;
      spec.fields.set(label.name, { label, items });
      faults.push(...labelFaults(file, label, owner));
    }
    return spec;
  });
  return { specs, faults, prose: document.prose };
}

/** A file past a limit is refused only if it has labels outside its code fences. */
function parseUnlessUnrelated(file: TextFile): MarkdownDocument | undefined {
  try {
    return parseMarkdown(file);
  } catch (error) {
    const unfenced = file.text.split(/^ {0,3}(?:```|~~~)/m).filter((_part, index) => index % 2 === 0);
    if (error instanceof UnreadableFile && !mentionsLabels(file.path, unfenced.join('\n'))) return undefined;
    throw error;
  }
}

function codeSpans(text: string): string[] {
  const spans = maskCodeSpans(text, '\0').matchAll(/\0+/g);
  return Array.from(spans, ({ index, 0: span }) => {
    const code = text.slice(index, index + span.length);
    const fence = /^`*/.exec(code)?.[0].length ?? 0;
    return code.slice(fence, code.length - fence).trim();
  });
}

function readText({ body }: Label): Item[] {
  const { start, text } = trimPassage({
    ...body,
    text: body.text.replace(/^(?:[=-]{3,}$| {0,3}>)/gm, (mark) => ' '.repeat(mark.length)),
  });
  return text === '' ? [] : [{ start, end: start + text.length, text }];
}

function readSignature(label: Label, [block]: CodeBlock[], needsCode: (item: Item) => void): Item[] {
  if (block?.code.trim()) return [{ start: block.start, end: endOf(block), text: block.code.trim() }];
  return readText(label).map((item) => {
    const spans = codeSpans(item.text);
    const declarations = spans.filter((span, index) => index === 0 || span.includes('('));
    if (spans.length > 0)
      return { ...item, text: (/^[-*+] /.test(item.text) ? declarations : spans.slice(0, 1)).join('\n') };
    needsCode(item);
    return item;
  });
}

function readField(label: Label, blocks: CodeBlock[], needsCode: (item: Item) => void): Item[] {
  if (!LIST_FIELDS.includes(label.name)) return readText(label);
  const bullets = readBullets(label.body).filter((item) => !/^[-=|: ]+$/.test(item.text));
  for (const item of bullets) {
    if (label.name === 'TESTS') item.text = readTest(item, needsCode);
    else
      item.text = item.text
        .replace(/(?:\*\*|__)([A-Za-z][^*\n]{0,60}?)(?:\*\*|__)(?!\w)/g, '$1')
        .replaceAll('`', '');
  }
  if (label.name !== 'TESTS') return bullets.length > 0 ? bullets : blocks.flatMap(readCodeLines);
  const tests = bullets.filter((item) => !item.text.startsWith('|'));
  const multiLine = (block: CodeBlock): Item[] => [
    { start: block.start, end: endOf(block), text: block.code },
  ];
  const fenced = blocks.flatMap(bullets.length > 0 && blocks.length > 1 ? multiLine : readCodeLines);
  return [...tests, ...fenced].sort((left, right) => left.start - right.start);
}

/** A test is its code span; a caption may stand before it and a note after it. */
function readTest(item: Item, needsCode: (item: Item) => void): string {
  const spans = codeSpans(item.text);
  const call = spans.find((span) => span.includes('(')) ?? (item.text.startsWith('`') ? spans[0] : undefined);
  if (call === undefined) {
    if (spans.length === 0 && /^(?:await )?[\w.:]{1,80}\(/.test(item.text)) needsCode({ ...item });
    return item.text;
  }
  const at = item.text.indexOf(call);
  const after = item.text
    .slice(at + call.length)
    .replaceAll('`', '')
    .trim();
  item.group = [item.group, plainText(item.text.slice(0, at)), after].filter(Boolean).join(' ');
  if (after.startsWith('|'))
    return `${call} ${/^\| *(?:raises|throws|returns)/.test(after) ? '' : '== '}${after.split('|')[1]?.trim()}`;
  const isComplete = /==|\) +[^\s)]/.test(call);
  return isComplete ? call : `${call} ${after}`.trim();
}

function codeFault(file: TextFile, { start, end, text }: Item, label: Label, owner: string): Problem {
  const code = markdownCode(collapseSpace(text));
  return {
    file,
    start,
    end,
    message: `Found ${quote(text)} in ${label.name} without backticks; expected code in backticks.`,
    subject: `${owner} ${text}`,
    fix: clip(code, 1000),
    rewrites: [{ start, end, text: code, safe: !file.text.slice(start, end).includes('\n') }],
  };
}

function labelFaults(file: TextFile, label: Label, owner: string): Problem[] {
  const { start, end, name, style, text } = label;
  if (style === 'bold' && (text === text.toUpperCase() || !isRequired(label))) return [];
  if (style === 'heading' && !isRequired(label)) return [];
  const bold = `**${name}:**`;
  return [
    {
      file,
      start,
      end,
      message: `Found the label ${quote(file.text.slice(start, end))}${style === 'heading' ? ' as a heading' : ''}; expected ${bold} in bold capitals.`,
      subject: `${owner} ${name}`,
      fix: bold,
      ...(style !== 'heading' && { rewrites: [{ start, end, text: bold, safe: true }] }),
      ...(style !== 'plain' && { certainty: 'doubtful' as const }),
    },
  ];
}
