import { folderOf, nameOf, resolveWithin } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { TaskNode } from '../../syntax/markdown/task-tree.ts';
import type { Passage } from '../../syntax/passage.ts';
import { anyOf } from '../word-list.ts';

/** A path as a ticked task writes it. */
export interface CreatedFile extends Passage {
  task: TaskNode;
}

const SCRIPT = anyOf('tsx?, jsx?, [cm][jt]s');
const SCRIPT_ENDING = new RegExp(String.raw`(?:\.svelte)?\.${SCRIPT}$`);
/** Source files only, since git may well ignore settings, data and what a build writes. */
const SOURCE =
  anyOf(`${SCRIPT}, py, go, rs, java, kt, swift, rb, php, cs, c, cc, cpp, h, hpp, dart, vue, svelte,
  astro, scala, exs?, lua, sh, s?css, html, tf, proto, sql, md`);
const PATH = new RegExp(
  String.raw`(?<![\w@./\\<>{}*$~\])-]|\w:(?=\d))(?:[\w.@-]+/)*[\w-][\w.-]*\.${SOURCE}(?![\w/(*-]|\.\w)`,
  'g',
);
const UNTRACKED =
  /(?:^|\/)(?:dist|build|out|target|tmp|generated|gen|node_modules|\.\w[^/]*)\/|\.local\.|\.{3}|xxx/i;

const LEAD = String.raw`^[\s*_]*(?:\[?T?-?\d[\w.]*\]?[\s*_:.]*)?(?:\[[^\]]{1,30}\]\s*)*[*_]*`;
const CREATE = 'created?|add|build|write|implement|crear?|criar|créer|erstellen?|créez';
const CREATES = new RegExp(
  String.raw`${LEAD}(?:(?:${CREATE})\b|创建|新建|建立|新增)|を(?:新規)?作成|\(new(?: file)?\)`,
  'i',
);
/** What stands right before the path of the new file, and not before one that is only spoken of. */
const INTRODUCES = new RegExp(
  String.raw`(?:^|\b(?:${CREATE}|in|at|file|en|em|dans)\b|[:：建立增])[\s*\x60]*$`,
  'i',
);
/** "Create a new component `src/Pay.vue`". */
const NAMES_KIND = /\bcreate(?: (?!for\b|from\b|to\b|of\b|with\b|using\b|like\b)[\w-]+){1,3} `?$/i;
/** "Add a field to Config in src/config.go" changes something, wherever that really is. */
const EXTENDS = /\badd\b.* to /i;
const TAKES_AWAY =
  /\b(?:delet|remov|renam|mov|replac|merg|consolidat|migrat|split)(?:e|es|ed|ing)?\b|删除|削除/i;
/** Says that the file was there before, or that the work went another way. */
const DEVIATION =
  anyOf(`skipped, deferred, instead, not needed, n/a, superseded, covered by, already, existing,
  (?:integrated|inlined|merged) in(?:to)?, modify, if needed, or (?:update|extend|in|similar|equivalent|\\x60?[\\w.-]+[/.]\\w+)`);
const DEVIATES = new RegExp(String.raw`\b${DEVIATION}\b|→|->|または`, 'i');
/** Many folders have a file of such a name, so the folder is part of it. */
const COMMON_NAME = /^(?:index|main|mod|lib|__init__|route|page|layout|types|utils|README)\./;

/** Of the files that ticked tasks say they create, those that are nowhere in the project, and a count of the rest. */
export async function findCreatedFiles(
  tasks: readonly TaskNode[],
  files: Snapshot,
): Promise<{ missingFiles: CreatedFile[]; filesFound: number }> {
  const ticked = tasks.filter(({ state }) => state === 'done');
  const takenAway = new Set(
    ticked
      .flatMap(({ line, notes }) => [line, ...notes])
      .filter(({ text }) => TAKES_AWAY.test(text))
      .flatMap(({ text }) => Array.from(text.matchAll(PATH), ([path]) => nameOf(path))),
  );
  const created = ticked.flatMap(createdBy).filter(({ text }) => !takenAway.has(nameOf(text)));
  const byPath = new Map(created.toReversed().map((file) => [file.text, file]));
  const firsts = created.filter((file) => byPath.get(file.text) === file);
  const found = await Promise.all(firsts.map(({ text }) => exists(text, files)));
  const missingFiles = firsts.filter((_, index) => !found[index]);
  return { missingFiles, filesFound: firsts.length - missingFiles.length };
}

function createdBy(task: TaskNode): CreatedFile[] {
  if (DEVIATES.test(task.line.text)) return [];
  return [task.line, ...task.notes].flatMap(({ start, text }) => {
    const isFileLabel = /^[*_]*files?[*_]*:/i.test(text) && CREATES.test(task.line.text);
    if (DEVIATES.test(text) || !(isFileLabel || CREATES.test(text))) return [];
    const [first] = text.matchAll(PATH);
    if (!first || UNTRACKED.test(first[0])) return [];
    const lead = text.slice(0, first.index).slice(-120);
    if (!(INTRODUCES.test(lead.slice(-40)) || NAMES_KIND.test(lead)) || EXTENDS.test(lead)) return [];
    // "Next.js" is a name and no path, and "Add `a.md` to the list" creates nothing.
    const isPath = first[0].includes('/') || /(?:create|创建) `$/i.test(lead);
    return isPath ? [{ task, start: start + first.index, text: first[0] }] : [];
  });
}

/** Tasks write paths from a package's folder, and files get moved, so one of that name anywhere will do. */
async function exists(written: string, files: Snapshot): Promise<boolean> {
  const path = resolveWithin('', written);
  if (path === undefined || (await files.kind(path)) !== 'absent') return true;
  const name = path
    .split('/')
    .slice(COMMON_NAME.test(nameOf(path)) ? -2 : -1)
    .join('/');
  const stem = name.replace(SCRIPT_ENDING, '');
  const names =
    stem === name ? [name] : [name, ...['ts', 'tsx', 'js', 'jsx'].map((each) => `${stem}.${each}`)];
  for (const each of new Set(names)) {
    const other = files.matching(`*/${each}`)[0] ?? each;
    // Asking for it by path tells the watcher to look again when its folder goes.
    if ((await files.kind(other)) !== 'absent') return true;
  }
  const respelled =
    path.includes('/') &&
    files.matching(`${folderOf(path)}/*`).find((each) => spelling(each) === spelling(path));
  return !!respelled && (await files.kind(respelled)) !== 'absent';
}

/** The same for `pay-form.js` and `PayForm.mjs`, and for a migration whatever its timestamp. */
function spelling(path: string): string {
  return path
    .toLowerCase()
    .replace(SCRIPT_ENDING, '.js')
    .replace(/[-_]|\d{8,}/g, '')
    .replace(/spec(?=\.\w+$)/, 'test');
}
