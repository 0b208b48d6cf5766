import { isEmptyFile } from '../../core/empty-file.ts';
import type { Locator } from '../../core/format.ts';
import { isArchived } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TextFile } from '../../core/text-file.ts';

const YAML_KEY = /^[ \t\u00a0]{0,8}["']?(RUNE|SIGNATURE|INTENT|BEHAVIOU?R|TESTS)["']?[ \t\u00a0]?:/gm;
const MARKDOWN_LABEL = /^[ \t\u00a0>#*_+\-\d.)]{0,16}(SIGNATURE|INTENT|BEHAVIOU?R|TESTS)(?![A-Za-z])/gm;

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

/** Other languages use `.rune` too, and ordinary API docs have a "Signature" line, so it takes two labels. */
export function mentionsLabels(path: string, text: string): boolean {
  const matches = text.matchAll(isMarkdown(path) ? MARKDOWN_LABEL : YAML_KEY);
  const labels = new Set(Array.from(matches, (match) => match[1]));
  return labels.size >= 2 || labels.has('RUNE');
}

/** Only its name says that it was a spec, so an empty Markdown file does not count. */
export function isEmptyRuneFile(file: TextFile): boolean {
  return !isMarkdown(file.path) && isEmptyFile(file);
}

/** A refused `.rune` file may well be a spec, and loading it reports the refusal. Most Markdown is none. */
function mayBeRune(path: string, files: Snapshot): Promise<boolean> {
  return files.read(path).then(
    (file) => file !== undefined && (isEmptyRuneFile(file) || mentionsLabels(path, file.text)),
    () => !isMarkdown(path),
  );
}

export const runeLocator: Locator = {
  id: 'rune',
  unit: 'file',
  profiles: ['default', 'strict'],
  defaultProfile: () => 'default',
  claim: (path) => ((path.endsWith('.rune') || isMarkdown(path)) && !isArchived(path) ? path : undefined),
  confirm: mayBeRune,
  starterKinds: () => ['rune'],
  open: async () => (await import('./format.ts')).runeFormat,
};
