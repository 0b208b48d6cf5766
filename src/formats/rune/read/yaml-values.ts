import type { Node } from 'yaml';
import { TextFile } from '../../../core/text-file.ts';
import { parseYaml, type YamlStream } from '../../../syntax/yaml.ts';
import { tokenize } from '../rules/logic/tokens.ts';

/** Whether YAML gives the value's first character a meaning. */
export function hasIndicator(source: string): boolean {
  return /^["'|>[{*&!]/.test(source);
}

/** One value parsed apart from its file, whose other errors then cannot reach it. Offsets count from 2. */
export function parseAlone(file: TextFile, source: string): YamlStream {
  return parseYaml(new TextFile(file.path, `- ${source.replaceAll('\n\t', '\n    ')}`));
}

export function onlyNode({ roots }: YamlStream): Node | undefined {
  return (roots[0] as { items?: Node[] } | undefined)?.items?.[0];
}

/**
 * An unquoted value as its author meant it. YAML ends it at any ` #`, but a `#` within a string or
 * before a rule's THEN is no comment.
 */
export function plainValue(source: string): { text: string; isCutByYaml: boolean } {
  if (!/\s#/.test(source)) return { text: source, isCutByYaml: false };
  const tokens = tokenize(source);
  const then = /^WHEN\s/.test(source) ? (tokens.find((token) => token.text === 'THEN')?.start ?? 0) : 0;
  const hash = tokens.find(
    ({ text, start }) => text === '#' && start > then && /\s/.test(source[start - 1] ?? ''),
  );
  const text = source.slice(0, hash?.start).trimEnd();
  return { text, isCutByYaml: /\s#/.test(text) };
}

/** The text of a value that YAML rejects, without the quotes that were meant to enclose it. */
export function intendedText(source: string): string {
  const { text } = plainValue(source);
  const mark = /^["']/.exec(text)?.[0];
  if (!mark) return text;
  if (text.length > 1 && text.endsWith(mark)) return text.slice(1, -1);
  return text.includes(mark, 1) ? text : text.slice(1);
}
