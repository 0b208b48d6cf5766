import { isEmptyFile } from '../../../core/empty-file.ts';
import type { LoadContext } from '../../../core/format.ts';
import { matchesGlobs } from '../../../core/globs.ts';
import { folderOf, resolveWithin } from '../../../core/paths.ts';
import type { Snapshot } from '../../../core/snapshot.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { type MarkdownDocument, parseMarkdown } from '../../../syntax/markdown/document.ts';
import { type Item, readItems } from './items.ts';
import { hasTranslatedHeadings } from './sections.ts';
import { readStories, type Story } from './stories.ts';
import { type FeatureTask, readTasks } from './tasks.ts';

export interface SpecKitModel {
  spec?: MarkdownDocument;
  taskList?: MarkdownDocument;
  /** Whichever of spec.md, plan.md and tasks.md exist. */
  documents: MarkdownDocument[];
  isTranslated: boolean;
  /** Written from the template that has one "Primary User Story", and no priorities or Success Criteria. */
  hasPrimaryStory: boolean;
  stories: Story[];
  items: Item[];
  tasks: FeatureTask[];
}

const TEMPLATE_TITLE = /Feature Specification:|Feature Branch\*{0,2}:|# User Scenarios|# Constitution Check/i;
const TEMPLATE_ID = /# User Story \d.{0,200}\bP\d|\*\*(?:FR|SC)-\d{3}:?\*\*|\] T\d{3} \[(?:P|US\d+)\]/i;
const SPEC_KIT_TRAIT = new RegExp(
  `${TEMPLATE_TITLE.source}|${TEMPLATE_ID.source}|\\[NEEDS CLARIFICATION`,
  'i',
);

/** Many projects number their spec folders. This one uses Spec Kit if its files or its `.specify` folder show it. */
async function usesSpecKit(path: string, texts: readonly TextFile[], files: Snapshot): Promise<boolean> {
  if (texts.some(({ text }) => SPEC_KIT_TRAIT.test(text.replaceAll('\u00a0', ' ')))) return true;
  return (await files.kind(resolveWithin(folderOf(folderOf(path)), '.specify') ?? '')) === 'folder';
}

export async function loadSpecKit(
  path: string,
  { files, config }: LoadContext,
): Promise<SpecKitModel | undefined> {
  const read = await Promise.all(['spec', 'plan', 'tasks'].map((name) => files.read(`${path}/${name}.md`)));
  const texts = read.filter((file) => file !== undefined);
  if (texts.length === 0) return undefined;
  // An emptied spec.md has lost the signs of Spec Kit along with the rest.
  const isKnown = isEmptyFile(read[0]) || matchesGlobs(path, config.paths.speckit ?? []);
  if (!isKnown && !(await usesSpecKit(path, texts, files))) return undefined;

  const parsed = read.map((file) => file && parseMarkdown(file));
  const [spec, , taskList] = parsed;
  return {
    spec,
    taskList,
    documents: parsed.filter((document) => document !== undefined),
    isTranslated: spec !== undefined && hasTranslatedHeadings(spec),
    hasPrimaryStory: spec?.sections.some(({ title }) => /^primary user story\b/i.test(title)) ?? false,
    stories: spec ? readStories(spec) : [],
    items: spec ? readItems(spec) : [],
    tasks: taskList ? readTasks(taskList) : [],
  };
}
