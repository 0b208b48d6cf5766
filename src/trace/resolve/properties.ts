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

/** Empty if the file is absent or cannot be read, which `check` reports. */
export async function textOf(files: Snapshot, path: string): Promise<string> {
  const file = await files.read(path).catch((error: unknown) => {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  });
  return file?.text ?? '';
}

async function readProperties(files: Snapshot, path: string): Promise<Map<string, Property>> {
  const properties = new Map<string, Property>();
  for (const part of (await textOf(files, path)).split(BOUNDARY)) {
    const [, name, title = ''] = OPENING.exec(part) ?? [];
    const claims = name ? citationsIn(part).filter(({ form }) => form === 'claim') : [];
    if (name && claims.length > 0 && !properties.has(name))
      properties.set(name, { title, ids: claims.map(({ id }) => id) });
  }
  return properties;
}

const titleWords = (title: string): Set<string> => new Set(title.toLowerCase().match(/\p{L}{3,}/gu));

/** How many words two titles share, and how many the shorter one has. */
function overlap(cited: string, title: string): { shared: number; fewest: number } {
  const [own, theirs] = [titleWords(cited), titleWords(title)];
  return {
    shared: [...own].filter((word) => theirs.has(word)).length,
    fewest: Math.min(own.size, theirs.size),
  };
}

export interface PropertyReader {
  /** The ids that a spec's design says a property validates. */
  idsOf(spec: Spec, citation: Citation): Promise<string[]>;
  /** Whether the design has a property of this number and this very title. */
  defines(spec: Spec, citation: Citation): Promise<boolean>;
}

export function propertyReader(files: Snapshot): PropertyReader {
  const designs = new Map<string, Promise<Map<string, Property>>>();
  const find = async ({ source }: Spec, id: string): Promise<Property | undefined> => {
    const path = source?.designPath;
    return path ? (await remember(designs, path, () => readProperties(files, path))).get(id) : undefined;
  };
  return {
    async idsOf(spec, { id, propertyTitle = '' }) {
      const { title = '', ids = [] } = (await find(spec, id)) ?? {};
      // Properties get renumbered, so a test that gives a title must give much the same one as the design.
      const { shared, fewest } = overlap(propertyTitle, title);
      return shared * 2 >= fewest ? ids : [];
    },
    async defines(spec, { id, propertyTitle = '' }) {
      const { shared, fewest } = overlap(propertyTitle, (await find(spec, id))?.title ?? '');
      return shared >= 2 && shared === fewest;
    },
  };
}
