import { posix } from 'node:path';
import { remember } from '../../../core/collections.ts';
import { unlessRefused } from '../../../core/errors.ts';
import type { LoadContext } from '../../../core/format.ts';
import { isUnderGlobs, matchesGlobs } from '../../../core/globs.ts';
import { folderOf } from '../../../core/paths.ts';
import { type Place, TextFile } from '../../../core/text-file.ts';
import { loadPlan, type Plan } from '../../../english/tasks/plan.ts';
import { type MarkdownDocument, parseMarkdown } from '../../../syntax/markdown/document.ts';
import { capabilityOf, isHidden, openDeltasOf } from '../discover.ts';
import { type Delta, readDelta } from './delta.ts';
import { type MainSpec, readMainSpec } from './main-spec.ts';
import type { Workflow } from './workflow.ts';

export interface PlacedDelta extends Delta {
  capability: string;
  /** The main spec that archiving merges it into. A new capability has none. */
  base?: MainSpec;
  /** What the other open changes do to the same capability. */
  rivals: { change: string; delta: Delta }[];
}

/** A folder under openspec/changes. */
export interface Change extends Workflow {
  path: string;
  /** Every file, relative to the change's folder. */
  names: string[];
  markdownFiles: TextFile[];
  /** Where to report on the change as a whole. */
  place: Place;
  deltas: PlacedDelta[];
  /** The other Markdown files that may hold a delta section or a conflict. */
  others: Delta[];
  taskLists: MarkdownDocument[];
  plans: Plan[];
  /** The changes that this folder merely groups. */
  nested: string[];
}

const WORTH_PARSING = /^(?:<{7}|>{7}|##[^\S\n]+(?:ADDED|MODIFIED|REMOVED|RENAMED) Requirements)/im;
const CHANGE_FILE = /(?:^|\/)(?:(?:\.openspec\.yaml|proposal\.md|tasks\.md|design\.md)$|specs\/[^.])/;

/** Many changes modify the same few specs. */
const bases = new WeakMap<TextFile, MainSpec>();
const deltas = new WeakMap<TextFile, Delta>();
const deltaIn = (file: TextFile): Delta => remember(deltas, file, () => readDelta(file));

export async function loadChange(path: string, { files, config }: LoadContext): Promise<Change | undefined> {
  const names = files.list(path).map((file) => file.slice(path.length + 1));
  const markdownNames = names.filter((name) => /\.md$/i.test(name) && !isHidden(name));
  const isUnrelated = markdownNames.length === 0 && !names.some((name) => CHANGE_FILE.test(name));
  if (isUnrelated && !(names.length > 0 && names.every(isHidden))) return undefined;

  const root = folderOf(folderOf(path));
  const [workflow, ...read] = await Promise.all([
    // A main spec has no need of the YAML parser.
    import('./workflow.ts').then(({ readWorkflow }) => readWorkflow(path, root, files)),
    ...markdownNames.map((name) => files.read(`${path}/${name}`)),
  ]);
  const texts = read.filter((file) => file !== undefined);
  const nameOfFile = (file: TextFile): string => file.path.slice(path.length + 1);
  const capabilityIn = (file: TextFile): string | undefined =>
    capabilityOf(/^specs\/(.+)/.exec(nameOfFile(file))?.[1] ?? '');
  const loadDelta = async (file: TextFile): Promise<PlacedDelta> => {
    const capability = capabilityIn(file) ?? '';
    const base = await files.read(posix.join(root, 'specs', capability, 'spec.md'));
    const others = openDeltasOf(root, capability, files).filter(
      ({ change }) => change !== path && !isUnderGlobs(change, config.ignore),
    );
    const rivals = await Promise.all(
      others.map(async ({ change, path }) => {
        // A file that is refused fails its own change, and no other.
        const rival = await files.read(path).catch(() => undefined);
        const delta = rival && unlessRefused(() => deltaIn(rival));
        return delta ? [{ change, delta }] : [];
      }),
    );
    return {
      ...deltaIn(file),
      capability,
      base: base && remember(bases, base, () => readMainSpec(base)),
      rivals: rivals.flat(),
    };
  };

  const isOther = (file: TextFile): boolean =>
    nameOfFile(file) === 'specs/spec.md' || (!capabilityIn(file) && WORTH_PARSING.test(file.text));
  const tracked = texts.filter((file) => isTracked(nameOfFile(file), workflow.trackedTasks));
  const taskLists = tracked.map((file) => parseMarkdown(file));
  const first = texts.find((file) => nameOfFile(file) === 'proposal.md') ?? texts[0];
  return {
    ...workflow,
    path,
    names,
    markdownFiles: texts,
    place: { file: first ?? new TextFile(`${path}/${names[0]}`, ''), start: 0 },
    deltas: await Promise.all(texts.filter(capabilityIn).map(loadDelta)),
    others: texts.filter(isOther).map(readDelta),
    taskLists,
    plans: await Promise.all(taskLists.map((document) => loadPlan(document, files))),
    nested: nestedChanges(names),
  };
}

function isTracked(name: string, glob = 'tasks.md'): boolean {
  return glob === 'tasks.md' ? name === glob : matchesGlobs(name, [glob]);
}

function nestedChanges(names: readonly string[]): string[] {
  if (names.some((name) => !name.includes('/') && !isHidden(name))) return [];
  const folders = names.flatMap((name) => {
    const marker = CHANGE_FILE.exec(name);
    return marker ? [name.slice(0, marker.index)] : [];
  });
  return folders.includes('') ? [] : [...new Set(folders)].filter((folder) => !isHidden(folder));
}
