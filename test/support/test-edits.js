import { TextFile } from '../../src/core/text-file.ts';
import { compareTests } from '../../src/guard/goals/tests/compare.ts';

/** Compares two trees, each an object from path to text. */
export function compareTrees(before, after, more = {}) {
  const filesOf = (tree) => ({
    read: async (path) => (path in tree ? new TextFile(path, tree[path]) : undefined),
  });
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const allPaths = async () => Object.keys(after);
  return compareTests({ before: filesOf(before), after: filesOf(after), paths, allPaths, ...more });
}

/** The new text of an edit's file, once the edit is undone. */
export function undone({ place, undo }) {
  return undo
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end),
      place.file.text,
    );
}

export function summaryOf({ edits }) {
  return edits.map(({ rule, message }) => `${rule.slice('guard/'.length, -'-test'.length)}: ${message}`);
}
