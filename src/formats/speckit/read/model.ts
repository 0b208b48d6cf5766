import { isEmptyFile } from '../../../core/empty-file.ts';
import type { LoadContext } from '../../../core/format.ts';
import { isUnderGlobs, matchesGlobs } from '../../../core/globs.ts';
import { folderOf, nameOf, resolveWithin } from '../../../core/paths.ts';
import type { Problem } from '../../../core/rule.ts';
import type { Snapshot } from '../../../core/snapshot.ts';
import { loadPlan, type Plan } from '../../../english/tasks/plan.ts';
import { type MarkdownDocument, parseMarkdown } from '../../../syntax/markdown/document.ts';
import type { Passage } from '../../../syntax/passage.ts';
import { featuresNumberedAs, hasShortNumber } from '../discover.ts';
import { type Item, isSuccessCriterion, readItems } from './items.ts';
import { hasTranslatedHeadings } from './sections.ts';
import { readStories, type Story } from './stories.ts';
import { type FeatureTask, readTasks } from './tasks.ts';

export interface SpecKitModel {
  path: string;
  spec?: MarkdownDocument;
  taskList?: MarkdownDocument;
  /** Whichever of spec.md, plan.md and tasks.md exist. */
  documents: MarkdownDocument[];
  isTranslated: boolean;
  /** Written from the template that has one "Primary User Story", and no priorities or Success Criteria. */
  hasPrimaryStory: boolean;
  /** Shows that it was written from the template with prioritised stories, whose rules can then be held against it. */
  followsTemplate: boolean;
  /** Whether any of its files has a mark of Spec Kit's templates. */
  hasTraits: boolean;
  /** Whether there is a research.md, where Spec Kit answers the plan's open questions. */
  hasResearch: boolean;
  /** The feature folders that have the same number, and come before this one by name. */
  sameNumber: string[];
  plan?: Plan;
  stories: Story[];
  items: Item[];
  tasks: FeatureTask[];
}

const TEMPLATE_TITLE = /Feature Specification:|Feature Branch\*{0,2}:|# User Scenarios|# Constitution Check/i;
const TEMPLATE_ID = /# User Story \d.{0,200}\bP\d|\*\*(?:FR|SC)-\d{3}:?\*\*|\] T\d{3} \[(?:P|US\d+)\]/i;
const TEMPLATE_HEADING = /\(mandatory\)|^user scenarios (?:&|and) testing/i;
const SPEC_KIT_TRAIT = new RegExp(
  `${TEMPLATE_TITLE.source}|${TEMPLATE_ID.source}|\\[NEEDS CLARIFICATION`,
  'i',
);

async function hasSpecifyFolder(path: string, files: Snapshot): Promise<boolean> {
  return (await files.kind(resolveWithin(folderOf(folderOf(path)), '.specify') ?? '')) === 'folder';
}

const featureNumber = (folder: string): number => Number.parseInt(nameOf(folder), 10);

export async function loadSpecKit(
  path: string,
  { files, config }: LoadContext,
): Promise<SpecKitModel | undefined> {
  const read = await Promise.all(['spec', 'plan', 'tasks'].map((name) => files.read(`${path}/${name}.md`)));
  const texts = read.filter((file) => file !== undefined);
  if (texts.length === 0) return undefined;
  const hasTraits = texts.some(({ text }) => SPEC_KIT_TRAIT.test(text.replaceAll('\u00a0', ' ')));
  // An emptied spec.md has lost the signs of Spec Kit along with the rest.
  const looksLikeSpecKit = !hasShortNumber(path) && (hasTraits || isEmptyFile(read[0]));
  const isConfigured = matchesGlobs(path, config.paths.speckit ?? []);
  // Many projects number their spec folders. This one uses Spec Kit if its files or its `.specify` folder show it.
  if (!isConfigured && !looksLikeSpecKit && !(await hasSpecifyFolder(path, files))) return undefined;

  const parsed = read.map((file) => file && parseMarkdown(file));
  const [spec, , taskList] = parsed;
  const stories = spec ? readStories(spec) : [];
  const items = spec ? readItems(spec) : [];
  const titles = spec?.sections.map(({ title }) => title) ?? [];
  const hasPrimaryStory = titles.some((title) => /^primary user story\b/i.test(title));
  // Spec Kit's scripts find a folder with a short number by its whole name, so two may share that number.
  const numberedAlike =
    spec && !hasShortNumber(path)
      ? featuresNumberedAs(path, files).filter((each) => !isUnderGlobs(each, config.ignore))
      : [];
  return {
    path,
    spec,
    taskList,
    documents: parsed.filter((document) => document !== undefined),
    isTranslated: spec !== undefined && hasTranslatedHeadings(spec),
    hasPrimaryStory,
    followsTemplate:
      !hasPrimaryStory &&
      titles.some((title) => TEMPLATE_HEADING.test(title)) &&
      (stories.some((story) => story.hasPriority) || items.some(isSuccessCriterion)),
    hasTraits,
    hasResearch: (await files.kind(`${path}/research.md`)) === 'file',
    sameNumber: numberedAlike.slice(0, Math.max(0, numberedAlike.indexOf(path))),
    plan:
      taskList &&
      (await loadPlan(taskList, files, (others) =>
        others.some((other) => featureNumber(folderOf(other)) > featureNumber(path)),
      )),
    stories,
    items,
    tasks: taskList ? readTasks(taskList) : [],
  };
}

/** The certainty of a fault against the template, which nobody who wrote the spec another way has agreed to. */
export function unlessTemplate({ followsTemplate, hasTraits }: SpecKitModel): Problem['certainty'] {
  if (followsTemplate) return undefined;
  return hasTraits ? 'doubtful' : 'not-checked';
}

/** What an agent builds from: the requirements, the success criteria and the scenarios. */
export function demandsOf({ items, stories }: SpecKitModel): Passage[] {
  return [...items, ...stories.flatMap(({ scenarios }) => scenarios)];
}
