import { partitionPoint, remember } from '../core/collections.ts';
import type { TextFile } from '../core/text-file.ts';
import { collapseSpace } from '../core/words.ts';
import {
  type Citation,
  citationsIn,
  citationsInMessage,
  citationsInTag,
  citationsInTitle,
} from './citations/forms.ts';
import { specNamesIn } from './citations/spec-names.ts';
import { MAY_CITE } from './citations/words.ts';
import type { RequirementItem } from './requirements/item.ts';
import { splitSource } from './source/comments.ts';
import { messagesAt } from './source/messages.ts';
import { type NamedSpecs, namesAround, type PlacedName, type SourcePlace } from './source/named-specs.ts';
import { type Declaration, declaredName, outlineOf } from './source/outline.ts';

export interface PlacedCitation extends Citation, NamedSpecs {
  line: number;
  /** It stands above or in a test or a suite, and not just somewhere in the file. */
  isAtTest: boolean;
  /** It is a property that the design of its spec does not have. */
  isUnmatched?: boolean;
}

export interface AnnotatedTest {
  file: string;
  line: number;
  name: string;
  kind: 'integration' | 'e2e';
  isSkipped: boolean;
  /** The file cites requirements but declares no test, as a fixture or a helper may. */
  isAbsent: boolean;
  exercises: string;
  citations: PlacedCitation[];
  /** Reference to the fingerprint that the requirement had when the test was generated. */
  fingerprints: Map<string, string>;
}

/** The comment lines, without comment marks, by which a generated test cites its requirements. */
export function annotationLines(items: readonly RequirementItem[], exercises: string): string[] {
  const cited = [
    `Requirements covered: ${items.map((item) => item.reference).join(', ')}`,
    `Generated from: ${items.map((item) => `${item.reference}@${item.fingerprint}`).join(', ')}`,
  ];
  return [...(items.length > 0 ? cited : []), `Exercises: ${collapseSpace(exercises)}`];
}

const END_TO_END = /(?<![a-z])e2e|E2[Ee]|end[-_ ]?to[-_ ]?end/i;
/** Titles that are not on the declaration's line: JUnit's, and those of a Go table's cases. */
const TITLE = /^(?:@DisplayName\(|\{?name: +)"(.*)"/;
const FINGERPRINT = / ([^\s,]+)@([0-9a-f]{8})/g;

/** An annotation belongs to the test that it stands above, else to the one that it stands in, else to the file. */
export function readAnnotatedTests(file: TextFile): AnnotatedTest[] {
  if (!MAY_CITE.test(file.text)) return [];
  const { comments, code } = splitSource(file);
  const { declarations, ownerOf } = outlineOf(code);
  const tests = new Map<Declaration | undefined, AnnotatedTest>();
  const testOf = (owner: Declaration | undefined, index: number): AnnotatedTest =>
    remember(tests, owner, () => ({
      file: file.path,
      line: (owner?.index ?? index) + 1,
      name: owner?.name ?? file.path,
      kind: END_TO_END.test(`${file.path} ${owner?.name}`) ? 'e2e' : 'integration',
      isSkipped: owner?.isSkipped ?? declarations.every(({ isSkipped }) => isSkipped),
      isAbsent: declarations.length === 0,
      exercises: '',
      citations: [],
      fingerprints: new Map(),
    }));
  const names: PlacedName[] = [];
  const cited: (SourcePlace & { citation: Citation })[] = [];

  for (const comment of comments) {
    const [owner, passage] = [ownerOf(comment), comment.index];
    // A test that is commented out covers nothing, and neither does what is written above it.
    if (comment.lines.some((line) => /^\S+\(.*\{$|^(?:def|func) .*[:{]$/.test(line) && declaredName(line)))
      continue;
    const isStamp = (line: string): boolean => line.startsWith('Generated from:');
    const text = comment.lines.map((line) => (isStamp(line) ? '' : line)).join('\n');
    const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
    const indexAt = (offset: number): number => passage + partitionPoint(breaks, (at) => at < offset);
    for (const { offset, ...name } of specNamesIn(text))
      names.push({ ...name, owner, passage, index: indexAt(offset) });
    for (const { offset, ...citation } of MAY_CITE.test(text) ? citationsIn(text) : [])
      cited.push({ citation, owner, passage, index: indexAt(offset) });
    for (const [at, line] of comment.lines.entries()) {
      if (line.startsWith('Exercises:')) testOf(owner, passage).exercises = readWrapped(comment.lines, at);
      for (const [, reference = '', fingerprint = ''] of isStamp(line) ? line.matchAll(FINGERPRINT) : [])
        testOf(owner, passage).fingerprints.set(reference, fingerprint);
    }
  }
  const titles = new Map(declarations.map(({ index, name }) => [index, name]));
  for (const [index, written] of code.entries()) {
    const line = written.trim();
    const ownerOfLine = (): Declaration | undefined =>
      ownerOf({ index, column: written.length - line.length, isInside: true });
    for (const message of messagesAt(code, index).filter(({ text }) => MAY_CITE.test(text))) {
      const place = { owner: ownerOfLine(), passage: message.index, index: message.index };
      for (const { name } of specNamesIn(message.text)) names.push({ name, form: 'aside', ...place });
      for (const citation of citationsInMessage(message.text)) cited.push({ citation, ...place });
    }
    const mayBeTitle = line.startsWith('@') || file.path.endsWith('.go');
    const title = titles.get(index) ?? (mayBeTitle ? TITLE.exec(line)?.[1] : undefined);
    if (title === undefined && !/^[@[]/.test(line)) continue;
    const place = { owner: ownerOfLine(), passage: index, index };
    for (const name of specNamesIn(title ?? '')) names.push({ ...name, ...place });
    for (const citation of title === undefined ? citationsInTag(line) : citationsInTitle(title))
      cited.push({ citation, ...place });
  }

  const namesAt = namesAround(names, declarations[0]?.index ?? code.length);
  for (const { citation, ...place } of cited.sort((left, right) => left.index - right.index)) {
    const test = testOf(place.owner, place.index);
    // A generated test quotes its design, and claims only what it lists.
    if (citation.form === 'claim' || test.fingerprints.size === 0)
      test.citations.push({ ...citation, line: place.index + 1, isAtTest: !!place.owner, ...namesAt(place) });
  }
  return [...tests.values()]
    .filter((test) => test.citations.length > 0)
    .sort((left, right) => left.line - right.line);
}

function readWrapped(lines: readonly string[], index: number): string {
  const [first = '', ...rest] = lines.slice(index, index + 10);
  const end = rest.findIndex((line) => /^(?:$|["'@]|[A-Z][\w -]{0,24}: )/.test(line));
  return collapseSpace(
    [first.slice('Exercises:'.length), ...(end < 0 ? rest : rest.slice(0, end))].join(' '),
  );
}
