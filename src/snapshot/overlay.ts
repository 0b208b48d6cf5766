import { FileTree } from './file-tree.ts';

/**
 * Texts laid over a tree, such as an editor's unsaved buffers. Null takes a file away.
 * Without a tree, the texts are all there is.
 */
export function overlayTree(texts: ReadonlyMap<string, string | null>, base?: FileTree): FileTree {
  const listed = base?.source.paths ?? [];
  const added = [...texts.keys()].filter((path) => !listed.includes(path));
  return new FileTree({
    // This runs on each keystroke and seldom adds a name, so it sorts only when it must.
    paths: added.length > 0 ? [...listed, ...added].sort() : listed,
    kindOf(path) {
      const text = texts.get(path);
      if (text === undefined) return base?.source.kindOf(path);
      if (text === null) return undefined;
      return text === '' ? 'empty' : 'file';
    },
    overlaid: [...texts.keys(), ...(base?.source.overlaid ?? [])],
    walk: base?.source.walk,
    async bytes(path) {
      const text = texts.get(path);
      return text === undefined && base ? base.source.bytes(path) : Buffer.from(text ?? '');
    },
  });
}
