import type { Progress } from '../../core/finding.ts';
import type { Format } from '../../core/format.ts';
import type { Criterion, Requirement, Task } from '../../core/requirement.ts';
import { collapseSpace } from '../../core/words.ts';
import { plainText } from '../../syntax/markdown/inline.ts';
import { endOf } from '../../syntax/passage.ts';
import { type EarsCriterion, endOfCriterion } from './read/criteria.ts';
import { type EarsModel, loadEars } from './read/model.ts';
import { citationOf, type EarsRequirement } from './read/requirements.ts';
import { WITHDRAWN } from './read/vocabulary.ts';
import { earsMarkdown } from './report.ts';
import { earsRules } from './rules/index.ts';
import { earsStarter } from './starter.ts';

/** An optional task that is still open holds nothing up. */
function progress({ taskList }: EarsModel): Progress {
  const counted = taskList?.tasks.filter(({ box, done }) => box && (done || !box.isOptional)) ?? [];
  if (counted.length === 0) return {};
  return { tasks: { done: counted.filter((task) => task.done).length, total: counted.length } };
}

function toRequirement({ file, source }: EarsModel, requirement: EarsRequirement): Requirement {
  const toCriterion = (criterion: EarsCriterion): Criterion => {
    const [start, end] = [criterion.start, endOfCriterion(criterion)];
    const text = collapseSpace(source?.prose.slice(start, end) ?? '');
    return {
      file,
      start,
      end,
      id: citationOf(requirement, criterion),
      text,
      ...(criterion.isInert && { isInert: true }),
    };
  };
  return {
    file,
    start: requirement.part.start,
    id: citationOf(requirement),
    title: requirement.title,
    text: plainText(requirement.objective?.text ?? ''),
    criteria: requirement.criteria.map(toCriterion),
    ...(WITHDRAWN.test(requirement.part.title) && { isInert: true }),
  };
}

function tasks(model: EarsModel): Task[] {
  const { taskList, targets } = model;
  if (!taskList) return [];
  const { file } = taskList;
  const shared = new Map(model.requirements.map((each) => [each, toRequirement(model, each)]));
  const criteria = new Map(
    [...shared.values()].flatMap((each) => each.criteria.map((one) => [one.start, one])),
  );
  return taskList.tasks.map(({ start, id, title, done, box, links }) => ({
    file,
    start,
    id,
    title,
    done,
    ...(box?.isOptional && { isOptional: true }),
    links: links.flatMap((link) =>
      targets.of(link).map(({ requirement, criterion }) => ({
        file,
        start: link.start,
        end: endOf(link),
        requirement: shared.get(requirement) as Requirement,
        criterion: criterion && criteria.get(criterion.start),
      })),
    ),
  }));
}

export const earsFormat: Format<EarsModel> = {
  rules: earsRules,
  load: loadEars,
  progress,
  requirements: (model) => model.requirements.map((requirement) => toRequirement(model, requirement)),
  tasks,
  tasksCite: true,
  markdown: earsMarkdown,
  starter: earsStarter,
};
