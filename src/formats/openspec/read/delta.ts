import type { TextFile } from '../../../core/text-file.ts';
import { linesOf, trimPassage } from '../../../syntax/passage.ts';
import type { Heading } from './heading.ts';
import { type Outline, type Part, partsOf, readOutline } from './outline.ts';
import { blocksIn, type Named, type RequirementBlock, withoutClosingMarks } from './requirements.ts';

export type Operation = 'ADDED' | 'MODIFIED' | 'REMOVED' | 'RENAMED';

export interface Rename {
  from: Named;
  to: Named;
}

/** What a change does to one capability's spec. */
export interface Delta extends Outline {
  parts: (Part & { operation: Operation })[];
  added: RequirementBlock[];
  modified: RequirementBlock[];
  removed: Named[];
  renamed: Rename[];
  unpaired: (Named & { side: 'FROM' | 'TO' })[];
}

const REMOVED_LINE = /^[-*+]\s*`?###\s*Requirement:(.+)/;
const RENAMED_LINE = /^(?:[-*+]\s*)?(?<side>FROM|TO):\s*`?###\s*Requirement:(.+)/;

export function operationOf({ depth, title }: Heading): Operation | undefined {
  const word = depth === 2 ? /^(ADDED|MODIFIED|REMOVED|RENAMED) Requirements$/i.exec(title)?.[1] : undefined;
  return word?.toUpperCase() as Operation | undefined;
}

export function readDelta(file: TextFile): Delta {
  const outline = readOutline(file);
  const parts = partsOf(outline).flatMap((part) => {
    const operation = operationOf(part.heading);
    return operation ? [{ ...part, operation }] : [];
  });
  const under = (operation: Operation): Part[] => parts.filter((part) => part.operation === operation);
  const blocks = (operation: Operation): RequirementBlock[] =>
    under(operation).flatMap((part) => blocksIn(outline, part));
  const bullets = under('REMOVED').flatMap((part) => namesIn(outline, part, REMOVED_LINE));
  return {
    ...outline,
    parts,
    added: blocks('ADDED'),
    modified: blocks('MODIFIED'),
    removed: [...blocks('REMOVED'), ...bullets].sort((left, right) => left.start - right.start),
    ...pairRenames(under('RENAMED').map((part) => namesIn(outline, part, RENAMED_LINE))),
  };
}

/** Every requirement that the delta names, a rename by its old name. */
export function entriesOfDelta({ added, modified, removed, renamed }: Delta): Named[] {
  return [...added, ...modified, ...removed, ...renamed.map((rename) => rename.from)];
}

type NameLine = Named & { side?: string };

function namesIn({ file, text }: Outline, { heading, end }: Part, pattern: RegExp): NameLine[] {
  return linesOf({ start: heading.end, text: text.slice(heading.end, end) })
    .map(trimPassage)
    .flatMap(({ start, text }) => {
      const match = pattern.exec(text);
      const name = match?.at(-1)?.replace(/(?<=.)`$/, '');
      return name ? [{ file, start, name: withoutClosingMarks(name), side: match?.groups?.side }] : [];
    });
}

function pairRenames(sections: readonly NameLine[][]): Pick<Delta, 'renamed' | 'unpaired'> {
  const renamed: Rename[] = [];
  const unpaired: Delta['unpaired'] = [];
  for (const lines of sections) {
    for (const [index, line] of lines.entries()) {
      const [previous, next] = [lines[index - 1], lines[index + 1]];
      if (line.side === 'TO') {
        if (previous?.side !== 'FROM') unpaired.push({ ...line, side: 'TO' });
      } else if (next?.side === 'TO') renamed.push({ from: line, to: next });
      else unpaired.push({ ...line, side: 'FROM' });
    }
  }
  return { renamed, unpaired };
}
