import { remember } from '../../core/collections.ts';
import { UnreadableFile } from '../../core/errors.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { type Citation, citationsIn } from '../citations/forms.ts';
import type { Spec } from './specs.ts';

interface Property {
  title: string;
  ids: string[];
}

/** A property of a Kiro design lasts until the next one, or the next heading. */
const BOUNDARY = /^(?=#|[*_ -]{0,4}Property \d)/m;
const OPENING = /^[#*_ -]{0,9}(Property \d+(?:\.\d+)*[a-z]?)\b(.*)/;

async function readProperties(files: Snapshot, path: string): Promise<Map<string, Property>> {
  const design = await files.read(path).catch((error: unknown) => {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  });
  const properties = new Map<string, Property>();
  for (const part of design?.text.split(BOUNDARY) ?? []) {
    const [, name, title = ''] = OPENING.exec(part) ?? [];
    const claims = name ? citationsIn(part).filter(({ form }) => form === 'claim') : [];
    if (name && claims.length > 0 && !properties.has(name))
      properties.set(name, { title, ids: claims.map(({ id }) => id) });
  }
  return properties;
}

/** Properties get renumbered, so a test that gives a title must give much the same one as the design. */
function agrees(cited: string, title: string): boolean {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}{3,}/gu));
  const [own, theirs] = [wordsOf(cited), wordsOf(title)];
  return [...own].filter((word) => theirs.has(word)).length * 2 >= Math.min(own.size, theirs.size);
}

/** Gives the ids that a spec's design says a property validates. */
export function propertyReader(files: Snapshot): (spec: Spec, citation: Citation) => Promise<string[]> {
  const designs = new Map<string, Promise<Map<string, Property>>>();
  return async ({ source }, { id, propertyTitle = '' }) => {
    const path = source?.designPath;
    const property = path
      ? (await remember(designs, path, () => readProperties(files, path))).get(id)
      : undefined;
    return property && agrees(propertyTitle, property.title) ? property.ids : [];
  };
}
