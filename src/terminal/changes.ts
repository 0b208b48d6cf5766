import { printable } from '../core/escape.ts';
import type { GuardedChange } from '../guard/compare/change.ts';
import { sentencesOf } from '../guard/judge/findings.ts';
import type { Uncommitted } from '../guard/judge/uncommitted.ts';
import type { Paint } from '../report/style.ts';

export function changesText(changes: readonly GuardedChange[], paint: Paint): string {
  const lines = changes.flatMap((change) =>
    sentencesOf(change).map(({ message, place }) => {
      const where = paint('bold', `${printable(change.path)}:${place.file.lineAt(place.start)}:`);
      return `  ${where} ${printable(message)}`;
    }),
  );
  return lines.join('\n');
}

/** The index and the working tree mostly agree, and are told apart only where they do not. */
export function uncommittedText(areas: readonly Uncommitted[], paint: Paint): string {
  const texts = areas.map(({ changes }) => changesText(changes, paint));
  if (new Set(texts).size === 1) return texts[0] ?? '';
  return areas.map(({ area }, index) => `In the ${area}:\n${texts[index]}`).join('\n');
}
