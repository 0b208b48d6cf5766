import type { Format } from '../../core/format.ts';
import { type Requirement, type Task, taskProgress } from '../../core/requirement.ts';
import { collapseSpace } from '../../core/words.ts';
import { endOf } from '../../syntax/passage.ts';
import { ITEM_ID } from './read/items.ts';
import { loadSpecKit, type SpecKitModel } from './read/model.ts';
import { speckitRules } from './rules/index.ts';
import { starter } from './starter.ts';

/** Stories, with their scenarios as criteria `US1.1`, and then each FR and SC. */
function requirements({ spec, stories, items }: SpecKitModel): Requirement[] {
  if (!spec) return [];
  const { file } = spec;
  const fromStories = stories.map(({ id, section, narrative, scenarios }) => {
    const criteria = scenarios.map((each, index) => ({
      file,
      ...each,
      end: endOf(each),
      id: `${id}.${index + 1}`,
    }));
    return { file, start: section.start, id, title: section.title, text: narrative.text, criteria };
  });
  const fromItems = items.map((item) => {
    const { id, idStart: start, text } = item;
    return { file, start, end: endOf(item), id, title: '', text, criteria: [] };
  });
  return [...fromStories, ...fromItems];
}

/** A task links to the stories that it is tagged with, and to each FR or SC that it names. */
function tasks(model: SpecKitModel): Task[] {
  const file = model.taskList?.file;
  if (!file) return [];
  const byId = new Map(requirements(model).map((requirement) => [requirement.id, requirement]));
  return model.tasks.map(({ id, title, done, itemStart, start, text, tags }, index) => {
    const named = Array.from(text.matchAll(new RegExp(`\\b${ITEM_ID.source}`, 'g')), (match) => ({
      start: start + match.index,
      text: match[0],
      target: match[0],
    }));
    const links = [...tags, ...named].flatMap((cited) => {
      const requirement = byId.get(cited.target);
      return requirement ? [{ file, start: cited.start, end: endOf(cited), requirement }] : [];
    });
    return { file, start: itemStart, id: id ?? String(index + 1), title: collapseSpace(title), done, links };
  });
}

export const speckitFormat: Format<SpecKitModel> = {
  rules: speckitRules,
  load: loadSpecKit,
  progress: (model) => taskProgress(model.tasks),
  requirements,
  tasks,
  tasksCite: true,
  starter,
};
