import { clip } from '../../core/words.ts';
import { FIELD_NAMES } from '../../formats/features/read/list.ts';
import { canonical, type Fingerprint, fingerprint, isObject } from './fingerprint.ts';
import { matchItems, movedIndexes, removedIndexes } from './match.ts';

type KeyPath = (string | number)[];

/** One difference between two JSON values. */
export interface DataEdit {
  /** Such as `step 4 removed: "…"`. */
  text: string;
  /** The values in full, where the text cuts them short. */
  details?: string[];
  /** The nearest place to it in the new value. */
  at: KeyPath;
  fingerprint: Fingerprint;
  additions?: Fingerprint[];
  isReorder?: true;
}

const SHOWN_LENGTH = 300;
const CONTEXT_LENGTH = 60;

/** A fingerprint leaves out positions in arrays, so that it still holds when someone else adds an entry above. */
export function dataEdits(
  scope: readonly unknown[],
  before: unknown,
  after: unknown,
  at: string[] = [],
): DataEdit[] {
  if (isObject(before) && isObject(after)) {
    const own = (object: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(object, key) ? object[key] : undefined;
    const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...keys].flatMap((key) => dataEdits(scope, own(before, key), own(after, key), [...at, key]));
  }
  if (canonical(before) === canonical(after)) return [];
  if (Array.isArray(before) && Array.isArray(after))
    return entryEdits([...scope, ...at, []], before, after, at);
  const own = fingerprint([...scope, ...at], before, after);
  return [
    {
      ...describe(fieldName(at), before, after),
      at,
      fingerprint: own,
      additions: before === undefined ? [own] : [],
    },
  ];
}

function entryEdits(
  scope: readonly unknown[],
  before: unknown[],
  after: unknown[],
  at: string[],
): DataEdit[] {
  const isSteps = at.length === 1 && FIELD_NAMES.steps.some((key) => key === at[0]);
  const entryName = (index: number): string =>
    isSteps ? `step ${index + 1}` : `${fieldName(at)} entry ${index + 1}`;
  const edit = (index: number, old: unknown, now: unknown): DataEdit => ({
    ...describe(entryName(index), old, now),
    at: now === undefined ? at : [...at, index],
    fingerprint: fingerprint(scope, old, now),
    additions: now === undefined ? [] : [fingerprint(scope, undefined, now)],
  });

  const origins = matchItems(before, after, {
    content: canonical,
    likenesses: [withoutNumber],
    isRewrite: () => true,
  });
  const edits = [
    ...removedIndexes(origins, before.length).map((index) => edit(index, before[index], undefined)),
    ...origins.flatMap((origin, index) => {
      const old = origin === undefined ? undefined : before[origin];
      return canonical(old) === canonical(after[index]) ? [] : [edit(index, old, after[index])];
    }),
  ];
  const moved = movedIndexes(origins);
  if (moved.length === 0) return edits;
  const text = `${isSteps ? 'steps' : fieldName(at)} reordered`;
  const details = after.map((entry, index) => `${index + 1}. ${canonical(entry)}`);
  return [
    ...edits,
    {
      text,
      details,
      at,
      isReorder: true,
      fingerprint: orderFingerprint(scope, moved, (index) => before[index]),
    },
  ];
}

export function orderFingerprint(
  scope: readonly unknown[],
  moved: readonly number[],
  nameOf: (index: number) => unknown,
): Fingerprint {
  return fingerprint(
    [...scope, 'order'],
    moved.toSorted((left, right) => left - right).map(nameOf),
    moved.map(nameOf),
  );
}

/** Removing "Step 2: …" renumbers the steps after it, which are still the same steps. */
function withoutNumber(entry: unknown): string | undefined {
  return typeof entry === 'string' ? entry.replace(/^(?:step ?)?\d+[:.)] */i, '') : undefined;
}

function fieldName(at: readonly string[]): string {
  return at.length === 0 ? 'the content' : `"${clip(at.join('.'))}"`;
}

function describe(name: string, before: unknown, after: unknown): Pick<DataEdit, 'text' | 'details'> {
  const isCut = [before, after].some((value) => canonical(value).length > SHOWN_LENGTH);
  const details = isCut ? dataLines({ was: before, now: after }) : undefined;
  return { text: sentence(name, before, after), details };
}

/** A value in full: a line for each field, and for each entry of an array. */
export function dataLines(value: unknown): string[] {
  if (!isObject(value)) return [canonical(value)];
  return Object.entries(value).flatMap(([key, field]) => {
    if (field === undefined) return [];
    const isListed = Array.isArray(field) && field.length > 0;
    return isListed
      ? [`${key}:`, ...field.map((entry) => `  ${canonical(entry)}`)]
      : `${key}: ${canonical(field)}`;
  });
}

function sentence(name: string, before: unknown, after: unknown): string {
  const [old, now] = [canonical(before), canonical(after)];
  if (before === undefined) return `${name} added: ${clip(now, SHOWN_LENGTH)}`;
  if (after === undefined) return `${name} removed: ${clip(old, SHOWN_LENGTH)}`;
  // Whoever approves must see the difference, however far into a long text it lies.
  let same = 0;
  while (same < old.length && old[same] === now[same]) same++;
  const skipped = same > SHOWN_LENGTH - CONTEXT_LENGTH ? same - CONTEXT_LENGTH : 0;
  const show = (text: string): string => clip((skipped > 0 ? '…' : '') + text.slice(skipped), SHOWN_LENGTH);
  return `${name} changed from ${show(old)} to ${show(now)}`;
}
